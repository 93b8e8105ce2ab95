import FlowImport
import FlowSpec
import Foundation
import Testing

/// A tiny app under `Fixtures/source-cases`. Its first line says what is expected, and `// here` marks where.
struct SourceCase: CustomTestStringConvertible {
  static let folder: URL = URL(filePath: #filePath).appending(path: "../../../Fixtures/source-cases").standardized

  static let all: [SourceCase] = ((try? FileManager.default.subpathsOfDirectory(atPath: folder.path)) ?? [])
    .filter { $0.hasSuffix("/App.swift") }.sorted().map { SourceCase(testDescription: String($0.dropLast(10))) }

  let testDescription: String

  /// The text of each file by its name.
  func files() throws -> [String: String] {
    let own = SourceCase.folder.appending(path: testDescription)
    let names = try FileManager.default.contentsOfDirectory(atPath: own.path)
    return try Dictionary(
      uniqueKeysWithValues: names.map { ($0, try String(contentsOf: own.appending(path: $0), encoding: .utf8)) })
  }
}

struct SourceCaseTests {
  @Test func theCasesAreFound() { #expect(SourceCase.all.count > 150) }

  @Test(arguments: SourceCase.all) func aCaseGivesWhatItsFirstLineSays(_ app: SourceCase) throws {
    let files = try app.files()
    let lines = try #require(files["App.swift"]).components(separatedBy: "\n")
    let words = lines[0].replacing("// expect: ", with: "").split(separator: " ").map(String.init)
    let names = Set(words).subtracting(["no", "or", "reaches", "doubts"])
    let check = try AppFolder(files).check()
    let findings = check.report.diagnostics
    let named = findings.filter { names.contains($0.rule.rawValue) }

    #expect(findings.filter { $0.severity == .error && !names.contains($0.rule.rawValue) }.map(\.message) == [])
    try expectExactFindings(findings, of: app)
    switch words[0] {
    case "reaches":
      let reached = check.app.models.flatMap(\.screens).filter(\.isReached).compactMap(\.type)
      #expect(names.subtracting(reached) == [])
    case "no":
      #expect(named.map(\.message) == [])
      #expect(check.app.sites.filter { $0.status == .unread }.map(\.span.line) == [])
    case "doubts":
      #expect(!named.isEmpty)
      #expect(named.filter(\.isCertain).map(\.message) == [])
    default:
      let certain = named.filter(\.isCertain).map(\.location.line)
      #expect(certain.contains { lines[$0 - 1].hasSuffix("// here") }, "\(findings.map(\.message))")
    }
  }

  /// Compares with the case's `expected.txt`, which is absent if it has no finding. `RENEW=1` rewrites it.
  private func expectExactFindings(_ findings: [Diagnostic], of app: SourceCase) throws {
    let lines = findings.map { finding in
      "\(finding.location.spelled) \(finding.rule.rawValue) \(finding.severity.rawValue) \(finding.isCertain ? "certain" : "possible")\n"
    }
    let file = SourceCase.folder.appending(path: app.testDescription + "/expected.txt")
    if ProcessInfo.processInfo.environment["RENEW"] == "1" {
      try? FileManager.default.removeItem(at: file)
      if !lines.isEmpty { try Data(lines.joined().utf8).write(to: file) }
    }
    #expect(lines.joined() == (try? String(contentsOf: file, encoding: .utf8)) ?? "")
  }
}
