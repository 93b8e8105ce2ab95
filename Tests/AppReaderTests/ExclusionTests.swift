import AppReader
import AppSource
import Foundation
import Testing

struct ExclusionTests {
  private static let files: [String] = [
    "A.swift", "Old/A.swift", "Old/B.swift", "Old/Sub/A.swift", "App/Old/B.swift", "App/Sub/Old.swift", "!x/A.swift",
    "#y/B.swift", "a b/A.swift",
  ]

  private func makeRepository() throws -> Repository {
    try Repository(Dictionary(uniqueKeysWithValues: Self.files.map { ($0, "") }))
  }

  @Test(arguments: [
    (["Old/*", "!Old/B.swift"], ["Old/A.swift", "Old/Sub/A.swift"]),
    (["/Old", "!Old/B.swift"], ["Old/A.swift", "Old/B.swift", "Old/Sub/A.swift"]),
    (["!B.swift", "App/**/B.swift"], ["App/Old/B.swift"]),
    (["Old.swift/", "/A.swift"], ["A.swift"]),
    (["\\!x", "#y", "./Old/Sub "], ["!x/A.swift", "Old/Sub/A.swift"]),
  ]) func theLastMatchingPatternWins(patterns: [String], excluded: [String]) throws {
    #expect(try Set(Self.files).subtracting(makeRepository().read(exclude: patterns).paths) == Set(excluded))
  }

  @Test func patternsStartAtTheBaseDirectory() throws {
    let repository = try makeRepository()
    let reader = SourceReader(
      root: repository.root + "/App", exclude: ["/App/Sub", "/Old"], excludeBase: repository.root)
    #expect(try reader.read().paths == ["Old/B.swift"])
  }

  @Test(.enabled(if: FileManager.default.isExecutableFile(atPath: "/usr/bin/git")))
  func randomPatternsExcludeWhatGitIgnores() throws {
    let repository = try makeRepository()
    _ = try runGit(["init", "-q"], in: repository)
    let components = [
      "Old", "App", "Sub", "*", "**", "*.swift", "A.swift", "?.swift", "[AB].*", "[!A]*", "O*", "\\!x", "\\#y", "#y",
      "a\\ b", "\\*", "[[:upper:]]??",
    ]
    var random = SeededGenerator(state: 18)
    func pick(_ choices: [String]) -> String { choices[Int.random(in: choices.indices, using: &random)] }
    for _ in 0..<300 {
      let patterns = (0..<Int.random(in: 1...4, using: &random)).map { _ in
        let path = (0..<Int.random(in: 1...3, using: &random)).map { _ in pick(components) }.joined(separator: "/")
        return pick(["", "", "!"]) + pick(["", "", "/"]) + path + pick(["", "", "", "/", " "])
      }
      try repository.write(Array(patterns.joined(separator: "\n").utf8), to: ".gitignore")
      let ignored = try runGit(["-c", "core.ignoreCase=false", "check-ignore", "--"] + Self.files, in: repository)
      let excluded = try Set(Self.files).subtracting(repository.read(exclude: patterns).paths)
      #expect(excluded == Set(ignored), "\(patterns)")
    }
  }

  /// Returns the lines of the output.
  private func runGit(_ arguments: [String], in repository: Repository) throws -> [String] {
    let (process, output) = (Process(), Pipe())
    process.executableURL = URL(fileURLWithPath: "/usr/bin/git")
    process.arguments = ["-C", repository.root] + arguments
    process.environment = ["GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1"]
    process.standardOutput = output
    try process.run()
    let text = String(decoding: output.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self)
    try output.fileHandleForReading.close()
    return text.split(separator: "\n").map(String.init)
  }
}
