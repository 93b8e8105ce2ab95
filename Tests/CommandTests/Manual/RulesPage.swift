import FlowSpec

/// Writes docs/rules.md from the rules' guides.
enum RulesPage {
  static var markdown: String {
    let index = Rule.allCases.map(\.description).map { rule in
      let inputs = [rule.sourceGuide.map { _ in "source" }, rule.flowGuide.map { _ in "flows" }].compactMap(\.self)
      let cells = ["[`\(rule.name)`](#\(rule.name))", rule.defaultSeverity.rawValue, inputs.joined(separator: ", ")]
      return "| \((cells + [rule.summary]).joined(separator: " | ")) |"
    }
    let table = (["| rule | usually | in | meaning |", "|---|---|---|---|"] + index).joined(separator: "\n")
    return ([introduction, table, silencing] + Rule.allCases.flatMap(section)).joined(separator: "\n\n") + "\n"
  }

  private static let introduction: String = """
    <!-- Written from the guides in Sources/FlowSpec/Rules by `RENEW=1 swift test`. -->

    # Rules

    `flowcheck explain RULE` prints the same text in a terminal, with each Swift example as a whole app. Here the \
    launch is left out: the app starts on `HomeViewController`, in a navigation controller unless it uses Tempura or \
    a storyboard, or on `HomeView`. A line with `-` is reported, and the lines with `+` mend it.

    In source, [severity follows harm](check.md#findings), so one rule can give an error or a warning. For flow \
    files, [the format](format.md#rules) defines exactly when each rule reports.
    """

  private static let silencing: String = """
    ## Silencing a rule

    In source, use [a comment or the settings](check.md#silencing-a-finding).

    In a flow, `ignore` silences rules for one screen and its transitions, one transition or one coordinator. `rules` sets a \
    rule to `error`, `warning` or `off` for the whole flow. Neither touches the three rules about a malformed file. A \
    silenced fault still ends its move, so what lies behind it stays unchecked.

    ```yaml
    start: home
    rules: { modal-cycle: error, duplicate-dispatch: off }
    screens:
      home:
        transitions:
          tooOld: { present: update, style: fullScreen }
      update: { ignore: dead-end }
    ```
    """

  private static func section(for rule: Rule) -> [String] {
    let rule = rule.description
    let inFlows = rule.flowGuide.map { guide in
      [
        guide.explanation, guide.captionOfBad, "```yaml\n\(guide.bad)\n```", guide.fix, "Clean:",
        "```yaml\n\(guide.good)\n```",
      ]
    }
    let heading = rule.sourceGuide != nil && inFlows != nil ? ["### In a flow file"] : []
    return ["## \(rule.name)", rule.summary] + (rule.sourceGuide.map(paragraphs) ?? []) + heading + (inFlows ?? [])
  }

  private static func paragraphs(of guide: SourceGuide) -> [String] {
    let links = guide.references.map { "[\($0.title)](<\($0.address)>)" }.joined(separator: ", ")
    let sources = guide.versions.map { "Holds on: \($0). Sources: \(links)." }
    return [guide.explanation, guide.launch.remark, "```patch\n\(guide.example)\n```", guide.fix, sources].compactMap(
      \.self)
  }
}
