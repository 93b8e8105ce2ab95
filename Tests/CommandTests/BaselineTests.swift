import FlowSpec
import Foundation
import Testing

struct BaselineTests {
  private static func flow(orphans: String...) -> String {
    "start: home\nscreens:\n  home:\n" + orphans.map { "  \(JSON.quoted($0)):\n" }.joined()
  }

  private func subjects(in folder: ScratchFolder) throws -> [String] {
    try JSONValue(folder.run("lint", "--baseline", "old.json", "--format", "json").output)["findings"].items
      .map { $0["subject"].text }
  }

  @Test func onlyNewFindingsFail() throws {
    let flow = "rules: { unreachable-screen: warning }\n" + Self.flow(orphans: "x", "y")
    let folder = try ScratchFolder(["app.flow.yaml": flow])
    #expect(try folder.run("lint", "--write-baseline", "old.json").status == 0)

    let moved = flow.replacing("\n", with: "\n\n")
    try folder.write(moved, to: "app.flow.yaml")
    let outcome = try folder.run("lint", "--strict", "--baseline", "old.json")
    #expect(outcome.status == 0 && outcome.output.isEmpty && !outcome.messages.contains("stale"))

    try folder.write(moved.replacing("\nscreens:\n", with: "\nscreens:\n  orphan:\n"), to: "app.flow.yaml")
    #expect(try subjects(in: folder) == ["orphan"])
  }

  @Test func theFileIsSortedAndWorksFromAnyFolder() throws {
    let folder = try ScratchFolder(["ios/app.flow.yaml": Self.flow(orphans: "z", "a"), "ci/keep": ""])
    _ = try folder.run("lint", "--write-baseline", "ci/old.json")
    #expect(
      try folder.read("ci/old.json") == """
        {
          "version": 2,
          "findings": [
            {"flow": "../ios/app.flow.yaml", "rule": "unreachable-screen", "subject": "a", "severity": "error"},
            {"flow": "../ios/app.flow.yaml", "rule": "unreachable-screen", "subject": "z", "severity": "error"}
          ]
        }

        """)
    #expect(
      try Flowcheck.shell("cd ios && flowcheck lint --baseline ../ci/old.json \"$PWD\"", in: folder.url).status == 0)
  }

  @Test func anEntryHoldsForOneFlow() throws {
    let folder = try ScratchFolder(["a.flow.yaml": Self.flow(orphans: "x")])
    _ = try folder.run("lint", "--write-baseline", "old.json")
    try folder.write(Self.flow(orphans: "x"), to: "b.flow.yaml")
    #expect(try subjects(in: folder) == ["x"])
  }

  @Test func hostileNamesAndWindowsLineEndsSurvive() throws {
    let folder = try ScratchFolder(["a.flow.yaml": Self.flow(orphans: "a\"\n\\ \u{85}\u{2028}\u{7F} 🙂é", "null", " ")])
    _ = try folder.run("lint", "--write-baseline", "old.json")
    try folder.write("\u{FEFF}" + folder.read("old.json").replacing("\n", with: "\r\n"), to: "old.json")
    #expect(try folder.run("lint", "--baseline", "old.json").status == 0)
  }

  @Test func staleEntriesAreNotesAtTheirLine() throws {
    let folder = try ScratchFolder([
      "a.flow.yaml": Self.flow(orphans: "x", "y"), "b.flow.yaml": Self.flow(orphans: "z"),
    ])
    _ = try folder.run("lint", "--write-baseline", "old.json")
    try folder.write(Self.flow(orphans: "x"), to: "a.flow.yaml")
    func notes() throws -> [String] {
      let outcome = try folder.run("lint", "--strict", "--baseline", "old.json", "a.flow.yaml")
      #expect(outcome.status == 0)
      return outcome.messages.matches(of: /(\S+): note: stale/).map { String($0.1) }
    }
    #expect(try notes() == ["old.json:5:5"])
    try FileManager.default.removeItem(at: folder.url.appending(path: "b.flow.yaml"))
    #expect(try notes() == ["old.json:5:5", "old.json:6:5"])
  }

  @Test func renewingOneFlowKeepsTheOthers() throws {
    let folder = try ScratchFolder(["a.flow.yaml": Self.flow(orphans: "x"), "b.flow.yaml": Self.flow(orphans: "y")])
    _ = try folder.run("lint", "--write-baseline", "old.json")
    try folder.write(Self.flow(orphans: "z"), to: "a.flow.yaml")
    _ = try folder.run("lint", "--write-baseline", "old.json", "a.flow.yaml")
    #expect(try JSONValue(folder.read("old.json"))["findings"].items.map { $0["subject"].text } == ["z", "y"])
  }

  @Test func aMalformedFlowIsNeverAcceptedAndMakesNothingStale() throws {
    let folder = try ScratchFolder(["a.flow.yaml": Self.flow(orphans: "x")])
    _ = try folder.run("lint", "--write-baseline", "old.json")
    let before = try folder.read("old.json")
    try folder.write("start: [", to: "a.flow.yaml")
    #expect(try folder.run("lint", "--write-baseline", "old.json").status == 1)
    #expect(try folder.read("old.json") == before)
    let outcome = try folder.run("lint", "--baseline", "old.json")
    #expect(outcome.status == 1 && !outcome.messages.contains("stale"))
  }

  @Test func aFileThatIsNoBaselineIsNotOverwritten() throws {
    let flow = "version: 1\n" + Self.flow(orphans: "x")
    let folder = try ScratchFolder(["a.flow.yaml": flow])
    #expect(try folder.run("lint", "--write-baseline", "a.flow.yaml").status == 2)
    #expect(try folder.read("a.flow.yaml") == flow)
  }

  @Test(arguments: [
    (nil, "cannot read"), (#"{"version": 3}"#, "old.json:1:13"), ("[1]", "old.json:1:1"),
    ("{\n<<<<<<< HEAD", "old.json:"),
    (#"{"version": 1, "findings": [{"flow": "a"}]}"#, "'rule'"),
  ])
  func aBadBaselineIsTrouble(text: String?, complaint: String) throws {
    let folder = try ScratchFolder(["a.flow.yaml": Self.flow()])
    if let text { try folder.write(text, to: "old.json") }
    let outcome = try folder.run("lint", "--baseline", "old.json")
    #expect(outcome.status == 2 && outcome.messages.contains(complaint))
  }
}
