import AppRules
import AppSource
import FlowSpec

/// What a `Session` finds in the source as it is at one moment.
package struct SourceCheck: Sendable {
  /// The findings at either confidence, less those that the settings or a comment turn off.
  package var report: Report
  package var coverage: SourceCoverage
  package var app: AppReport
  package var tree: SourceTree
  package var outline: DeclarationOutline
  package var fixIts: [FixIt]
  /// The first marker of each file with a merge conflict.
  package var conflicts: [Location]
  /// What is wrong in the settings' `flow` file, whose invariants are then not checked.
  package var mistakes: Report?

  /// False if there is no file to analyse, and none that could not be read.
  package var hasSource: Bool {
    tree.products.flatMap(\.modules).contains { !$0.files.isEmpty || !$0.interfaces.isEmpty }
      || coverage.skipped.contains(where: \.isGap)
  }

  mutating func addInvariants(of source: SourceFlow, levels: [Rule: RuleLevel]) {
    switch source.loaded.content {
    case .mistakes(let report):
      mistakes = report
    case .flow(let flow):
      let invariants = InvariantCheck(flow, of: source)
      report.diagnostics += invariants.diagnostics(levels: levels)
      report.notes += invariants.notes
      report.sources += flow.sources.filter { !$0.text.isEmpty }
    }
  }
}
