import FlowSpec
import Testing

struct RuleTests {
  @Test func everyRuleRoundTripsThroughItsName() {
    #expect(Rule.allCases.map { Rule(rawValue: $0.rawValue) } == Rule.allCases)
    #expect(Rule(rawValue: "dead-ends") == nil)
  }

  @Test func aRulePrintsAsItsName() {
    #expect("\(Rule.deadEnd) \([Rule.stuckGuard])" == "dead-end [stuck-guard]")
  }

  @Test func aSourceOnlyRuleHasAGuideWithSwiftExamples() throws {
    let guide = try #require(Rule(rawValue: "unanchored-popover")).guide
    #expect(guide.summary.contains("anchor") && guide.bad.contains("import UIKit"))
  }
}
