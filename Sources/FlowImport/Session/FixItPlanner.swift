import AppAnalysis
import AppReader
import AppRules
import AppSource
import FlowSpec

/// An edit that compiles, breaks a retain cycle and keeps the app's behaviour.
package struct FixIt: Sendable {
  /// The location of its finding.
  package var findingLocation: Location
  /// As in "Capture self weakly".
  package var title: String
  package var file: String
  /// The text that the edits apply to.
  package var source: SourceText
  package var edits: [TextEdit]

  /// The offsets from its first edit to its last.
  package var extent: ClosedRange<Int> {
    (edits.map(\.range.lowerBound).min() ?? 0)...(edits.map(\.range.upperBound).max() ?? 0)
  }

  /// The number of the first line that it changes.
  var line: Int { source.line(at: extent.lowerBound) }

  /// That line, as it reads after the edits.
  var preview: String { String(source.applying(edits).line(line).drop(while: \.isWhitespace).prefix(200)) }
}

/// Chooses the fix-it of each finding, for `--fix`, the help and the language server alike.
struct FixItPlanner {
  private let tree: SourceTree
  /// Gives the text of a file that can be rewritten.
  private let readEditableFile: (String) throws(FixItRefusal) -> SourceText
  private lazy var declarations: Declarations = Declarations(tree)
  /// By file, so that each is parsed once.
  private var editors: [Name: WeakReferenceEditor] = [:]

  init(_ tree: SourceTree, readEditableFile: @escaping (String) throws(FixItRefusal) -> SourceText) {
    (self.tree, self.readEditableFile) = (tree, readEditableFile)
  }

  /// The fix-it of `finding`, if it has one, and the help that offers it or says why there is none.
  mutating func plan(for finding: SourceFinding) -> (fixIt: FixIt?, help: String?) {
    guard finding.assumptions.isEmpty, !finding.weakenings.isEmpty else { return (nil, finding.help) }
    var refusal: String?
    for weakening in finding.weakenings {
      do throws(FixItRefusal) {
        if let hazard = weakening.hazard { throw FixItRefusal(hazard) }
        let fixIt = try makeFixIt(weakening.reference, findingLocation: Location(finding.place.span))
        let isElsewhere = weakening.reference.span != finding.place.span
        let location = isElsewhere ? " at \(fixIt.file):\(fixIt.line)" : ""
        return (fixIt, "\(weakening.advice); --fix writes `\(fixIt.preview)`\(location)")
      } catch {
        refusal = refusal ?? error.reason
      }
    }
    return (nil, [finding.help, refusal.map { "--fix declines: " + $0 }].compactMap(\.self).joined(separator: "; "))
  }

  private mutating func makeFixIt(_ reference: StrongReference, findingLocation: Location) throws(FixItRefusal) -> FixIt
  {
    let file = reference.span.file
    if editors[file] == nil {
      let editor = WeakReferenceEditor(try readEditableFile(file.text), declarations: declarations)
      editors[file] = editor
    }
    guard let editor = editors[file] else { preconditionFailure("the editor of \(file) has just been stored") }
    let (title, edits): (String, [TextEdit]) =
      switch reference {
      case .capture(let name, let span):
        ("Capture \(name) weakly", try editor.weakenCapture(name.text, inClosureAt: span))
      case .property(let name, let span): ("Declare \(name) weak", try editor.weakenProperty(at: span))
      case .method(let name, let span):
        ("Call \(name) through a weak capture", try editor.weakenMethod(name.text, usedAt: span))
      }
    return FixIt(findingLocation: findingLocation, title: title, file: file.text, source: editor.source, edits: edits)
  }
}
