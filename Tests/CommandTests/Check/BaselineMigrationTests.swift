import Testing

/// `Fixtures/baseline-1` has a format 1 baseline, in which two callers of a router share one entry.
struct BaselineMigrationTests {
  private let directory: ScratchFolder

  init() throws {
    directory = try ScratchFolder()
    try directory.shell("cp '\(Flowcheck.root.path)'/Fixtures/baseline-1/* .")
  }

  @Test func format1AcceptsWhatItAccepted() throws {
    let outcome = try directory.run("check", "--strict", "--baseline", "baseline.json")
    #expect(outcome.status == 0)
    #expect(outcome.messages.contains("The baseline hides 2 findings. Its format 1 entries"))
    #expect(!outcome.messages.contains("stale"))
    #expect(try directory.run("lint", "--strict", "--baseline", "baseline.json").status == 0)
  }

  @Test(arguments: ["lint", "check"]) func rewritingOnePartKeepsTheOther(command: String) throws {
    try directory.shell("flowcheck \(command) --write-baseline baseline.json")
    #expect(try JSONValue(directory.read("baseline.json"))["version"] == .number(2))
    try directory.shell(
      "flowcheck lint --strict --baseline baseline.json && flowcheck check --strict --baseline baseline.json")
  }

  @Test func format2ReportsANewCaller() throws {
    try directory.shell("flowcheck check --write-baseline baseline.json")
    let source = try directory.read("App.swift")
    let button = #"Button("Profile")"#
    try directory.write(
      source.replacing(button, with: #"Button("Help") { router.push(.account) }; "# + button), to: "App.swift")
    #expect(try directory.run("check", "--baseline", "baseline.json", "--format", "json").lines.count == 1)
  }
}
