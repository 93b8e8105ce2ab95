import AppSource

/// The whole app between two jobs. It is a value, so that every move can start from the same one.
package struct AppState {
  package internal(set) var heap: Heap = Heap()
  package internal(set) var stage: Stage = Stage()
  var decisions: Decisions = Decisions()
  /// The objects that stand for unknown values, by their keys.
  var standIns: NumberMap<ObjectID> = NumberMap()
  /// The objects that hold the static properties of each type, and the global variables.
  var statics: NumberMap<ObjectID> = NumberMap()
  /// What lives as long as the app.
  var roots: [ObjectID] = []
  /// What a library or code that was not followed has been given.
  var escaped: [Value] = []
  var triggers: [SharedTrigger] = []
  var jobs: [Job] = []
  /// Work that is held back for good, so that what the user does meanwhile can be explored.
  var heldBack: [Job] = []
  /// Counts the moves since the launch.
  package internal(set) var move: Int = 0
  /// The latest tests that were decided long ago, and have been taken afresh.
  var renewed: [(earlier: Formula.Test, subject: UInt64, span: Span)] = []
  /// The guesses that this state rests on.
  var assumptions: [Assumption] = []
  /// The stage has changed, and the screens have not been told yet.
  var needsLayout: Bool = false
  /// State has changed that a declarative framework navigates by.
  var needsUpdate: Bool = false
  var changes: [StateChange] = []
  /// A reference was dropped, so something may have to be freed.
  var needsCollection: Bool = false

  /// The subject of the test whether the device is an iPad.
  package static let iPadTrait: Name = "pad"

  var isOnIPad: Bool {
    let test = Formula.Test(subject: Self.iPadTrait.number, alternative: Value.truth(true).key, domain: 0)
    return decisions.truth(of: Formula(test)) == true
  }

  package var pending: [Job] { jobs }
  package var isGuessed: Bool { !assumptions.isEmpty }
  /// A long wait is under way.
  package var isWaiting: Bool { jobs.contains { $0.timing == .afterWait } }

  /// Some job runs before the user can act again.
  package var hasPendingWork: Bool { jobs.contains { $0.timing <= .soon } }

  package func name(of id: ObjectID) -> String {
    let node = stage[id]
    if let name = node.name { return name }
    let type = node.type ?? heap[id].type
    guard node.role == .stack, let root = node.children.first else { return type.qualifiedName }
    return "\(type.name)(\(name(of: root)))"
  }

  /// The value with what has been decided since it was stored.
  package func decided(_ value: Value) -> Value {
    var value = value
    while case .choice(let choice) = value, let truth = decisions.truth(of: choice.condition) {
      value = truth ? choice.then : choice.otherwise
    }
    if case .bool(let formula) = value, let truth = decisions.truth(of: formula) { return .truth(truth) }
    return value
  }

  /// True if a library model keeps in `root` what the system retains, such as timers and observers.
  func isSystemRegistry(_ root: ObjectID) -> Bool {
    heap[root].fields.contains { $0.strength == .strong && $0.value.list != nil && $0.name.text.hasPrefix("$") }
  }

  /// The object, the one that it is part of, and so on up to a screen.
  package func holders(of id: ObjectID) -> [ObjectID] {
    Array(sequence(first: id) { stage.isScreen($0) ? nil : heap[$0].holder }.prefix(24))
  }

  package func screen(holding id: ObjectID) -> ObjectID? {
    holders(of: id).last.flatMap { stage.isScreen($0) ? $0 : nil }
  }
}
