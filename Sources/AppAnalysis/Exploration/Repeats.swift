/// Spares the explorer work whose result it has already seen.
final class Repeats {
  private struct Cost {
    var runs: Int = 0
    var work: Int = 0
    var hasNavigated: Bool = false
  }

  private static let underLimit: Int = 2
  private static let eventLimit: Int = 6
  /// What all plays of the code at one place may cost together, once there have been two.
  private static let placeAllowance: Int = 60_000

  private var openings: [UInt64: [(under: UInt64, visit: Visit)]] = [:]
  private var costs: [UInt64: Cost] = [:]
  private var situations: Set<UInt64> = []
  private var playCounts: [UInt64: Int] = [:]
  private var eventCounts: [UInt64: Int] = [:]

  /// Called before a new screen loads. True if the same call has opened a like screen before, in a like place.
  func isKnownOpening(_ outcome: inout Outcome) -> Bool {
    let (state, log) = (outcome.state, outcome.log)
    guard log.opening == nil, log.hiddenChanges.isEmpty, let step = log.steps.last, let target = step.target,
      let top = state.stage.top,
      state.stage[top].role == .screen, state.stage[top].type == nil, !state.stage[top].isLoaded,
      state.stage.ancestors(of: top).contains(target),
      state.jobs.allSatisfy({ $0.lifecycle != nil }),
      log.steps.allSatisfy({ $0.closed.allSatisfy { state.stage[$0].role == .alert } })
    else { return false }
    let shapes = Shapes(state)
    let guess = state.assumptions.first.map { Unopened.context(of: $0).map { UInt64($0.rawValue + 2) } ?? 1 } ?? 0
    // A coordinator that is made by another statement may be retained in another way.
    let caller =
      step.caller.flatMap { state.stage.isScreen($0) ? nil : state.heap[$0] }
      .map { UInt64($0.type.number).mixed(with: $0.origin.move == state.move ? $0.origin.place.symbol.number : 0) } ?? 0
    let key = shapes.front.mixed(with: step.place.symbol.number).mixed(with: caller).mixed(with: guess).mixed(
      with: log.cause == .event ? 1 : 0)
    let earlier = openings[key] ?? []
    let same = earlier.first { $0.under == shapes.under } ?? (earlier.count < Repeats.underLimit ? nil : earlier.first)
    guard let visit = same?.visit else {
      outcome.log.opening = (key, shapes.under)
      return false
    }
    outcome.known = visit
    return true
  }

  func note(_ visit: Visit, opening: (key: UInt64, under: UInt64)) {
    guard openings[opening.key]?.contains(where: { $0.under == opening.under }) != true else { return }
    openings[opening.key, default: []].append((opening.under, visit))
  }

  /// An event is tried once in each kind of situation, and a change of tab once.
  func isNew(_ trigger: Trigger, in situation: UInt64) -> Bool {
    guard eventCounts[trigger.identity, default: 0] < Repeats.eventLimit || trigger.cause != .event,
      situations.insert(trigger.identity.mixed(with: situation)).inserted
    else { return false }
    eventCounts[trigger.identity, default: 0] += 1
    return true
  }

  func isFirst(atPlaceOf trigger: Trigger) -> Bool { situations.insert(trigger.place.symbol.number).inserted }

  func notePlay(of trigger: Trigger) { playCounts[trigger.likeness ?? trigger.identity, default: 0] += 1 }

  func plays(like trigger: Trigger) -> Int { playCounts[trigger.likeness ?? trigger.identity] ?? 0 }

  /// It is worth its turn even where work is short.
  func isPromising(_ trigger: Trigger) -> Bool {
    trigger.cause == .gesture || trigger.cause == .tap && trigger.mayOpen && plays(like: trigger) == 0
  }

  func isTooCostly(_ trigger: Trigger) -> Bool {
    guard let cost = costs[key(of: trigger)], cost.runs > 1, cost.work / cost.runs > 5_000 else { return false }
    return cost.work > Repeats.placeAllowance / (cost.hasNavigated || trigger.cause == .tap ? 1 : 3)
  }

  /// Many buttons may share one action method, and each does something else.
  private func key(of trigger: Trigger) -> UInt64 {
    trigger.cause == .tap ? trigger.identity : trigger.place.symbol.number
  }

  func charge(_ trigger: Trigger, work: Int, navigates: Bool) {
    let known = costs[key(of: trigger)] ?? Cost()
    costs[key(of: trigger)] = Cost(
      runs: known.runs + 1, work: known.work + work, hasNavigated: known.hasNavigated || navigates)
  }
}
