package typealias ScreenID = ID<Screen>
package typealias TransitionID = ID<Transition>
package typealias HandlerID = ID<Handler>
package typealias IdentifierID = ID<Identifier>
package typealias CoordinatorID = ID<Coordinator>
package typealias InvariantID = ID<Invariant>

/// An app's screens and the ways between them, read from a well-formed flow file and the files it includes.
public struct Flow: Sendable {
  /// The flow's own file comes first.
  package var sources: [SourceFile] = []
  /// The highest that any of its files gives.
  package var version: Int = 1
  package var starts: [ScreenID] = []
  package var screens: [Screen] = []
  /// Those of every screen, and the events.
  package var transitions: [Transition] = []
  package var events: [TransitionID] = []
  package var flags: [Flag] = []
  package var works: [Work] = []
  package var identifiers: [Identifier] = []
  /// Those of every screen, and the top-level ones.
  package var handlers: [Handler] = []
  package var coordinators: [Coordinator] = []
  package var references: [Reference] = []
  package var invariants: [Invariant] = []
  package var scenarios: [Scenario] = []
  package var description: String?
  package var levels: [Rule: RuleLevel] = [:]
  /// About what is well-formed, but hardly meant.
  package var notes: [Finding.Note] = []

  /// True if it runs on the model that has time and state.
  package var isTimed: Bool { version > 1 }

  /// `screen.transition` or `event:name`.
  package func subject(of id: TransitionID) -> String {
    guard let screen = transitions[id].screen else { return "event:\(transitions[id].name)" }
    return "\(screens[screen].name).\(transitions[id].name)"
  }

  /// Each alone, and after the name of the transition's screen.
  func aliases(of id: TransitionID) -> [String] {
    guard let screen = transitions[id].screen else { return [] }
    return transitions[id].aliases.flatMap { [$0, "\(screens[screen].name).\($0)"] }
  }

  package func screen(named name: String) -> ScreenID? { screens.ids.first { screens[$0].name == name } }

  /// The screens, and those that they embed at any depth.
  func withEmbedded(_ hosts: [ScreenID]) -> [ScreenID] { reachable(from: hosts) { screens[$0].embeds } }

  package func location(of place: Place) -> Location { place.location(in: sources) }
}

/// What `rules` sets a rule to.
package enum RuleLevel: String, CaseIterable, Sendable {
  case error, warning, off
}

/// One entry of an `ignore` list.
package struct Ignore: Hashable, Sendable {
  package var rule: Rule
  package var place: Place
}
