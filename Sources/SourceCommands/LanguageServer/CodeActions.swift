import AppSource
import FlowImport
import FlowSpec

/// The fix-its and disable comments that the editor can offer for a finding.
struct CodeActions {
  let swift: SwiftFiles
  let documents: Documents

  func actions(in path: String, lines: ClosedRange<Int>) -> [JSON] {
    guard !swift.halfTyped.contains(path) else { return [] }
    let findings = swift.findings.filter {
      lines.contains($0.location.line) && Documents.path(of: $0.location.file) == path
    }
    return findings.compactMap(makeFixAction) + findings.compactMap { disabling($0, in: path) }
  }

  private func makeFixAction(for finding: Diagnostic) -> JSON? {
    guard let fixIt = swift.check?.fixIts.first(where: { $0.findingLocation == finding.location }),
      finding.rule == .retainCycle
    else { return nil }
    let path = Documents.path(of: fixIt.file)
    guard documents.text(of: path).bytes == fixIt.source.bytes else { return nil }
    return action(fixIt.title, for: finding, edits: fixIt.edits, in: path, isPreferred: true)
  }

  private func disabling(_ finding: Diagnostic, in path: String) -> JSON? {
    guard Files.ending(of: path) == "swift" else { return nil }
    let (text, line, rule) = (documents.text(of: path), finding.location.line, finding.rule.rawValue)
    let comment = text.indentation(ofLine: line) + "// flowcheck:disable:next "
    // A second comment would come between the first and its line.
    let edit =
      line > 1 && text.line(line - 1).hasPrefix(comment)
      ? TextEdit(inserting: rule + " ", at: text.range(ofLine: line - 1).lowerBound + comment.utf8.count)
      : TextEdit(inserting: comment + rule + text.lineEnd, at: text.range(ofLine: line).lowerBound)
    return action("Disable \(rule) for this line", for: finding, edits: [edit], in: path, isPreferred: false)
  }

  private func action(
    _ title: String, for finding: Diagnostic, edits: [TextEdit], in path: String, isPreferred: Bool
  ) -> JSON {
    var locator = Locator(documents)
    let text = documents.text(of: path)
    let changes: [JSON] = edits.map { ["range": text.json(of: $0.range), "newText": .string($0.text)] }
    return [
      "title": .string(title), "kind": "quickfix", "diagnostics": [Mark(finding).json(using: &locator)],
      "isPreferred": .bool(isPreferred), "edit": ["changes": .object([(documents.uri(of: path), .array(changes))])],
    ]
  }
}
