import FlowSpec
import Testing

struct RuleGuideTests {
  private static let flowRules: [Rule] = Rule.allCases.filter { $0.description.flowGuide != nil }

  @Test(arguments: flowRules) func badExampleGivesItsRuleAlone(rule: Rule) throws {
    #expect(Set(try findings(in: rule.guide.bad, for: rule).map(\.rule)) == [rule])
  }

  @Test(arguments: flowRules) func goodExampleIsClean(rule: Rule) throws {
    #expect(try Flow(yaml: rule.guide.good, path: "good.flow.yaml").check().findings.isEmpty)
  }

  @Test(arguments: flowRules) func emojiInFrontOnlyMovesTheFinding(rule: Rule) throws {
    let plain = try findings(in: rule.guide.bad, for: rule)
    let moved = try findings(in: "description: 👩‍👩‍👧 🇮🇹\n" + rule.guide.bad, for: rule)
    #expect(moved.map(\.rule) == plain.map(\.rule))
    #expect(moved.map(\.location.line) == plain.map { $0.location.line + 1 })
    #expect(moved.map(\.location.column) == plain.map(\.location.column))
  }

  @Test(arguments: flowRules) func turningTheRuleOffSilencesItUnlessTheFileIsMalformed(rule: Rule) throws {
    let rules = try findings(in: "rules: { \(rule.rawValue): off }\n" + rule.guide.bad, for: rule).map(\.rule)
    #expect(rule.canBeSilenced ? rules.isEmpty : rules.contains(rule))
  }

  @Test(arguments: Rule.allCases) func explainShowsTheWholeGuide(rule: Rule) throws {
    let outcome = try Flowcheck.run(["explain", rule.rawValue])
    #expect(outcome.status == 0)
    let guide = rule.guide
    for part in [guide.summary, guide.explanation, guide.fix, guide.bad, guide.good] {
      #expect(outcome.output.filter { !$0.isWhitespace }.contains(part.filter { !$0.isWhitespace }))
    }
  }

  @Test func explainAloneListsEveryRule() throws {
    let words = try Flowcheck.run(["explain"]).output.split(whereSeparator: \.isWhitespace).map(String.init)
    #expect(Set(Rule.words).isSubset(of: words))
  }

  @Test func explainCorrectsAMisspeltRule() throws {
    let outcome = try Flowcheck.run(["explain", "deadend"])
    #expect(outcome.status == 2)
    #expect(outcome.output.isEmpty)
    #expect(outcome.messages.contains("did you mean 'dead-end'?"))
  }

  private func findings(in yaml: String, for rule: Rule) throws -> [Finding] {
    let options = CheckOptions(workLimit: rule.guide.workLimitOfBad ?? CheckOptions.defaultWorkLimit)
    do {
      return try Flow(yaml: yaml, path: "bad.flow.yaml").check(options: options).findings
    } catch LoadError.malformed(let report) {
      return report.findings
    }
  }
}
