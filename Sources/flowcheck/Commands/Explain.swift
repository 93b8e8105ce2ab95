import CommandSupport
import FlowSpec

extension Command {
  static let explain: Command = Command(
    name: "explain", summary: "Say what a rule means and how to fix it, or list the rules",
    details: ["RULE is the name in brackets at the end of a finding."],
    operands: [Operand(placeholder: "RULE", kind: .choice(Rule.allCases.map(\.rawValue) + ["scenario"]))]
  ) { invocation in
    if let rule = invocation.operands.first.flatMap(Rule.init(rawValue:)) {
      Terminal.results.write(explanation(of: rule, palette: Terminal.results.palette))
    } else if invocation.operands == ["scenario"] {
      Terminal.results.write(scenarioFailure.paragraph(indent: 0) + "\n")
    } else {
      let rows = Rule.allCases.map { ($0.rawValue, $0.description.summary) }
      Terminal.results.write("Rules:\n\(columns(rows))\n\n`flowcheck explain RULE` gives an example and a fix.\n")
    }
    return .success
  }

  private static let scenarioFailure: String =
    "`flowcheck test` marks a failure with [scenario] when a move is not possible or an `expect` does not hold. Either "
    + "the flow no longer does what was meant, or the scenario is out of date. See flowcheck(5) for how to write one."

  /// Swift comes first, and then the same for flow files.
  private static func explanation(of rule: Rule, palette: Palette) -> String {
    let severity = palette(rule.defaultSeverity.rawValue, rule.defaultSeverity.style)
    var paragraphs = ["\(palette(rule.rawValue, .strong)) (\(severity))\n\(rule.description.summary)"]
    if let source = rule.description.sourceGuide {
      paragraphs += self.paragraphs(of: source.guide, remark: source.launch.remark, palette: palette)
      if let versions = source.versions {
        let references = source.references.map { "  \($0.title): \($0.address)" }
        paragraphs.append((["Holds on: \(versions)."] + references).joined(separator: "\n"))
      }
    }
    if let guide = rule.description.flowGuide {
      if paragraphs.count > 1 { paragraphs.append(palette("In a flow file", .note)) }
      paragraphs += self.paragraphs(of: guide, remark: nil, palette: palette)
    }
    return paragraphs.joined(separator: "\n\n") + "\n"
  }

  private static func paragraphs(of guide: RuleGuide, remark: String?, palette: Palette) -> [String] {
    func example(_ heading: String, _ code: String) -> String {
      let lines = code.split(separator: "\n", omittingEmptySubsequences: false).map { $0.isEmpty ? "" : "    " + $0 }
      return palette(heading, .strong) + "\n\n" + lines.joined(separator: "\n")
    }
    return [guide.explanation, remark].compactMap { $0?.paragraph(indent: 0) }
      + [example(guide.captionOfBad, guide.bad), guide.fix.paragraph(indent: 0), example("Clean:", guide.good)]
  }
}
