import CommandSupport
import FlowImport
import FlowSpec

/// One run of `flowcheck check`.
package struct CheckRun {
  private static let exclusiveOptions: [(Option, Option)] = [
    (.writeBaseline, .since), (.writeBaseline, .fix), (.diff, .reportFormat), (.staged, .since), (.staged, .fix),
    (.staged, .writeBaseline),
  ]

  private let invocation: Invocation
  private let settings: Settings
  private let paths: [String]
  private let format: ReportFormat
  private let minimumCoverage: Double?
  private let baseline: BaselineRequest?
  /// What is checked instead of the work tree, for `--staged`.
  private let index: Revision?
  /// The revision whose findings are not new.
  private let base: Revision?

  /// Whatever is wrong with the call is found here, before any source is read.
  package init(_ invocation: Invocation) throws {
    guard invocation.has(.fix) || !invocation.has(.diff) else {
      throw Failure("--diff shows what --fix would change", help: "add `--fix`")
    }
    for (one, other) in Self.exclusiveOptions where invocation.has(one) && invocation.has(other) {
      throw Failure("\(one.name) and \(other.name) cannot be used together")
    }
    self.invocation = invocation
    settings = try Settings(invocation)
    let paths = settings.paths(given: invocation.operands)
    if let missing = paths.first(where: Files.isMissing) {
      throw Failure("cannot read '\(missing)': no such file or directory")
    }
    if let flow = paths.first(where: Files.isFlow) {
      throw Failure("'\(flow)' is a flow, and `check` reads source", help: "did you mean `flowcheck lint \(flow)`?")
    }
    self.paths = paths
    format = invocation.choice(of: .reportFormat) ?? ReportFormat.automatic
    minimumCoverage = try invocation.value(of: .minimumCoverage).map(Self.percentage)
    baseline = try BaselineRequest(invocation, fallback: settings.baseline)
    index = invocation.has(.staged) ? try Revision(indexOf: paths) : nil
    base =
      try invocation.value(of: .since).map { try Revision(mergeBaseWith: $0, paths: paths) }
      ?? index.map { _ in try Revision(mergeBaseWith: "HEAD", paths: paths, option: .staged) }
  }

  package func run() throws -> ExitStatus {
    let session = Session(paths: paths, settings: settings, usesCache: !invocation.has(.noCache))
    guard let check = try Progress.showing(during: { try checkSource(in: session, progress: $0) }) else {
      Terminal.say("The index has no source to check.")
      return .success
    }
    try check.requireApp(in: paths, format: format, listsSkipped: invocation.has(.coverage))
    // The base matters only if there is a finding that it might have.
    let baseCheck = try Progress.showing {
      check.report.diagnostics.isEmpty ? nil : try base?.check(like: session, progress: $0)
    }
    guard invocation.has(.fix) else {
      let (report, remarks) = try findNewFindings(in: check, base: baseCheck)
      return write(report, coverage: check.coverage, remarks: remarks)
    }
    let fixer = try Progress.showing { progress in
      try Fixer(check, in: session, progress: progress) {
        try findNewFindings(in: $0, base: baseCheck).report.diagnostics
      }
    }
    guard !invocation.has(.diff) else {
      Terminal.results.write(try fixer.makeDiff(palette: Terminal.results.palette))
      Terminal.say("Would fix \(fixer.extent). No file was changed.")
      return fixer.isEmpty ? .success : .findings
    }
    try fixer.write()
    let (report, remarks) = try findNewFindings(in: fixer.result, base: baseCheck)
    return write(report, coverage: fixer.result.coverage, remarks: remarks + ["Fixed \(fixer.extent)."])
  }

  private var isOnlyNew: Bool { baseline != nil || base != nil }

  /// Nil if `--staged` finds no source in the index.
  private func checkSource(in session: Session, progress: Progress) throws -> SourceCheck? {
    guard let index else { return try session.diagnostics { progress.update($0) } }
    return try index.check(like: session, progress: progress).flatMap { $0.hasSource ? $0 : nil }
  }

  /// The findings of `check` that neither the baseline nor `baseCheck` has. The remarks say what was left out.
  private func findNewFindings(in check: SourceCheck, base baseCheck: SourceCheck?) throws
    -> (report: Report, remarks: [String])
  {
    var (report, baseline) = (check.report, baseline)
    var remarks = [try baseline?.apply(toSource: &report, on: paths, outline: check.outline), base?.remark]
    if let base, let baseCheck {
      // Each is matched against all findings, so that one known finding cannot stand for two.
      var new = check.report.diagnostics
      FindingMatcher(outline: check.outline, previousOutline: baseCheck.outline).removeKnown(
        baseCheck.report.diagnostics.compactMap { KnownFinding($0) }, from: &new, origin: "in \(base.name)")
      let unaccepted = Set(report.diagnostics.map { KnownFinding($0) })
      report.diagnostics = new.filter { unaccepted.contains(KnownFinding($0)) }
      remarks.append(
        "Left out \(counted(unaccepted.count - report.diagnostics.count, "finding")) that \(base.name.printable) has too."
      )
    }
    return (report, remarks.compactMap(\.self))
  }

  private func write(_ report: Report, coverage: SourceCoverage, remarks: [String]) -> ExitStatus {
    var (shown, results) = (report, Terminal.results)
    shown.diagnostics = report.diagnostics.filter { $0.isCertain || invocation.has(.possible) || isOnlyNew }
    format.write([format == .json ? report : shown], palette: results.palette, in: .current, to: &results)

    let hiddenCount = report.diagnostics.count - shown.diagnostics.count
    CheckSummary(shown: shown, hiddenCount: hiddenCount, coverage: coverage, isOnlyNew: isOnlyNew)
      .write(format: format, withDetails: invocation.has(.coverage))
    for remark in remarks { Terminal.say(remark) }

    if let minimumCoverage, coverage.verifiedPercent < minimumCoverage {
      let share = (coverage.verifiedPercent * 10).rounded(.down) / 10
      Terminal.complain(Failure("only \(share)% of the navigation calls are verified, which is below --min-coverage"))
      return .findings
    }
    if invocation.has(.strict), coverage.isUnverified {
      Terminal.complain(Failure("no navigation call is verified although some source was not read, so --strict fails"))
      return .findings
    }
    return shown.diagnostics.contains { $0.severity == .error || invocation.has(.strict) } ? .findings : .success
  }

  private static func percentage(_ text: String) throws -> Double {
    guard let value = Double(text.hasSuffix("%") ? String(text.dropLast()) : text), (0...100).contains(value) else {
      throw Failure("--min-coverage takes a percentage from 0 to 100, not '\(text)'")
    }
    return value
  }
}
