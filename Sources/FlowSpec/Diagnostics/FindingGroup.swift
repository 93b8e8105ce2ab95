/// The findings of one rule that share a cause, to be shown once.
public struct FindingGroup: Sendable {
  /// Never empty. The one with the shortest trace comes first.
  public var findings: [Finding]

  /// The finding whose trace, notes and help stand for the group.
  public var example: Finding { findings[0] }
  /// That of the cause if it is shared, else that of the only finding.
  public var location: Location { sharedCause?.location ?? example.location }
  /// That of the cause if it is shared, else that of the only finding.
  public var message: String { sharedCause?.message ?? example.message }

  private var sharedCause: Finding.Cause? { findings.count > 1 ? example.cause : nil }
}

extension Report {
  /// The findings with one report for each cause, in the order of their places.
  public var groups: [FindingGroup] {
    findings.map(Diagnostic.init).groups.map { FindingGroup(findings: $0.diagnostics.map(\.finding)) }
  }
}
