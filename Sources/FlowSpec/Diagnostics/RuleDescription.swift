/// An entry in the catalogue of rules, which reporters, `explain` and settings go by.
package struct RuleDescription: Sendable {
  package let name: String
  /// In a flow file, and in the usual case in source, where severity follows harm.
  package let defaultSeverity: Severity
  /// One sentence that says what is wrong.
  package let summary: String
  /// Nil if no flow file can break the rule.
  package let flowGuide: RuleGuide?
  /// Nil if no source can break the rule.
  package var sourceGuide: SourceGuide? { SourceGuide.byRule[name] }

  private init(_ name: String, _ severity: Severity, _ summary: String, flow: RuleGuide? = nil) {
    (self.name, defaultSeverity, self.summary, flowGuide) = (name, severity, summary, flow)
  }

  private init(_ name: String, _ severity: Severity, flow: RuleGuide) {
    self.init(name, severity, flow.summary, flow: flow)
  }

  /// Its order is that of `Rule.allCases`.
  static let catalogue: [RuleDescription] = [
    RuleDescription("invalid-yaml", .error, flow: .invalidYAML),
    RuleDescription("invalid-flow", .error, flow: .invalidFlow),
    RuleDescription("unknown-name", .error, flow: .unknownName),
    RuleDescription("unreachable-screen", .error, flow: .unreachableScreen),
    RuleDescription("dead-end", .error, flow: .deadEnd),
    RuleDescription("unhandled-show", .error, flow: .unhandledShow),
    RuleDescription("unhandled-hide", .error, flow: .unhandledHide),
    RuleDescription("mismatched-hide", .error, flow: .mismatchedHide),
    RuleDescription("soft-dismiss-ignored", .warning, flow: .softDismissIgnored),
    RuleDescription("invalid-push", .error, flow: .invalidPush),
    RuleDescription("invalid-close", .error, flow: .invalidClose),
    RuleDescription("missing-target", .error, flow: .missingTarget),
    RuleDescription("blocked-present", .error, flow: .blockedPresent),
    RuleDescription("hidden-navigation", .error, flow: .hiddenNavigation),
    RuleDescription("reused-instance", .error, flow: .reusedInstance),
    RuleDescription("modal-cycle", .warning, flow: .modalCycle),
    RuleDescription("duplicate-dispatch", .warning, flow: .duplicateDispatch),
    RuleDescription("duplicate-dispatch-crash", .error, flow: .duplicateDispatchCrash),
    RuleDescription("retention-leak", .error, flow: .retentionLeak),
    RuleDescription("root-swap-leak", .warning, flow: .rootSwapLeak),
    RuleDescription("missing-coordinator", .error, flow: .missingCoordinator),
    RuleDescription("retain-cycle", .error, flow: .retainCycle),
    RuleDescription("broken-invariant", .error, flow: .brokenInvariant),
    RuleDescription("unproven", .warning, flow: .unproven),
    RuleDescription("late-navigation", .warning, flow: .lateNavigation),
    RuleDescription("overlapping-transition", .error, flow: .overlappingTransition),
    RuleDescription("duplicate-screen", .warning, flow: .duplicateScreen),
    RuleDescription("double-close", .error, flow: .doubleClose),
    RuleDescription("stuck-guard", .error, flow: .stuckGuard),
    RuleDescription("unanchored-popover", .error, "An action sheet, share sheet or popover has no anchor on iPad."),
    RuleDescription("off-main-thread", .error, "Navigation runs off the main thread."),
    RuleDescription("unknown-segue", .error, "Code names a segue, scene or storyboard that does not exist."),
    RuleDescription("wrong-destination", .error, "A forced cast of a segue's destination or of a scene fails."),
    RuleDescription("missing-environment", .error, "A view needs an environment object that nothing provides."),
    RuleDescription("missing-destination", .error, "A link or a piece of state has no destination on its route."),
    RuleDescription("misplaced-destination", .error, "A navigationDestination is where its stack does not see it."),
    RuleDescription("nested-stack", .error, "A SwiftUI navigation stack is inside another."),
  ]
}
