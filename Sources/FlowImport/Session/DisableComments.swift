import AppReader
import AppSource
import FlowSpec
import Foundation

/// The `// flowcheck:disable` comments of one file. They are written as SwiftLint's are.
struct DisableComments {
  /// One rule of one comment.
  struct Directive: Hashable {
    /// Nil for `all`.
    var rule: Rule?
    var lines: Range<Int>
    var location: Location
  }

  private static let mark: String = "flowcheck:"

  private(set) var directives: [Directive] = []
  /// On the comments that cannot be understood.
  private(set) var notes: [Finding.Note] = []

  /// Spares most files a second parse. Zeros mean UTF-16, in which the mark would not be seen.
  static func mayBeIn(_ bytes: [UInt8]) -> Bool {
    bytes.prefix(4).contains(0) || Data(bytes).range(of: Data(mark.utf8)) != nil
  }

  init(_ source: SourceText, path: String) {
    for (offset, text) in Comments.all(in: source.text) {
      // What follows a lone dash is the reason.
      let words = text.split { $0.isWhitespace || $0 == "," }.prefix { !["-", "--"].contains($0) }
      guard let command = words.first, command.hasPrefix(Self.mark), command != Self.mark else { continue }
      func location(of word: Substring) -> Location {
        let start = offset + text.utf8.distance(from: text.startIndex, to: word.startIndex)
        return Location(
          file: path, line: source.line(at: start), column: source.column(at: start), length: word.unicodeScalars.count)
      }
      read(
        String(command.dropFirst(Self.mark.count)), at: location(of: command),
        rules: words.dropFirst().map { (String($0), location(of: $0)) })
    }
  }

  private mutating func read(_ command: String, at place: Location, rules: [(name: String, location: Location)]) {
    let line = place.line
    let scopes: KeyValuePairs<String, Range<Int>> = [
      "disable:next": line + 1..<line + 2, "disable:this": line..<line + 1, "disable:previous": line - 1..<line,
      "disable": line..<Int.max, "enable": line..<line,
    ]
    guard let lines = scopes.first(where: { $0.key == command })?.value else {
      let meant = closestMatch(to: command, among: scopes.map(\.key)) ?? "disable:next"
      return note("unknown comment '\(Self.mark)\(command)'; did you mean '\(Self.mark)\(meant)'?", at: place)
    }
    if rules.isEmpty { note("this comment names no rule, so it does nothing", at: place) }
    for (name, location) in rules {
      let rule = Rule(rawValue: name)
      if rule == nil, name != "all" {
        let meant = closestMatch(to: name, among: Rule.allCases.map(\.rawValue))
        let help = meant.map { "did you mean '\($0)'?" } ?? "a reason goes after ' - '"
        note("unknown rule '\(name)'; \(help)", at: location)
      } else if lines.isEmpty {
        enable(rule, from: line)
      } else {
        directives.append(Directive(rule: rule, lines: lines, location: location))
      }
    }
  }

  private mutating func enable(_ rule: Rule?, from line: Int) {
    for (index, open) in directives.enumerated() where open.lines.upperBound == .max {
      guard rule == nil || open.rule == rule || open.rule == nil else { continue }
      directives[index].lines = open.lines.lowerBound..<line
      guard rule != nil, open.rule == nil else { continue }
      directives += Rule.allCases.filter { $0 != rule }.map {
        Directive(rule: $0, lines: line..<Int.max, location: open.location)
      }
    }
  }

  private mutating func note(_ message: String, at location: Location) {
    notes.append(Finding.Note(message, at: location))
  }
}

extension Report {
  /// Takes out what `comments` silence, and notes those that silence nothing, unless their rule is off anyway.
  mutating func apply(_ comments: [String: DisableComments], levels: [Rule: RuleLevel]) {
    var used: Set<Location> = []
    diagnostics.removeAll { finding in
      func findDirectives(at location: Location) -> [DisableComments.Directive] {
        (comments[location.file]?.directives ?? []).filter {
          $0.lines.contains(location.line) && ($0.rule == nil || $0.rule == finding.rule)
        }
      }
      var silencers = ([finding.location] + (finding.source?.helperLocations ?? [])).flatMap(findDirectives)
      let atCallers = (finding.source?.callerLocations ?? []).map(findDirectives)
      if !atCallers.contains(where: \.isEmpty) { silencers += atCallers.joined() }
      used.formUnion(silencers.map(\.location))
      return !silencers.isEmpty
    }
    for (_, file) in comments.sorted(by: { $0.key < $1.key }) {
      let idle = file.directives.filter { $0.rule.flatMap { levels[$0] } != .off && used.insert($0.location).inserted }
      notes += file.notes
      notes += idle.map {
        Finding.Note("disabling \($0.rule?.rawValue ?? "all rules") here silences nothing", at: $0.location)
      }
    }
  }
}
