import AppAnalysis
import FlowSpec

/// The comments and `ignore` lists of an exported flow.
///
/// A flow omits the app's state, so `lint` can report findings that `check` does not. Each of those is ignored, with
/// the reason in a comment. A comment also marks each transition with a finding that only `check` reports.
struct Annotations {
  struct Entry {
    var ignoredRules: [Rule] = []
    var comments: [String] = []
  }

  /// By subject: the name of a screen, `screen.transition` or `event:name`.
  private(set) var entries: [String: Entry] = [:]
  /// By subject, the most likely reason for a finding that only `lint` reports.
  private var explanations: [String: String] = [:]

  init() {}

  init(_ translation: Translation, comparison: FindingComparison) {
    annotateScreens(of: translation)
    annotateTransitions(of: translation, unexpressedFindings: comparison.unexpressedFindings.certain)
    for finding in comparison.unconfirmedFindings {
      entries[finding.subject, default: Entry()].ignoredRules.append(finding.rule)
      addComments([reason(forIgnoring: finding)], to: finding.subject)
    }
  }

  private mutating func annotateScreens(of translation: Translation) {
    for (screen, modelIndex) in zip(translation.assembler.flow.screens, translation.screenOrigins) {
      if let remark = translation.model.remarks[modelIndex] { addComments([remark], to: screen.name) }
      if translation.model.screens[modelIndex].mayCloseItself {
        explanations[screen.name] = "code that was not analyzed may close it"
      }
    }
  }

  private mutating func annotateTransitions(of translation: Translation, unexpressedFindings: [Diagnostic]) {
    let findingsByLocation = Dictionary(grouping: unexpressedFindings, by: \.failureLocation)
    for (id, origin) in translation.transitionOrigins {
      let subject = translation.assembler.flow.subject(of: id)
      let assumption = origin.assumptions.first.map { "assuming that " + $0.message }
      let findings = origin.sourceLocations.flatMap { findingsByLocation[$0] ?? [] }
      let comments =
        [assumption, translation.remarks[id]].compactMap(\.self)
        + findings.map { "`flowcheck check` reports \($0.rule.rawValue) at this call" }
      addComments(comments, to: subject)
      explanations[subject] = comments.first
    }
  }

  private mutating func addComments(_ comments: [String], to subject: String) {
    for comment in comments where entries[subject]?.comments.contains(comment) != true {
      entries[subject, default: Entry()].comments.append(comment)
    }
  }

  private func reason(forIgnoring finding: FindingComparison.UnconfirmedFinding) -> String {
    switch (finding.cause, finding.rule) {
    case (.duplicate, _): "`flowcheck check` reports this call once, for another route"
    case (.assumption(let assumption), _): "only if " + assumption.message
    case (.suppression, _): "a `flowcheck:disable` comment suppresses it in the source"
    case (.noMatch, .unproven): "the verifier reaches its limit here"
    case (.noMatch, .unreachableScreen): "the code that opens it does not run in this flow"
    case (.noMatch, _):
      explanations[finding.subject] ?? "the source has no such run; this flow leaves out the app's state"
    }
  }
}
