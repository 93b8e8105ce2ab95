/// Something that flowcheck looks for. A release may add rules, so a `switch` over them needs a `default`.
public struct Rule: Hashable, Sendable {
  /// Its index in `RuleDescription.catalogue`.
  private let index: UInt8

  /// The severity of its findings unless the flow's `rules` give another.
  public var defaultSeverity: Severity { description.defaultSeverity }

  package var description: RuleDescription { RuleDescription.catalogue[Int(index)] }
  /// False for the rules about a malformed file, which `rules` and `ignore` cannot turn off.
  package var canBeSilenced: Bool { ![.invalidYAML, .invalidFlow, .unknownName].contains(self) }

  private init(index: Int) { self.index = UInt8(index) }

  private init(named name: String) {
    guard let rule = Rule(rawValue: name) else { preconditionFailure("\(name) is not in the catalogue") }
    self = rule
  }
}

/// The rules that a flow file can break.
extension Rule {
  public static let invalidYAML: Rule = Rule(named: "invalid-yaml")
  public static let invalidFlow: Rule = Rule(named: "invalid-flow")
  public static let unknownName: Rule = Rule(named: "unknown-name")
  public static let unreachableScreen: Rule = Rule(named: "unreachable-screen")
  public static let deadEnd: Rule = Rule(named: "dead-end")
  public static let unhandledShow: Rule = Rule(named: "unhandled-show")
  public static let unhandledHide: Rule = Rule(named: "unhandled-hide")
  public static let mismatchedHide: Rule = Rule(named: "mismatched-hide")
  public static let softDismissIgnored: Rule = Rule(named: "soft-dismiss-ignored")
  public static let invalidPush: Rule = Rule(named: "invalid-push")
  public static let invalidClose: Rule = Rule(named: "invalid-close")
  public static let missingTarget: Rule = Rule(named: "missing-target")
  public static let blockedPresent: Rule = Rule(named: "blocked-present")
  public static let hiddenNavigation: Rule = Rule(named: "hidden-navigation")
  public static let reusedInstance: Rule = Rule(named: "reused-instance")
  public static let modalCycle: Rule = Rule(named: "modal-cycle")
  public static let duplicateDispatch: Rule = Rule(named: "duplicate-dispatch")
  public static let duplicateDispatchCrash: Rule = Rule(named: "duplicate-dispatch-crash")
  public static let retentionLeak: Rule = Rule(named: "retention-leak")
  public static let rootSwapLeak: Rule = Rule(named: "root-swap-leak")
  public static let missingCoordinator: Rule = Rule(named: "missing-coordinator")
  public static let retainCycle: Rule = Rule(named: "retain-cycle")
  public static let brokenInvariant: Rule = Rule(named: "broken-invariant")
  public static let unproven: Rule = Rule(named: "unproven")
  public static let lateNavigation: Rule = Rule(named: "late-navigation")
  public static let overlappingTransition: Rule = Rule(named: "overlapping-transition")
  public static let duplicateScreen: Rule = Rule(named: "duplicate-screen")
  public static let doubleClose: Rule = Rule(named: "double-close")
  public static let stuckGuard: Rule = Rule(named: "stuck-guard")
}

extension Rule: RawRepresentable, CaseIterable {
  /// Every rule, including those that only an app's source can break.
  public static let allCases: [Rule] = RuleDescription.catalogue.indices.map(Rule.init(index:))

  private static let byName: [String: Rule] = Dictionary(uniqueKeysWithValues: allCases.map { ($0.rawValue, $0) })

  /// The name used in files and output.
  public var rawValue: String { description.name }

  /// Nil if no rule has the name `rawValue`.
  public init?(rawValue: String) {
    guard let rule = Self.byName[rawValue] else { return nil }
    self = rule
  }

  // RawRepresentable would compare and hash the names.
  public static func == (left: Rule, right: Rule) -> Bool { left.index == right.index }
  public func hash(into hasher: inout Hasher) { hasher.combine(index) }
}

extension Rule: CustomDebugStringConvertible {
  /// The rule's name, which `print` and string interpolation also use.
  public var debugDescription: String { rawValue }
}

/// How much a finding matters. Errors fail a run; warnings do so only when it is strict.
public enum Severity: String, Sendable {
  case error, warning
}
