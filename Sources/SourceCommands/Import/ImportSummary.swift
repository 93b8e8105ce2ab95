import AppSource
import CommandSupport
import FlowImport
import FlowSpec

/// What `import` writes to standard error: notes on what the flow leaves out, and then the totals.
struct ImportSummary {
  let check: SourceCheck
  let flow: ExportedFlow

  /// `outputPath` is nil if the flow went to standard output.
  func write(outputPath: String?) {
    let unresolvedNotes = unresolvedNotes
    let findingNotes = flow.unexpressedFindings.certain.map {
      Finding.Note("only `flowcheck check` reports \($0.rule.rawValue) here", at: $0.location)
    }
    for line in unresolvedNotes + format(findingNotes) { Terminal.say(line) }

    let totals = "\(counted(flow.screenCount, "screen")) and \(counted(flow.transitionCount, "transition"))"
    Terminal.say("Imported \(totals)\(outputPath.map { " to " + $0.printable } ?? "").")
    let sites = check.coverage.sites
    let followed = "Followed \(sites.count { $0.status != .unread }) of \(counted(sites.count, "navigation call")); "
    Terminal.say(
      (sites.isEmpty ? "" : followed) + "\(counted(unresolvedNotes.count, "place")) unresolved, "
        + "\(counted(flow.externalScreenNotes.count, "screen")) external.")
    if flow.ignoredFindingCount > 0 {
      Terminal.say(
        "The flow ignores \(counted(flow.ignoredFindingCount, "finding")) in doubt; see the comment after each `ignore`."
      )
    }
    Terminal.say(flow.unexpressedFindings.summary)
  }

  func writeUnreadFiles() {
    for line in format(unreadFileNotes) { Terminal.say(line) }
  }

  /// One note for each file that could not be read completely.
  private var unreadFileNotes: [Finding.Note] {
    let causes: [Skipped.Cause] = [.invalidFile, .syntaxError, .unreadable, .mergeConflict]
    return check.tree.skipped.filter { causes.contains($0.cause) }.map {
      Finding.Note($0.message, at: Location($0.span))
    }
  }

  /// The formatted notes on unread files, assumptions, unverified calls and external screens.
  private var unresolvedNotes: [String] {
    let unverifiedCallNotes = check.coverage.sites.filter { $0.status != .verified }.map {
      Finding.Note($0.reason ?? "this call is not verified", at: $0.location)
    }
    return format(unreadFileNotes + check.coverage.assumptions + unverifiedCallNotes + flow.externalScreenNotes)
  }

  /// Formats `notes` as `file:line: note: message`, sorted and without duplicates.
  private func format(_ notes: [Finding.Note]) -> [String] {
    notes.compactMap { note in note.location.map { ($0.file, $0.line, note.message) } }.sorted(by: <)
      .map { file, line, message in "\(file):\(line): note: \(message)".printable }.distinct
  }
}
