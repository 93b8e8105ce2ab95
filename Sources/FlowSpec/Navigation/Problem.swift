/// What a finding is about.
package enum Subject: Hashable, Sendable {
  case screen(ScreenID)
  case transition(TransitionID)
  case coordinator(CoordinatorID)
  case invariant(InvariantID)
}

/// A rule and a subject: the identity of a finding, before it has words.
package struct Problem: Hashable, Sendable {
  package var rule: Rule
  package var subject: Subject

  package init(_ rule: Rule, _ subject: Subject) {
    self.rule = rule
    self.subject = subject
  }
}

/// Why a move ends early.
package struct Fault {
  enum Reason {
    case missingCoordinator(CoordinatorID)
    /// The screen of `from` is not on the route.
    case missingSource(ScreenID)
    case pushWithoutStack(ScreenID)
    case cannotBePushed(ScreenID)
    /// The screen to open, of which it or a child is `reused` and on the route.
    case reused(ScreenID)
    case presentWhileCovered(ScreenID)
    case presentWhileLoading(ScreenID)
    case hidden
    case popWithoutStack
    case popAtRoot
    case nothingPresented
    case notOnStack(ScreenID)
    case notOnRoute(ScreenID)
    case noSuchTab(ScreenID)
    case noShowHandler(IdentifierID)
    case noHideHandler(ScreenID)
    case firstRoutable(ScreenID)
    /// A `custom` handler finds nothing pushed or presented.
    case nothingToRemove
    case closesLayerUnderTarget
    case targetRemains
    /// The screen whose work this is has left.
    case late(ScreenID)
    case overlaps(Animation, Animation)
  }

  var reason: Reason
  /// True if it happens while a hide handler runs.
  package var isInHideHandler: Bool

  package var rule: Rule {
    if case .overlaps = reason { return .overlappingTransition }
    if isInHideHandler { return .mismatchedHide }
    switch reason {
    case .missingCoordinator: return .missingCoordinator
    case .pushWithoutStack, .cannotBePushed: return .invalidPush
    case .reused: return .reusedInstance
    case .presentWhileCovered, .presentWhileLoading: return .blockedPresent
    case .hidden: return .hiddenNavigation
    case .popWithoutStack, .popAtRoot, .nothingPresented: return .invalidClose
    case .missingSource, .notOnStack, .notOnRoute, .noSuchTab: return .missingTarget
    case .noShowHandler: return .unhandledShow
    case .noHideHandler, .firstRoutable: return .unhandledHide
    case .nothingToRemove, .closesLayerUnderTarget, .targetRemains: return .mismatchedHide
    case .late: return .lateNavigation
    case .overlaps: return .overlappingTransition
    }
  }

  /// True for the faults that make a second tap a `duplicate-dispatch-crash`.
  var crashesOnSecondTap: Bool { [.unhandledShow, .unhandledHide, .reusedInstance, .missingTarget].contains(rule) }
}

extension Rule {
  /// True if a move that breaks it may end there.
  package var isFault: Bool {
    switch self {
    case .unhandledShow, .unhandledHide, .mismatchedHide, .invalidPush, .invalidClose, .missingTarget, .blockedPresent,
      .hiddenNavigation, .reusedInstance, .missingCoordinator, .lateNavigation, .overlappingTransition:
      true
    default:
      false
    }
  }
}

/// Why a move is not possible.
package enum Obstacle: Error {
  /// Its screen is not in front or not on the route, or the gesture is not available.
  case notOnOffer
  /// None of its `if` is on the route.
  case requirementUnmet
  /// One of its `unless` is on the route.
  case excluded
  /// Its `if` or `unless` names flags, and does not allow it.
  case conditionUnmet
  /// A `load` or `appear` transition must run first.
  case busy
}
