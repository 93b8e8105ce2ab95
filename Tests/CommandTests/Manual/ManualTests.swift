import FlowSpec
import Foundation
import Testing

struct ManualTests {
  private static var pages: [String] {
    get throws {
      try ["", "docs/"].flatMap { folder in
        try FileManager.default.contentsOfDirectory(atPath: Flowcheck.root.path + "/" + folder)
          .filter { folder.isEmpty ? $0 == "README.md" : $0.hasSuffix(".md") }.sorted().map { folder + $0 }
      }
    }
  }

  @Test(arguments: try pages) func examplesAreReal(page: String) throws {
    let shown = try read(page)
    let real = try ExampleRunner.run(shown, of: page)
    if Generated.isRenewing, real != shown { return try Generated.expect(real, at: page) }
    let changes = Array(real.components(separatedBy: "\n").difference(from: shown.components(separatedBy: "\n")))
    #expect(changes.isEmpty, "\(page) shows output that is not real; renew it with `RENEW=1 swift test`")
  }

  @Test func runnerCorrectsWhatIsNotReal() throws {
    func page(_ output: String) -> String { "```console\n$ seq 4; false\n\(output)\n$ echo $?\n1\n```\n" }
    #expect(try ExampleRunner.run(page("1\n...\n4"), of: "page") == page("1\n...\n4"))
    #expect(try ExampleRunner.run(page("1\n...\n3"), of: "page") == page("1\n2\n3\n4"))
  }

  @Test func rulesPageIsCurrent() throws {
    try Generated.expect(RulesPage.markdown, at: "docs/rules.md")
  }

  @Test func formatManPageIsCurrent() throws {
    try Generated.expect(FormatManPage.text(from: read("docs/format.md")), at: "man/flowcheck.5")
  }

  @Test func formatPageNamesEveryKeyAndRule() throws {
    let spans = try read("docs/format.md").matches(of: /`([^`\n]+)`/).map(\.1)
    let documented = spans.flatMap { $0.split { !$0.isLetter && $0 != "-" } }.map(String.init)
    let words = [
      FlowKey.words, ScreenKey.words, AlertKey.words, ModalKey.words, TransitionKey.words, StepName.words,
      StepOption.words, HideHandlerName.words, CoordinatorKey.words, InvariantKey.words, ScenarioKey.words,
      ExpectationKey.words, AlertExpectationKey.words, ChangeName.words, CounterKey.words,
      Rule.allCases.filter { $0.description.flowGuide != nil }.map(\.rawValue),
    ]
    #expect(Set(words.joined()).subtracting(documented) == [])
  }

  private func read(_ path: String) throws -> String {
    try String(contentsOf: Flowcheck.root.appending(path: path), encoding: .utf8)
  }
}
