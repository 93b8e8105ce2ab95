import FlowImport
import FlowSpec
import Foundation
import Testing

/// Whatever a session remembers, it must give what a fresh run gives.
struct EditSeriesTests {
  /// The guides' apps all start on `HomeViewController`, so each can take the place of another.
  private static let apps: [String] = Rule.allCases.compactMap(\.description.sourceGuide)
    .filter { $0.bad.contains("SceneDelegate") }.flatMap { [$0.bad, $0.good] }

  @Test(arguments: seeds(quick: 6)) func anySeriesOfEditsGivesTheResultOfAFreshRun(seed: Int) throws {
    var random = SeededGenerator(seed: seed)
    var saved = Self.files(of: random.pick(Self.apps))
    var unsaved: [String: String] = [:]
    let folder = try AppFolder(saved)
    let session = folder.session()
    var results: Set<String> = []

    for _ in 0..<10 {
      for (name, text) in edits(of: saved.merging(unsaved) { $1 }, using: &random).sorted(by: { $0.key < $1.key }) {
        unsaved[name] = random.chance(50) ? text : nil
        session.update(name, bytes: unsaved[name].map { Array($0.utf8) })
        guard unsaved[name] == nil else { continue }
        saved[name] = text
        try folder.write(text, to: name)
      }
      let result = Self.json(of: try session.diagnostics())
      #expect(result == Self.json(of: try AppFolder(saved.merging(unsaved) { $1 }).check()))
      results.insert(result)
    }
    #expect(results.count > 3)
  }

  /// New texts by file name. Nil deletes the file.
  private func edits(of files: [String: String], using random: inout SeededGenerator) -> [String: String?] {
    guard !files.isEmpty, random.chance(65) else { return Self.files(of: random.pick(Self.apps)) }
    let (name, text) = random.pick(files.sorted { $0.key < $1.key })
    var lines = text.components(separatedBy: "\n")
    let line = random.number(below: lines.count)
    switch random.number(below: 5) {
    case 0: return [name: nil, "Moved\(name)": text]
    case 1: lines.remove(at: line)
    case 2: lines.insert(lines[line], at: line)
    case 3: lines.insert("// flowcheck:disable all", at: line)
    default: lines[line] = String(lines[line].prefix(random.number(below: 40)))
    }
    return [name: lines.joined(separator: "\n")]
  }

  /// A file for each class.
  private static func files(of app: String) -> [String: String] {
    let pairs = app.components(separatedBy: "final class ").dropFirst().map {
      ("\($0.prefix(while: \.isLetter)).swift", "import UIKit\nfinal class " + $0)
    }
    return Dictionary(uniqueKeysWithValues: pairs)
  }

  private static func json(of check: SourceCheck) -> String {
    var text = ""
    ReportFormat.json.write([check.report], palette: .plain, to: &text)
    return text
  }
}
