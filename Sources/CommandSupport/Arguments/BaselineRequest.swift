import FlowSpec

/// What `--baseline` and `--write-baseline` ask of `lint` or `check`.
package struct BaselineRequest {
  private var baseline: Baseline
  private let path: String
  package let isWriting: Bool

  /// Nil if neither is given. The file is read before any flow is checked, so that a slip shows at once.
  /// `fallback` is the baseline of the settings.
  package init?(_ invocation: Invocation, fallback: String? = nil) throws {
    let (read, written) = (invocation.value(of: .baseline), invocation.value(of: .writeBaseline))
    guard let path = written ?? read ?? fallback else { return nil }
    guard !["", "-"].contains(path) else { throw Failure("a baseline needs the name of a file, not '\(path)'") }
    guard Files.canonical(read ?? path) == Files.canonical(path) else {
      throw Failure("--baseline and --write-baseline name different files", help: "give one of them")
    }
    (self.path, isWriting) = (path, written != nil)
    do {
      baseline = try isWriting ? Baseline.existingOrEmpty(at: path) : Baseline(contentsOf: path)
    } catch {
      let howToWrite = "`--write-baseline FILE` writes one"
      switch error {
      case .unreadable(let error):
        throw Failure("cannot read the baseline '\(path)': \(error.reason)", help: howToWrite)
      case .malformed(let location, let reason):
        throw Failure(
          "\(location.spelled): not a baseline: \(reason)",
          help: isWriting ? "name another file, or delete this one first" : howToWrite)
      }
    }
    if isWriting { _ = try OutputFile(path, kind: .baseline) }
  }

  /// Takes the accepted findings out of `reports`, and returns a sentence about them for the summary.
  package mutating func apply(to reports: inout [Report]) throws -> String {
    guard isWriting else {
      reports[0].notes += baseline.notesOnStaleEntries(given: reports)
      return "The baseline hides \(counted(baseline.subtract(from: &reports), "finding"))."
    }
    guard !reports.contains(where: \.isMalformed) else { return "No baseline was written: a flow is malformed." }
    baseline.renew(with: reports)
    try Files.write(baseline.text, to: path)
    return "Wrote \(counted(baseline.subtract(from: &reports), "finding")) to the baseline \(path.printable)."
  }

  /// The same for a report on the source under `paths`.
  package mutating func apply(toSource report: inout Report, on paths: [String], outline: any SourceOutline) throws
    -> String
  {
    let findingCount = report.diagnostics.count
    guard isWriting else {
      let staleEntries = baseline.subtract(fromSource: &report, on: paths, outline: outline)
      report.notes += staleEntries
      let upgrade =
        " Its format 1 entries also accept new callers and higher severities; `--write-baseline` renews them."
      return "The baseline hides \(counted(findingCount - report.diagnostics.count, "finding"))."
        + (baseline.hasEntriesWithoutSignature ? upgrade : "")
    }
    baseline.renew(withSource: report, on: paths)
    try Files.write(baseline.text, to: path)
    report.diagnostics = []
    return "Wrote \(counted(findingCount, "finding")) to the baseline \(path.printable)."
  }
}

extension Option {
  package static let baseline: Option = Option(
    name: "--baseline", value: ("FILE", .path), summary: "Leave out the findings that FILE lists")
  package static let writeBaseline: Option = Option(
    name: "--write-baseline", value: ("FILE", .path), summary: "Accept the present findings, and list them in FILE")
}
