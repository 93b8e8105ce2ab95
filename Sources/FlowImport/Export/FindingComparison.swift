import AppRules
import AppSource
import FlowSpec

/// Pairs the certain findings of `check` on the source with those of `lint` on the exported flow, one to one.
///
/// Two findings match if they have the same rule, and that of `check` is at one of the locations that the subject of
/// the `lint` finding was translated from.
struct FindingComparison {
  /// A finding of `lint` that is paired with no finding of `check`.
  struct UnconfirmedFinding {
    enum Cause {
      /// The matching finding of `check` is paired with another finding of `lint`.
      case duplicate
      /// The matching finding of `check` is only possible.
      case assumption(Finding.Note)
      /// A `flowcheck:disable` comment suppresses the matching finding of `check`.
      case suppression
      case noMatch
    }

    var rule: Rule
    var subject: String
    var cause: Cause
  }

  private struct Key: Hashable {
    var ruleName: String
    var location: Location

    init(_ finding: Diagnostic) { self.init(ruleName: finding.rule.rawValue, location: finding.failureLocation) }
    init(ruleName: String, location: Location) { (self.ruleName, self.location) = (ruleName, location) }
  }

  let unconfirmedFindings: [UnconfirmedFinding]
  let unexpressedFindings: UnexpressedFindings

  init(lintFindings: [Diagnostic], check: SourceCheck, translation: Translation) {
    let origins = SubjectOrigin.makeTable(for: translation)
    let lintKeys = lintFindings.map { finding in
      (origins[finding.subject]?.locations ?? []).map { Key(ruleName: finding.rule.rawValue, location: $0) }
    }
    var lintIndicesByKey: [Key: [Int]] = [:]
    for (index, keys) in lintKeys.enumerated() {
      for key in keys { lintIndicesByKey[key, default: []].append(index) }
    }
    // Unlike the report, these include the suppressed findings.
    let detected = Dictionary(grouping: check.app.findings) {
      Key(ruleName: $0.rule, location: Location(($0.helpers.first ?? $0.place).span))
    }

    var pairedIndices: Set<Int> = []
    var unexpressed: [Diagnostic] = []
    for finding in check.report.diagnostics where finding.isCertain {
      let candidates = lintIndicesByKey[Key(finding), default: []].filter { !pairedIndices.contains($0) }
      let getRank = { (index: Int) in
        detected[Key(finding)]?.first.flatMap { origins[lintFindings[index].subject]?.rank(for: $0) } ?? (0, 0)
      }
      if let index = candidates.max(by: { getRank($0) < getRank($1) }) {
        pairedIndices.insert(index)
      } else {
        unexpressed.append(finding)
      }
    }
    unexpressedFindings = UnexpressedFindings(
      certain: unexpressed, possibleCount: check.report.diagnostics.count { !$0.isCertain })

    let reported = Dictionary(grouping: check.report.diagnostics, by: Key.init)
    unconfirmedFindings = lintFindings.indices.filter { !pairedIndices.contains($0) }.map { index in
      let cause = UnconfirmedFinding.Cause(
        reportedMatches: lintKeys[index].flatMap { reported[$0] ?? [] },
        isDetected: lintKeys[index].contains { detected[$0] != nil })
      return UnconfirmedFinding(rule: lintFindings[index].rule, subject: lintFindings[index].subject, cause: cause)
    }
  }
}

extension FindingComparison.UnconfirmedFinding.Cause {
  /// `isDetected` is true if the analysis has a matching finding, whether or not `check` reports it.
  fileprivate init(reportedMatches: [Diagnostic], isDetected: Bool) {
    if reportedMatches.contains(where: \.isCertain) {
      self = .duplicate
    } else if let assumption = reportedMatches.first?.assumptions.first {
      self = .assumption(assumption)
    } else {
      self = isDetected ? .suppression : .noMatch
    }
  }
}
