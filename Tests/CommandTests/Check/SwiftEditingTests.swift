import FlowSpec
import Testing

struct SwiftEditingTests {
  private let lines: [Substring] = SampleApp.leaking.split(separator: "\n", omittingEmptySubsequences: false)

  @Test func findingsFollowTheBufferAndOutlastHalfTypedCode() throws {
    var editor = try Editor(["App.swift": SampleApp.mended])
    editor.open("App.swift", text: SampleApp.leaking)
    editor.change("App.swift", to: SampleApp.leaking.replacing("model.onChange = {", with: "model.onChange( = {"))
    editor.change("App.swift", to: SampleApp.mended)
    let lists = try editor.finish().published(for: "App.swift")
    #expect(lists.map { $0.map { $0["code"].text } } == [["retain-cycle"], []])
    #expect(lists.first?.first?["relatedInformation"].items.isEmpty == false)
  }

  @Test func aFileThatIsNotOpenGetsItsFindings() throws {
    var editor = try Editor(["App.swift": SampleApp.broken])
    editor.ask("hover", in: "Other.swift")
    #expect(try editor.finish().published(for: "App.swift").joined().map { $0["code"].text } == ["unanchored-popover"])
  }

  @Test func offersTheRepairAndTheComment() throws {
    let line = try #require(lines.firstIndex { $0.contains("model.onChange =") })
    var editor = try Editor(["App.swift": SampleApp.leaking])
    editor.open("App.swift", text: SampleApp.leaking)
    let id = editor.ask("codeAction", in: "App.swift", line: line)
    let actions = try editor.finish().reply(to: id)["result"].items
    let edits = actions.map { $0["edit.changes"].members.values.flatMap(\.items).map { $0["newText"].text } }
    #expect(edits == [[" [weak self] in", "?"], ["    // flowcheck:disable:next retain-cycle\n"]])
  }

  @Test func offersNoFixItThatFixDeclines() throws {
    let source = SampleApp.soleOwner
    let line = try #require(
      source.split(separator: "\n", omittingEmptySubsequences: false).firstIndex { $0.contains("onNext = {") })
    var editor = try Editor(["App.swift": source])
    let id = editor.ask("codeAction", in: "App.swift", line: line)
    let titles = try editor.finish().reply(to: id)["result"].items.map { $0["title"].text }
    #expect(titles == ["Disable retain-cycle for this line"])
  }

  @Test func hoverSaysWhichTapsReachAScreen() throws {
    let line = try #require(lines.firstIndex { $0.hasPrefix("final class ProfileViewController") })
    var editor = try Editor(["App.swift": SampleApp.leaking])
    let id = editor.ask("hover", in: "App.swift", line: line, character: 15)
    let text = try editor.finish().reply(to: id)["result.contents.value"].text
    #expect(text.contains("1. `HomeViewController`: tap `profileTapped` → present `ProfileViewController`"))
  }
}
