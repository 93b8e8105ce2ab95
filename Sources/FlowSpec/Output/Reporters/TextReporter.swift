/// Findings for a person at a terminal: one report for each cause.
package struct TextReporter {
  private static let mostSubjects: Int = 8

  private let palette: Palette

  package init(palette: Palette) { self.palette = palette }

  package func write(_ reports: [Report], to output: inout some TextOutputStream) {
    var separator = ""
    for report in reports {
      var excerpts = Excerpts(report.sources, palette: palette)
      for group in report.diagnostics.groups {
        let severity = group.example.severity
        let lines =
          [heading(group.message, at: group.location, severity: severity, tag: group.example.rule.rawValue)]
          + excerpts.lines(at: group.location, style: severity.style) + body(of: group)
        output.write(separator + lines.joined(separator: "\n") + "\n")
        separator = "\n"
      }
    }
  }

  package func heading(_ message: String, at location: Location, severity: Severity, tag: String) -> String {
    [
      palette(location.spelled + ":", .strong), palette(severity.rawValue + ":", severity.style),
      palette(message, .strong), palette("[\(tag)]", .faint),
    ].joined(separator: " ")
  }

  package func remark(_ label: String, _ message: String, at location: Location? = nil) -> String {
    "  \(palette(label + ":", .note)) \(palette(message + (location.map { " (\($0.spelled))" } ?? "")))"
  }

  /// What follows the heading and the excerpt.
  func body(of group: DiagnosticGroup) -> [String] { subjects(of: group) + details(of: group) }

  private func subjects(of group: DiagnosticGroup) -> [String] {
    guard group.diagnostics.count > 1 else { return [] }
    let shown = group.diagnostics.prefix(group.diagnostics.count > Self.mostSubjects ? Self.mostSubjects - 1 : .max)
    let width = shown.map(\.subject.printable.count).max() ?? 0
    let lines = shown.map { finding in
      let places = [finding.location.spelled] + (finding.code.map { [$0.spelled] } ?? [])
      return "    \(finding.subject.printable.padded(to: width))   \(palette(places.joined(separator: ", "), .faint))"
    }
    let rest = group.diagnostics.dropFirst(shown.count).map(\.subject)
    let others =
      rest.isEmpty ? [] : ["    " + "and \(rest.listed(with: "and", most: 150))".printable.paragraph(indent: 4)]
    return ["  \(palette("affects:", .note))"] + lines + others
  }

  private func details(of group: DiagnosticGroup) -> [String] {
    let finding = group.example
    var lines: [String] = []
    let moves =
      finding.trace?.table(breaking: finding.rule, palette: palette)
      ?? finding.source?.table(palette: palette) ?? []
    if !moves.isEmpty { lines += ["  " + palette("how to get there:", .note)] + moves.map { "    " + $0 } }
    if group.diagnostics.count == 1, let code = finding.code { lines.append(remark("code", code.spelled)) }
    lines += finding.notes.filter { $0.location != group.location || group.diagnostics.count == 1 }
      .map { remark("note", $0.message, at: $0.location) }
    lines += finding.assumptions.map { remark("assumes", $0.message, at: $0.location) }
    return lines + (finding.help.map { [remark("help", $0)] } ?? [])
  }
}
