import AppAnalysis
import AppReader
import AppRules
import AppSource
import FlowSpec

extension Location {
  package init(_ span: Span) {
    self.init(
      file: span.file.text, line: max(1, Int(span.line)), column: max(1, Int(span.column)), length: Int(span.length))
  }
}

/// Sixteen hexadecimal digits.
func findingID(rule: String, symbol: UInt64) -> String {
  let digits = String(Name.hash(rule.utf8).mixed(with: symbol), radix: 16)
  return String(repeating: "0", count: 16 - digits.count) + digits
}

extension SourceFinding {
  var id: String { findingID(rule: rule, symbol: place.symbol.number) }
}

extension Finding.Note {
  init(_ assumption: Assumption) { self.init(assumption.message, at: Location(assumption.span)) }
}

extension SourceDetails.Move {
  init(_ move: TraceMove) {
    self.init(
      action: (move.screen.map { $0 + ": " } ?? "") + move.action, outcome: move.outcome,
      location: move.span.map(Location.init), route: move.route.map(\.name),
      layerStarts: move.route.indices.filter { move.route[$0].startsLayer })
    screen = move.screen
  }
}

extension Diagnostic {
  /// Nil if `levels` turns its rule off. A possible finding is at most a warning.
  init?(_ finding: SourceFinding, levels: [Rule: RuleLevel]) {
    guard let rule = Rule(rawValue: finding.rule) else {
      preconditionFailure("\(finding.rule) is not in the catalogue of rules")
    }
    guard levels[rule] != .off else { return nil }
    let isError = finding.assumptions.isEmpty && levels[rule].map { $0 == .error } ?? finding.isHarmful
    let (assumptions, moves) = (finding.assumptions.map(Finding.Note.init), finding.trace.map(SourceDetails.Move.init))
    self.init(
      rule: rule, severity: isError ? .error : .warning, subject: finding.subject,
      location: Location(finding.place.span), message: finding.message, help: finding.help,
      notes: finding.notes.map { Finding.Note($0.message, at: Location($0.span)) },
      source: SourceDetails(id: finding.id, assumptions: assumptions, moves: moves))
    source?.helperLocations = finding.helpers.map { Location($0.span) }
    source?.callerLocations = finding.callers.map { Location($0.span) }
  }
}

extension SourceCoverage {
  private struct Key: Hashable {
    var text: String
    var span: Span
  }

  /// A screen or an assumption that several products share is listed once.
  init(_ app: AppReport, skipped: [Skipped]) {
    let copies = Dictionary(grouping: app.models.flatMap(\.screens)) { Key(text: $0.name, span: $0.place.span) }
    let screens = copies.map { key, copies in
      Screen(
        name: key.text, type: copies[0].type, location: Location(key.span),
        isReached: copies.contains(where: \.isReached))
    }
    let assumptions = Set(app.models.flatMap(\.assumptions).map { Key(text: $0.message, span: $0.span) })
    self.init(
      screens: screens.sorted { ($0.location, $0.name) < ($1.location, $1.name) },
      sites: app.sites.map(Site.init).sorted { $0.location < $1.location }, skipped: skipped.map(Skip.init),
      assumptions: assumptions.sorted { ($0.span, $0.text) < ($1.span, $1.text) }
        .map { Finding.Note($0.text, at: Location($0.span)) })
  }
}

extension SourceCoverage.Site {
  fileprivate init(_ site: NavigationSite) {
    let status: Status =
      switch site.status {
      case .verified: .verified
      case .assumed: .assumed
      case .unread: .unread
      }
    self.init(location: Location(site.span), framework: site.framework, status: status, reason: site.reason)
    unmodeledLibrary = site.unmodeledLibrary
  }
}

extension SourceCoverage.Skip {
  fileprivate init(_ skipped: Skipped) {
    let (cause, heading, isGap): (String, String, Bool) =
      switch skipped.cause {
      case .dependency: ("dependency", "dependencies", false)
      case .tests: ("tests", "tests", false)
      case .hidden: ("hidden", "hidden files and folders", false)
      case .excluded: ("excluded", "excluded by the settings", false)
      case .otherPlatform: ("other-platform", "code for another platform", false)
      case .inactiveCode: ("inactive-code", "code that is not compiled", false)
      case .noTarget: ("no-target", "files in no app's target", false)
      case .link: ("link", "links", false)
      case .unreadable: ("unreadable", "unreadable files or folders", true)
      case .otherLanguage: ("other-language", "Objective-C files", true)
      case .syntaxError: ("syntax-error", "files with syntax errors", true)
      case .mergeConflict: ("merge-conflict", "files with merge conflicts", true)
      case .invalidFile: ("invalid-file", "invalid files", true)
      case .emptySubmodule: ("empty-submodule", "empty submodules", true)
      case .lfsPointer: ("lfs-pointer", "Git LFS pointers", true)
      case .missingConfigurationFile: ("missing-xcconfig", "missing xcconfig files", true)
      }
    self.init(
      cause: cause, heading: heading, file: skipped.span.file.text,
      line: skipped.span.line > 0 ? Int(skipped.span.line) : nil, message: skipped.message, isGap: isGap)
    isMissingInput =
      [.emptySubmodule, .lfsPointer, .missingConfigurationFile].contains(skipped.cause)
      || isGap && SourceReader.isProjectFile(file)
  }
}
