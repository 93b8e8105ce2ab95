/// The diagnostics of one rule that share a cause, to be shown once.
package struct DiagnosticGroup: Sendable {
  /// Never empty. The one with the shortest trace comes first.
  package var diagnostics: [Diagnostic]

  package init(diagnostics: [Diagnostic]) { self.diagnostics = diagnostics }

  /// The one whose trace, notes and help stand for the group.
  package var example: Diagnostic { diagnostics[0] }
  package var location: Location { sharedCause?.location ?? example.location }
  package var message: String { (sharedCause?.message ?? example.message) + (example.isCertain ? "" : " (possible)") }

  private var sharedCause: Finding.Cause? { diagnostics.count > 1 ? example.cause : nil }
}

private struct Key: Hashable {
  var rule: Rule
  var cause: Finding.Cause
}

extension [Diagnostic] {
  /// One for each cause, in the order of their places.
  package var groups: [DiagnosticGroup] {
    var groups: [DiagnosticGroup] = []
    var positions: [Key: Int] = [:]
    for diagnostic in self {
      let key = diagnostic.cause.map { Key(rule: diagnostic.rule, cause: $0) }
      if let position = key.flatMap({ positions[$0] }) {
        groups[position].diagnostics.append(diagnostic)
      } else {
        if let key { positions[key] = groups.count }
        groups.append(DiagnosticGroup(diagnostics: [diagnostic]))
      }
    }
    for position in positions.values {
      let lengths = groups[position].diagnostics.map { $0.trace?.steps.count ?? .max }
      let shortest = lengths.indices.min { lengths[$0] < lengths[$1] } ?? 0
      groups[position].diagnostics.insert(groups[position].diagnostics.remove(at: shortest), at: 0)
    }
    return groups.sorted { $0.location < $1.location }
  }

  /// These causes have no place of their own in the file, so they stand at the first finding that they explain.
  mutating func placeSharedCauses() {
    let rules: [Rule] = [.duplicateDispatch, .unproven]
    var firsts: [String: Location] = [:]
    for (index, diagnostic) in enumerated() where rules.contains(diagnostic.rule) {
      guard let cause = diagnostic.cause else { continue }
      firsts[cause.message] = firsts[cause.message] ?? diagnostic.location
      self[index].cause?.location = firsts[cause.message] ?? cause.location
    }
  }
}
