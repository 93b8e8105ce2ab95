/// A finding of any rule in the catalogue, in a flow file or in an app's source. Reporters and baselines take these.
package struct Diagnostic: Sendable {
  package var rule: Rule
  package var severity: Severity
  /// What it is about. In a flow, this and the rule identify it.
  package var subject: String
  package var location: Location
  package var message: String
  package var help: String?
  package var notes: [Finding.Note] = []
  package var cause: Finding.Cause?
  package var code: CodeLocation?
  /// The moves of a flow that get there.
  package var trace: Trace?
  /// Nil for a finding in a flow file.
  package var source: SourceDetails?

  package init(
    rule: Rule, severity: Severity, subject: String, location: Location, message: String, help: String? = nil,
    notes: [Finding.Note] = [], cause: Finding.Cause? = nil, code: CodeLocation? = nil, trace: Trace? = nil,
    source: SourceDetails? = nil
  ) {
    (self.rule, self.severity, self.subject, self.location) = (rule, severity, subject, location)
    (self.message, self.help, self.notes, self.cause) = (message, help, notes, cause)
    (self.code, self.trace, self.source) = (code, trace, source)
  }

  package init(_ finding: Finding) {
    self.init(
      rule: finding.rule, severity: finding.severity, subject: finding.subject, location: finding.location,
      message: finding.message, help: finding.help, notes: finding.notes, cause: finding.cause, code: finding.code,
      trace: finding.trace)
  }

  /// What the analysis of source took for granted.
  package var assumptions: [Finding.Note] { source?.assumptions ?? [] }
  /// The call that fails: `location`, or the one inside the helper that is called there.
  package var failureLocation: Location { source?.helperLocations.first ?? location }
  package var isCertain: Bool { assumptions.isEmpty }

  /// Its public form, which has no `source`.
  package var finding: Finding {
    Finding(
      rule: rule, severity: severity, subject: subject, location: location, message: message, help: help, notes: notes,
      cause: cause, code: code, trace: trace)
  }
}

/// What a finding in source has beyond one in a flow.
package struct SourceDetails: Sendable {
  /// One move on the way from the launch.
  package struct Move: Sendable {
    /// As in `CartViewController: tap "Buy"`.
    package var action: String
    /// The screen that `action` is performed on.
    package var screen: String?
    /// As in `presents CheckoutViewController`. May be empty.
    package var outcome: String
    package var location: Location?
    /// The screens after it, from the window's root to the top.
    package var route: [String]
    /// The positions in the route of the screens that start a layer.
    package var layerStarts: [Int]

    package init(action: String, outcome: String, location: Location?, route: [String], layerStarts: [Int] = []) {
      (self.action, self.outcome, self.location, self.route) = (action, outcome, location, route)
      self.layerStarts = layerStarts
    }
  }

  /// Survives edits elsewhere, moved lines, a renamed file and new callers.
  package var id: String
  /// Empty if the finding is certain.
  package var assumptions: [Finding.Note]
  package var moves: [Move]
  package var signature: FindingSignature = FindingSignature()
  /// The calls inside the helpers that its line calls. A disable comment at one of them applies too.
  package var helperLocations: [Location] = []
  /// The callers for which it occurs. Disable comments at all of them apply too.
  package var callerLocations: [Location] = []

  package init(id: String, assumptions: [Finding.Note], moves: [Move]) {
    (self.id, self.assumptions, self.moves) = (id, assumptions, moves)
  }
}
