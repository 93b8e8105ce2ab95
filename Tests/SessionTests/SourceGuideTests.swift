import FlowImport
import FlowSpec
import Testing

struct SourceGuideTests {
  private static let rules: [String] = Rule.allCases.filter { $0.description.sourceGuide != nil }.map(\.rawValue)

  @Test(arguments: rules) func badExampleGivesItsRuleAndNoOtherError(rule: String) throws {
    let findings = try check(\.bad, of: rule).report.diagnostics
    #expect(findings.contains { $0.rule.rawValue == rule && $0.isCertain })
    #expect(findings.filter { $0.severity == .error && $0.rule.rawValue != rule }.map(\.rule.rawValue) == [])
  }

  @Test(arguments: rules) func goodExampleIsReadWholeAndGivesNeither(rule: String) throws {
    let check = try check(\.good, of: rule)
    let findings = check.report.diagnostics.filter { $0.severity == .error || $0.rule.rawValue == rule }
    #expect(findings.map(\.rule.rawValue) == [])
    #expect(check.coverage.count(of: .unread) == 0)
    #expect(check.coverage.screens.contains { $0.isReached })
  }

  @Test func everyRuleHasAGuide() {
    #expect(Rule.allCases.filter { $0.description.sourceGuide == nil && $0.description.flowGuide == nil } == [])
  }

  private func check(_ example: (SourceGuide) -> String, of rule: String) throws -> SourceCheck {
    let guide = try #require(Rule(rawValue: rule)?.description.sourceGuide)
    var files = ["App.swift": example(guide)]
    files["Main.storyboard"] = guide.launch.storyboard
    let check = try AppFolder(files).check()
    #expect(check.coverage.skipped.map(\.message) == [])
    return check
  }
}
