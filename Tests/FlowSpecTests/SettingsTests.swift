import FlowSpec
import Testing

struct SettingsTests {
  private static let sample: String = """
    paths: [.]
    exclude: [Generated, App/Legacy/**, "*.pb.swift"]
    rules: { dead-end: warning, stuck-guard: off }
    baseline: accepted.json
    """

  @Test func readsEveryKeyFromTheFolderOfTheFile() throws {
    let settings = try read(Self.sample, path: "Sources/.flowcheck.yaml")
    #expect(settings.paths == ["Sources"])
    #expect(settings.exclude == ["Generated", "App/Legacy/**", "*.pb.swift"])
    #expect(settings.excludeBase == Files.canonical("Sources"))
    #expect(settings.rules == [Rule.deadEnd: .warning, .stuckGuard: .off])
    #expect(settings.baseline == "Sources/accepted.json")
  }

  @Test func readsAFileAsPeopleSaveIt() throws {
    let text = "\u{FEFF}" + Self.sample.replacing("\n", with: "\r\n")
    #expect(try read(text).rules.count == 2)
    #expect(try read("# nothing yet\n").paths.isEmpty)
    #expect(try read("exclude: Generated\nrules:\n").exclude == ["Generated"])
  }

  @Test(arguments: [
    ("exlude: [A]", "1:1", "did you mean 'exclude'?"),
    ("included: [A]", "1:1", "did you mean 'paths'?"),
    ("rules:\n  deadend: off", "2:3", "did you mean 'dead-end'?"),
    ("rules:\n  dead-end: warn", "2:13", "did you mean 'warning'?"),
    ("rules:\n  dead-end: [off]", "2:13", "use error, warning or off"),
    ("rules: [dead-end]", "1:8", "write it as in `rules: { dead-end: warning }`"),
    ("paths: [Source]", "1:9", "did you mean 'Sources'?"),
    ("baseline:", "1:10", "write it from the folder of this file"),
    ("- paths", "1:1", "write it as in `exclude: [Generated]`"),
  ])
  func locatesAMistakeAndSuggests(text: String, place: String, help: String) throws {
    let error = try #require(throws: SettingsError.self) { try read(text) }
    #expect(error.mistakes.map { "\($0.location.line):\($0.location.column)" } == [place])
    #expect(error.mistakes.map(\.help) == [help])
  }

  @Test func damagedSettingsAreReadOrGetALocatedMistake() {
    var random = SeededGenerator(seed: 9)
    let pieces = [
      "[", "]", "{", ": ", "\n", "  ", "- ", "&a ", "*a", "<<: ", "\"", "\u{0}", "é", "!x ", "---\n", "flow",
    ]
    var refused = 0
    for _ in 0..<2000 {
      var bytes = Array(Self.sample.utf8)
      for _ in 0..<1 + random.number(below: 4) {
        let start = random.number(below: bytes.count + 1)
        let end = min(bytes.count, start + random.number(below: 7))
        let piece = Array(random.pick(pieces).utf8)
        bytes.replaceSubrange(start..<end, with: random.chance(50) ? piece : [UInt8(random.number(below: 256))])
      }
      do {
        #expect(try SettingsReader.settings(in: bytes, path: "settings.yaml").file == "settings.yaml")
      } catch {
        refused += 1
        #expect(error.text(palette: .plain).hasPrefix("settings.yaml:"))
        #expect(error.mistakes.allSatisfy { $0.location.line > 0 && $0.location.column > 0 })
      }
    }
    #expect((1000..<2000).contains(refused))
  }

  private func read(_ text: String, path: String = ".flowcheck.yaml") throws -> Settings {
    try SettingsReader.settings(in: Array(text.utf8), path: path)
  }
}
