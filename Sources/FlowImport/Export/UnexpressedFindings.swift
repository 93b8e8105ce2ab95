import FlowSpec

/// The findings of `check` that `lint` does not report on the exported flow.
package struct UnexpressedFindings: Sendable {
  package let certain: [Diagnostic]
  /// The number of possible findings. `lint` has no such confidence level, so a flow expresses none of them.
  package let possibleCount: Int

  /// As in "3 findings of `flowcheck check` cannot be expressed in this flow (1 dead-end, 2 retain-cycle)."
  package var summary: String {
    let countsByRule = Dictionary(grouping: certain, by: \.rule.rawValue).sorted { $0.key < $1.key }
      .map { "\($0.value.count) \($0.key)" }
    return "\(counted(certain.count, "finding")) of `flowcheck check` cannot be expressed in this flow"
      + (certain.isEmpty ? "" : " (\(countsByRule.joined(separator: ", ")))")
      + (possibleCount == 0 ? "." : "; it also omits \(counted(possibleCount, "possible finding")).")
  }
}
