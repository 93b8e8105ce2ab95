/// The findings that a team has accepted for now. They are known by name and not by line, so edits leave them be.
package struct Baseline {
  struct Entry: Hashable, Comparable {
    /// The flow's own file, relative to the baseline's folder.
    var flow: String
    var rule: String
    var subject: String

    static func < (left: Entry, right: Entry) -> Bool {
      (left.flow, left.rule, left.subject) < (right.flow, right.rule, right.subject)
    }
  }

  struct Acceptance {
    /// The highest that is accepted. Nil for an entry from format 1, which accepts any.
    var severity: Severity?
    /// In the baseline, unless the entry was added since it was read.
    var location: Location?
  }

  var entries: [Entry: Acceptance] = [:]
  var source: SourceEntries
  private let folder: String

  /// An empty baseline that is to be kept at `path`. A pipe has no folder but the working one.
  init(at path: String) {
    folder = Files.canonical(Files.isSpecial(path) ? "." : Files.path(".", from: path))
    source = SourceEntries(directory: folder)
  }

  /// Takes the findings that it lists out of `reports`, and returns how many those were.
  package func subtract(from reports: inout [Report]) -> Int {
    var count = 0
    for index in reports.indices {
      let (flow, before) = (name(of: reports[index]), reports[index].diagnostics.count)
      reports[index].diagnostics.removeAll { finding in
        guard finding.rule.canBeSilenced, let accepted = entries[Entry(finding, in: flow)] else { return false }
        return finding.severity == .warning || accepted.severity != .warning
      }
      reports[index].diagnostics.placeSharedCauses()
      count += before - reports[index].diagnostics.count
    }
    return count
  }

  /// A note for each entry whose finding is gone from a fully checked flow, or whose flow is gone.
  package func notesOnStaleEntries(given reports: [Report]) -> [Finding.Note] {
    let found = findings(of: reports)
    let (checked, settled) = (Set(reports.map(name)), Set(reports.filter(\.isSettled).map(name)))
    let gone = missingFlows().subtracting(checked)
    return entries.sorted { $0.key < $1.key }.compactMap { entry, accepted in
      guard gone.contains(entry.flow) || settled.contains(entry.flow) && !found.contains(entry) else { return nil }
      let reason = gone.contains(entry.flow) ? "'\(entry.flow)' is gone" : "it is no longer found"
      return Finding.Note(
        "stale baseline entry for \(entry.rule) on '\(entry.subject)': \(reason); `--write-baseline` drops it",
        at: accepted.location)
    }
  }

  /// Lists just what `reports` found for their flows. Other flows keep their entries, as long as they exist.
  package mutating func renew(with reports: [Report]) {
    let outdated = missingFlows().union(reports.map(name))
    entries = entries.filter { !outdated.contains($0.key.flow) }
    for (report, flow) in zip(reports, reports.map(name)) {
      for finding in report.diagnostics where entries[Entry(finding, in: flow)]?.severity != .error {
        entries[Entry(finding, in: flow)] = Acceptance(severity: finding.severity)
      }
    }
  }

  private func name(of report: Report) -> String { Files.relative(Files.canonical(report.path), to: folder) }

  private func findings(of reports: [Report]) -> Set<Entry> {
    Set(zip(reports, reports.map(name)).flatMap { report, flow in report.diagnostics.map { Entry($0, in: flow) } })
  }

  private func missingFlows() -> Set<String> {
    Set(entries.keys.map(\.flow)).filter { Files.isMissing("\(folder)/\($0)") }
  }
}

extension Baseline.Entry {
  fileprivate init(_ finding: Diagnostic, in flow: String) {
    self.init(flow: flow, rule: finding.rule.rawValue, subject: finding.subject)
  }
}

extension Report {
  package var isMalformed: Bool { diagnostics.contains { !$0.rule.canBeSilenced } }

  /// True if what it does not list cannot happen.
  fileprivate var isSettled: Bool { !isMalformed && !diagnostics.contains { $0.rule == Rule.unproven } }
}
