/// Moves to make from launch, and what to expect on the way.
package struct Scenario: Sendable {
  package enum Action: Sendable {
    /// A transition's name, or `screen.transition`. Which one is meant depends on the route.
    case tap(String)
    case doubleTap(String)
    /// The name of work or of a transition after it. With `isLate`, only that of a screen that has left.
    case finish(String, isLate: Bool)
    /// The back button's menu.
    case back(to: ScreenID)
    /// An event, a change of tab or a gesture.
    case move(Move)
    case expect(Expectation)
  }

  /// A move, or one key of an `expect`.
  package struct Line: Sendable {
    package var action: Action
    package var place: Place
  }

  package var name: String
  package var place: Place
  package var start: ScreenID?
  package var lines: [Line] = []
}

/// Of the last move, the lists expect all that they name, or nothing at all if they are empty.
package enum Expectation: Sendable {
  case presented([String])
  case pushed([String])
  case dismissed([String])
  case findings([Rule])
  case by(String)
  case top(String)
  case route([String])
  case alive([String])
  case flag(FlagID, Int32)
  case pending([String])
  case alert
  case alertTitle(String?)
  case alertMessage(String?)
  case alertStyle(Alert.Style)
  case alertButtons([String])
}
