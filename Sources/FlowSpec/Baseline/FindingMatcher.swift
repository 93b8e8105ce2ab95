/// A finding in source that a baseline lists, or that the base revision has.
package struct KnownFinding: Hashable, Sendable {
  package var file: String
  package var rule: String
  package var subject: String
  package var id: String
  /// These three are nil for an entry from a format 1 baseline, which accepts any severity, confidence and caller.
  package var severity: Severity?
  package var isCertain: Bool?
  package var signature: FindingSignature?
}

extension KnownFinding {
  /// Nil for a finding in a flow file. `file` replaces the path of its location.
  package init?(_ finding: Diagnostic, file: String? = nil) {
    guard let source = finding.source else { return nil }
    self.init(
      file: file ?? finding.location.file, rule: finding.rule.rawValue, subject: finding.subject, id: source.id,
      severity: finding.severity, isCertain: finding.isCertain, signature: source.signature)
  }
}

/// Decides which findings are new: those that match no known finding, or have risen in severity or confidence.
///
/// A finding matches by its id, by its id in a helper or at a caller, or else by its signature. A signature matches
/// only a known finding whose statement is gone, and each of those at most once.
package struct FindingMatcher {
  private let outline: any SourceOutline
  /// The base revision's, if there is one.
  private let previousOutline: (any SourceOutline)?

  package init(outline: any SourceOutline, previousOutline: (any SourceOutline)? = nil) {
    (self.outline, self.previousOutline) = (outline, previousOutline)
  }

  /// Removes the findings that are not new from `findings`, and returns the `known` ones that were matched.
  ///
  /// `origin` completes "it was a warning …" in the note on a finding that has risen. `isInScope` is false for a
  /// known finding in source that was not checked. `getKnownPath` spells a finding's file as those of `known` are.
  @discardableResult
  package func removeKnown(
    _ known: [KnownFinding], from findings: inout [Diagnostic], origin: String,
    getKnownPath: (String) -> String = \.self, isInScope: (KnownFinding) -> Bool = { _ in true }
  ) -> Set<KnownFinding> {
    let current = findings.map { KnownFinding($0, file: getKnownPath($0.location.file)) }
    let byRule = Dictionary(grouping: known, by: \.rule)
    var matches = Self.matchByID(current, to: known)
    let currentIDs = Set(current.map { $0?.id })
    for (index, new) in current.enumerated() where matches[index].isEmpty {
      guard let new else { continue }
      matches[index] = (byRule[new.rule] ?? []).filter { old in
        Self.isRelocated(old, to: new, isStillReported: currentIDs.contains(old.id))
      }
    }
    var matched = Set(matches.joined())
    let removed = known.filter { old in
      !matched.contains(old) && isInScope(old)
        && old.signature.map { !outline.containsStatement(id: old.id, rule: old.rule, in: $0.type) } == true
    }
    let pairs = current.indices.filter { matches[$0].isEmpty }.flatMap { index in
      removed.compactMap { old in current[index].flatMap { getScore(of: old, $0) }.map { (score: $0, index, old) } }
    }
    for (_, index, old) in pairs.sorted(by: { $0.score > $1.score }) where matches[index].isEmpty {
      if matched.insert(old).inserted { matches[index] = [old] }
    }
    findings = zip(findings, matches).compactMap { finding, matches in
      guard let first = matches.first else { return finding }
      guard matches.allSatisfy({ Self.hasRisen(finding, from: $0) }) else { return nil }
      var risen = finding
      let level = (first.isCertain == false ? "possible " : "") + (first.severity ?? .warning).rawValue
      risen.notes.append(Finding.Note("it is only a \(level) \(origin)", at: nil))
      return risen
    }
    return matched
  }

  /// Identical code in the files of two targets has one id. Each entry then accepts one file, its own first.
  private static func matchByID(_ current: [KnownFinding?], to known: [KnownFinding]) -> [[KnownFinding]] {
    var unmatched = Dictionary(grouping: known, by: \.id)
    var matches = [[KnownFinding]](repeating: [], count: current.count)
    for requiresSameFile in [true, false] {
      for (index, new) in current.enumerated() where matches[index].isEmpty {
        guard let new, let entries = unmatched[new.id],
          let position = entries.firstIndex(where: { $0.file == new.file || !requiresSameFile })
        else { continue }
        matches[index] = [entries[position]]
        if entries[position].signature != nil { unmatched[new.id]?.remove(at: position) }
      }
    }
    return matches
  }

  private static func hasRisen(_ finding: Diagnostic, from old: KnownFinding) -> Bool {
    finding.severity == .error && old.severity == .warning || finding.isCertain && old.isCertain == false
  }

  /// True if the same failure is now reported at a caller instead of in the helper, or the other way round.
  private static func isRelocated(_ old: KnownFinding, to new: KnownFinding, isStillReported: Bool) -> Bool {
    guard let current = new.signature else { return false }
    guard let previous = old.signature else { return current.helperIDs.contains(old.id) }
    return !isStillReported && current.callerIDs.contains(old.id)
      || previous.callerIDs.contains { $0 == new.id || current.helperIDs.contains($0) }
  }

  /// How much the two have in common. Nil if `new` is not `old` after a rename or a move.
  private func getScore(of old: KnownFinding, _ new: KnownFinding) -> Int? {
    guard old.rule == new.rule, let previous = old.signature, let current = new.signature,
      previous.subjects.elementsEqual(current.subjects, by: isSameName), isSameName(previous.callee, current.callee)
    else { return nil }
    let hasSameType = isSameType(previous.type, current.type)
    let hasSameScreen = !previous.screen.isEmpty && isSameType(previous.screen, current.screen)
    let hasSameCode = previous.code.elementsEqual(current.code, by: isSameName)
    let hasSameMember = hasSameType && previous.member == current.member
    let hasSameAction = hasSameScreen && previous.action == current.action
    let hasSameStatement = previous.statementCode.elementsEqual(current.statementCode, by: isSameName)
    let isRenamed = previous.subjects != current.subjects || hasSameType && previous.type != current.type
    // A screen that replaces a deleted one looks renamed, so a rename needs more in common than an edit does.
    let isEdited = isRenamed ? hasSameStatement && hasSameMember : hasSameMember || hasSameAction
    guard hasSameType || hasSameScreen, hasSameCode || isEdited else { return nil }
    // The old member still makes such a call, so its finding was fixed there and this one was added.
    if !hasSameMember, !hasSameAction, outline.usesName(previous.callee, in: previous.member, of: previous.type) {
      return nil
    }
    let evidence = [
      (hasSameCode, 4), (hasSameMember, 3), (hasSameAction, 2), (hasSameType, 1), (old.file == new.file, 1),
    ]
    return evidence.reduce(0) { $0 + ($1.0 ? $1.1 : 0) }
  }

  private func isSameType(_ old: String, _ new: String) -> Bool {
    old == new || !outline.declaresType(old) && outline.declaresType(new) && previousOutline?.declaresType(new) != true
  }

  private func isSameName(_ old: String, _ new: String) -> Bool {
    isSameType(old, new) || outline.isRename(from: old, to: new)
  }
}
