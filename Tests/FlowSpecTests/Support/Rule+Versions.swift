import FlowSpec

extension Rule {
  /// The rules that no version 1 flow can break.
  static let version2Rules: [Rule] = [
    .lateNavigation, .overlappingTransition, .duplicateScreen, .doubleClose, .stuckGuard,
  ]
}
