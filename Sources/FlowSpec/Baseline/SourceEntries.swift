/// The part of a baseline that is about an app's source.
struct SourceEntries {
  /// Each with its location in the baseline, unless it was added since. Files are relative to `directory`.
  var entries: [KnownFinding: Location?] = [:]
  /// The baseline's, absolute.
  let directory: String

  var sortedEntries: [KnownFinding] {
    entries.keys.sorted { ($0.file, $0.rule, $0.subject, $0.id) < ($1.file, $1.rule, $1.subject, $1.id) }
  }

  /// Removes the accepted findings from `report`, and returns a note for each entry under `paths` that is stale.
  func subtract(from report: inout Report, on paths: [String], outline: any SourceOutline) -> [Finding.Note] {
    let (known, covered) = (sortedEntries, findEntries(under: paths))
    let matched = FindingMatcher(outline: outline)
      .removeKnown(
        known, from: &report.diagnostics, origin: "in the baseline", getKnownPath: getRelativePath,
        isInScope: covered.contains)
    return known.filter { covered.contains($0) && !matched.contains($0) }.map { entry in
      Finding.Note(
        "stale baseline entry for \(entry.rule) on '\(entry.subject)': it is no longer found; "
          + "`--write-baseline` drops it", at: entries[entry] ?? nil)
    }
  }

  mutating func renew(with report: Report, on paths: [String]) {
    for entry in findEntries(under: paths) { entries.removeValue(forKey: entry) }
    for finding in report.diagnostics {
      let file = getRelativePath(of: finding.location.file)
      if let entry = KnownFinding(finding, file: file) { entries.updateValue(nil, forKey: entry) }
    }
  }

  private func getRelativePath(of file: String) -> String { Files.relative(Files.canonical(file), to: directory) }

  /// The entries that a check of `paths` decides: those under them, and those whose file is gone.
  private func findEntries(under paths: [String]) -> Set<KnownFinding> {
    let roots = paths.map(Files.canonical)
    return Set(entries.keys).filter { entry in
      let file = Files.tidied("\(directory)/\(entry.file)")
      return Files.isMissing(file) || roots.contains { Files.isInside(file, $0) }
    }
  }
}

extension Baseline {
  /// True if an entry for source comes from format 1, and so accepts more than the finding that it was written for.
  package var hasEntriesWithoutSignature: Bool { source.entries.keys.contains { $0.severity == nil } }

  /// Removes the accepted findings from a report on the source under `paths`, and returns notes on stale entries.
  package func subtract(fromSource report: inout Report, on paths: [String], outline: any SourceOutline)
    -> [Finding.Note]
  {
    source.subtract(from: &report, on: paths, outline: outline)
  }

  /// Lists just what `report` found under `paths`. Flows and other directories keep their entries.
  package mutating func renew(withSource report: Report, on paths: [String]) { source.renew(with: report, on: paths) }
}
