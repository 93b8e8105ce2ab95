import AppSource

/// What the runs of an analysis have executed, for the checks that follow the exploration.
final class ExecutionRecord {
  /// A push, presentation or other change of the hierarchy, in one calling context.
  struct Transition {
    var location: SourcePlace
    /// The name of the screen that it opens, or empty.
    var target: String
  }

  /// By the symbol of the call.
  private(set) var transitions: [Symbol: [Transition]] = [:]
  /// The references that were followed while nothing else owned their target.
  var soleOwners: Set<StrongReference> = []
  /// By object index, the last object that was found to own it.
  var lastOwners: NumberMap<ObjectID> = NumberMap()
  /// States for the check of weak references. The explorer itself keeps one state of each shape.
  private(set) var states: [AppState] = []
  private var stateKeys: Set<UInt64> = []
  private var executed: NumberMap<Bool> = NumberMap()
  private var skipped: NumberMap<Bool> = NumberMap()
  private var unmodeled: NumberMap<Bool> = NumberMap()
  private var knownTransitions: NumberMap<Bool> = NumberMap()

  func recordExecution(of location: SourcePlace) { executed[location.symbol.number] = true }

  func recordSkippedCall(at location: SourcePlace) { skipped[location.symbol.number] = true }

  func recordUnmodeledCall(at location: SourcePlace) { unmodeled[location.symbol.number] = true }

  /// True if the call at `location` has gone to a library function without a model.
  func isUnmodeledCall(_ location: SourcePlace) -> Bool { unmodeled[location.symbol.number] != nil }

  func recordTransition(at location: SourcePlace, to target: String) {
    let key = location.symbol.number.mixed(with: UInt64(truncatingIfNeeded: location.context.index))
      .mixed(with: Name.hash(target.utf8))
    guard knownTransitions[key] == nil else { return }
    knownTransitions[key] = true
    transitions[location.symbol, default: []].append(Transition(location: location, target: target))
  }

  /// Keeps one state for each trigger and sequence of transitions.
  func recordState(after trigger: Trigger, _ outcome: Outcome) {
    guard outcome.ending == nil, !outcome.log.steps.isEmpty || outcome.log.holds != 0 || !outcome.log.writes.isEmpty
    else { return }
    let key = outcome.log.steps.reduce(trigger.place.symbol.number.mixed(with: outcome.log.holds)) { key, step in
      key.mixed(with: step.place.symbol.number).mixed(with: UInt64(truncatingIfNeeded: step.place.context.index))
    }
    if stateKeys.insert(key).inserted { states.append(outcome.state) }
  }

  /// Keeps a state in which a screen has just left while asynchronous work is pending.
  func recordPendingWork(after outcome: Outcome) {
    guard !outcome.log.departed.isEmpty, !outcome.state.jobs.isEmpty, !outcome.state.needsLayout,
      outcome.state.jobs.allSatisfy({ $0.timing >= .soon })
    else { return }
    let types = outcome.log.departed.map { UInt64(outcome.state.heap[$0].type.number) }
    let key = (types + outcome.state.jobs.map(\.place.symbol.number)).reduce(UInt64(0)) { $0.mixed(with: $1) }
    if stateKeys.insert(key).inserted { states.append(outcome.state) }
  }

  /// True if the call or assignment at `location` has run, and its callee was never skipped.
  func isFullyExecuted(_ location: SourcePlace) -> Bool {
    executed[location.symbol.number] != nil && skipped[location.symbol.number] == nil
  }
}
