import AppSource

/// Something that went wrong in a run. The rules give it words and a severity.
package struct Incident: Sendable {
  package enum Kind: Sendable {
    case pushWithoutStack, pushOfContainer
    case alreadyShown
    case presentWhileCovered, presentOutsideWindow, presentWhileDetached, presentDuringTransition
    case dismissDuringTransition, popDuringTransition
    case popWithoutStack, popAtRoot, nothingPresented
    case missingTarget
    case hidden
    case rootUnderLayer
    case presentedAgain, pushedOverItself, closedTwice
    case late, lateCrash, repeated
    case unanchored, offMainThread, unknownLookup, failedCast
    case trapped, neverOpened, stuckGuard
    case unhandledShow, unhandledHide, mismatchedHide, softDismissIgnored
    case cycle, heldAfterLeaving, ownerFreed
    case missingEnvironment, missingDestination, missingPresenter, nestedStack
    case destinationInLazyContainer, destinationOutsideStack, destinationDeclaredTwice
    case nothingToDismiss, emptyPath, presenterCovered

    /// An earlier transition in the same event can be its cause.
    var followsFromEarlierTransition: Bool {
      [
        .presentWhileCovered, .presentOutsideWindow, .presentDuringTransition, .dismissDuringTransition,
        .popDuringTransition, .pushWithoutStack, .popWithoutStack, .alreadyShown, .closedTwice, .presenterCovered,
      ].contains(self)
    }
  }

  /// The order of moves that it takes.
  package enum Timing: Sendable {
    case any
    /// The user acts, or other work ends, during a wait.
    case race
    /// The screen is left in an unusual way, or never.
    case rare
  }

  /// A variant of a kind that changes its severity or its help.
  package enum Circumstance: Sendable {
    /// The screen left its stack in this event.
    case hasJustLeft
    /// The call goes to a new instance, not to the one on screen.
    case isNewInstance
    /// The presenter has not been in a window yet.
    case isNotYetInWindow
    /// The objects of the cycle live as long as the app.
    case hasAppLifetime
    /// A timer, an observer or a task retains the screen.
    case isRetainedBySystem
    /// The repeated call raises an exception.
    case raisesException
  }

  /// One reference of a chain that keeps an object alive.
  package struct Link: Sendable {
    package enum Form: Sendable {
      case property, element
      /// A closure captures the variable of that name.
      case capture(String)
      /// A method is kept as a value, with its receiver.
      case method
      /// A library or the system holds it.
      case library
    }

    package var form: Form
    package var words: String
    package var place: SourcePlace
    /// The assignment, where `place` is a declaration.
    package var assignedAt: Span?
    /// Nil for a link that cannot be declared weak, such as a collection's.
    package var reference: StrongReference?
    /// Why making `reference` weak could change the app's behaviour. Nil if it cannot.
    package var hazard: WeakReferenceHazard?
  }

  /// A function between the responsible caller and the call that fails.
  package struct Helper: Sendable {
    /// As in `Router.push(_:)`.
    package var name: String
    /// The call or assignment inside it that leads to the failure.
    package var place: SourcePlace
  }

  package var kind: Kind
  package var place: SourcePlace
  /// The screen that acts, or the object that it is about.
  package var source: String
  /// The screen that is opened or closed, or the name that is looked up.
  package var target: String
  /// What stands in the way, or another fact that the kind needs.
  package var detail: String
  package var circumstance: Circumstance?
  package var related: [(words: String, span: Span)] = []
  package var links: [Link] = []
  /// The helpers that `place` calls, innermost first. Empty if the call at `place` itself fails.
  package var helpers: [Helper] = []
  /// Where it would be reported if the code at `place` were a shared helper: the direct caller, if there is one.
  package var caller: SourcePlace?
  /// The earlier calls that bring about the failure: a transition, a wait or a change of thread.
  var preconditions: [Span] = []
  package var cause: Cause = .tap
  package var timing: Timing = .any
  /// Nothing else navigated in the same move.
  package var isOnlyEffect: Bool = true
  /// It holds whatever leads to the code, so the guesses that led there do not weaken it.
  package var isLocal: Bool = false
  /// It occurs in a run that takes the device to be an iPad.
  package var requiresIPad: Bool = false
  package var assumptions: [Assumption] = []
  package var trace: [TraceMove] = []

  package init(_ kind: Kind, at place: SourcePlace, source: String = "", target: String = "", detail: String = "") {
    (self.kind, self.place, self.source, self.target, self.detail) = (kind, place, source, target, detail)
  }
}
