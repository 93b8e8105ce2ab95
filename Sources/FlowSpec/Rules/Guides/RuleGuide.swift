/// What a rule means, for people. Its prose is one paragraph a field, with code between backticks.
public struct RuleGuide: Sendable {
  /// One sentence that says what is wrong.
  public internal(set) var summary: String
  /// When the rule reports, and what the app's user would meet.
  public let explanation: String
  /// What to change.
  public let fix: String
  /// A complete flow that gives this rule's finding and no other.
  public let bad: String
  /// The same flow, mended so that it gives no finding.
  public let good: String
  /// The work limit that `bad` needs to give its finding, if the default will not do.
  public internal(set) var workLimitOfBad: Int?

  package var captionOfBad: String { workLimitOfBad.map { "Reported under `--work-limit \($0)`:" } ?? "Reported:" }
}

extension Rule {
  /// The rule's explanation and examples. The examples are Swift apps if no flow file can break the rule.
  public var guide: RuleGuide {
    guard var guide = description.flowGuide ?? description.sourceGuide?.guide else {
      preconditionFailure("\(rawValue) has neither a flow guide nor a source guide")
    }
    guide.summary = description.summary
    return guide
  }
}
