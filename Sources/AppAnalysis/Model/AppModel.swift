import AppSource

/// What one app or extension does. Screens refer to each other by their position in `screens`.
package struct AppModel: Sendable {
  package var product: String
  package var starts: [Int] = []
  package var screens: [ModelScreen] = []
  package var transitions: [ModelTransition] = []
  package var sites: [NavigationSite] = []
  package var references: [ModelReference] = []
  /// Where a limit cut work short, or code that was not read may do more.
  package var assumptions: [Assumption] = []

  package init(product: String) { self.product = product }
}

/// One type, or one stack, tab bar or alert of the library's as it is made at one place.
package struct ModelScreen: Sendable {
  package enum Kind: Sendable {
    case plain
    case stack(root: Int?)
    /// Also a page view, or the columns of a split view.
    case tabs([Int])
    case alert(title: String?, message: String?, isActionSheet: Bool)
  }

  /// For people: `CartViewController`, `UINavigationController(CartViewController)`, `alert "Delete?"`.
  package var name: String
  package var type: String?
  package var isAppsOwn: Bool = false
  /// The declaration, the storyboard scene, or the call that makes it.
  package var place: SourcePlace
  package var kind: Kind = .plain
  /// It is not the app's own, as a share sheet is not.
  package var isLibrary: Bool = false
  package var embeds: [Int] = []
  package var allowsSwipe: Bool = true
  package var allowsBack: Bool = true
  /// Code that was not read may give it a way out.
  package var mayCloseItself: Bool = false
  /// The moves from the launch on which it was first seen, by a sure way if there is one.
  package var way: [TraceMove] = []
  /// From the launch or an event.
  package var isReached: Bool = false
  /// A router's identifier for it.
  package var routeIdentifier: String?
  package var assumptions: [Assumption] = []

  package init(name: String, type: String?, place: SourcePlace) {
    (self.name, self.type, self.place) = (name, type, place)
  }
}

/// One outcome of a tap, a lifecycle method, a reply or an event.
package struct ModelTransition: Sendable {
  package enum Trigger: Sendable {
    case tap, load, appear, event
    /// A library calls while the screen is in front.
    case callback
    /// It comes whether or not the screen is covered.
    case reply
  }

  /// Nil for an event.
  package var screen: Int?
  /// The method or closure's property that runs, such as `saveTapped`, or an alert button's title.
  package var name: String
  /// The button's title.
  package var title: String?
  package var place: SourcePlace
  package var trigger: Trigger
  package var steps: [ModelStep]
  /// It navigates after a wait, and nothing stops a second tap meanwhile.
  package var isUnguardedAsync: Bool = false
  /// In some state its screen was in front and this did not happen.
  package var dependsOnState: Bool = false
  package var assumptions: [Assumption] = []

  package init(screen: Int?, name: String, place: SourcePlace, trigger: Trigger, steps: [ModelStep]) {
    (self.screen, self.name, self.place, self.trigger, self.steps) = (screen, name, place, trigger, steps)
  }
}

package struct ModelStep: Hashable, Sendable {
  package enum Verb: String, Sendable {
    case push, present, replace, root, select, embed, pop, popTo, popToRoot, dismiss
  }

  package var verb: Verb
  /// What it opens, selects or pops to.
  package var target: Int?
  /// The screen that the call was made on, unless the step would do the same from where the transition is.
  package var source: Int?
  /// For `present`: `pageSheet`, `fullScreen`, or another of the flow format's styles.
  package var style: String?
  /// For `present`: it is made from whatever is on top.
  package var isOnTop: Bool = false
  /// It did not work on the route where it was first seen.
  package var fails: Bool = false
  /// It follows a wait.
  package var isLate: Bool = false
  package var place: SourcePlace

  package init(verb: Verb, target: Int?, source: Int?, place: SourcePlace) {
    (self.verb, self.target, self.source, self.place) = (verb, target, source, place)
  }
}

/// A call or modifier that looks like navigation.
package struct NavigationSite: Sendable {
  package enum Status: String, Sendable { case verified, assumed, unread }

  package var span: Span
  /// The name of the `FrameworkModel` that counts it.
  package var framework: String
  package var status: Status
  /// Why it is not verified, in words that sites with one cause share.
  package var reason: String?
  /// The navigation library without a model that it depends on, if it is not verified.
  package var unmodeledLibrary: String?

  package init(span: Span, framework: String, status: Status, reason: String?) {
    (self.span, self.framework, self.status, self.reason) = (span, framework, status, reason)
  }
}

/// An object of one type holds one of another, directly or through closures and the library's objects.
package struct ModelReference: Hashable, Sendable {
  package var holder: String
  package var held: String
  package var property: String
  package var isWeak: Bool
  package var span: Span

  package init(holder: String, held: String, property: String, isWeak: Bool, span: Span) {
    (self.holder, self.held, self.property, self.isWeak, self.span) = (holder, held, property, isWeak, span)
  }
}
