import AppSource

/// Something that the user, a library or the system can set off.
package struct Trigger {
  package var cause: Cause
  /// The method or property that runs.
  package var name: String
  /// What a trace says: `tap "Buy"`. By default it is made from the title or the name.
  package var words: String?
  package var title: String?
  package var place: SourcePlace
  /// The object that offers it. The screen of which that is a part owns the trigger.
  package var control: ObjectID?
  /// The screen that owns it if its control is not known to be part of any.
  package var owner: ObjectID?
  /// It fires whatever is in front, for as long as its owner is in the window, or always if it has none.
  package var firesWhenCovered: Bool = false
  /// It can be used again at once, so that a second tap may come during a wait. A gesture that leaves a screen cannot.
  package var isRepeatable: Bool = true
  /// It is taken to belong to the screen that was on top when it was set up.
  var isOwnerGuessed: Bool = false
  /// The app's own data layer calls it.
  var isListener: Bool = false
  /// As in `MoveLog`.
  var isCalm: Bool = false
  /// It is on offer only as a listener: if no run enters this method, though idle code of the data layer uses the name.
  package var dormancy: (method: Method, caller: Name)?
  /// It is the first to be left out when work is short.
  package var isFarFromNavigation: Bool = false
  /// False if its code is known to open no screen directly.
  package var mayOpen: Bool = true
  /// Equal for triggers that run the same code, where their identities differ.
  package var likeness: UInt64?
  /// Few users do this, so what only it brings about does less harm.
  package var isRare: Bool = false
  /// The guess on which it fires at all.
  package var assumption: Assumption?
  package var held: [Value] = []
  /// Tells it from others at the same place.
  package var identity: UInt64 = 0
  /// Equal for triggers of different screens that lead to the same ones, so that one can be played for all.
  package var context: UInt64?
  package var condition: Formula = .always
  let body: (Actions) -> Void

  package init(_ cause: Cause, _ name: String, at place: SourcePlace, _ body: @escaping (Actions) -> Void) {
    (self.cause, self.name, self.place, self.body) = (cause, name, place, body)
    identity = place.symbol.number.mixed(with: Name.hash(name.utf8))
  }

  /// It is no control's and no event, so it belongs to whatever is on top when the move that made it ends.
  var isUnclaimed: Bool { owner == nil && cause != .event }

  var action: String {
    if let words { return words }
    if let title { return "tap \"\(title)\"" }
    return cause == .tap ? "tap (\(name))" : "\(name) is called"
  }
}

/// States have hundreds of triggers and change few, so they share them.
final class SharedTrigger {
  let trigger: Trigger

  init(_ trigger: Trigger) { self.trigger = trigger }
}
