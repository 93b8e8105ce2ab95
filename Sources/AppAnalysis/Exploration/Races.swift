import AppSource

/// Lets the user act during a wait whose end navigates: by leaving, by tapping again, or by opening something else.
final class Races {
  /// What another tap does to the screen that waits.
  private enum Interruption {
    case covers, pushes, closes

    init?(from before: Stage, to after: Stage) {
      guard let top = before.top, top != after.top else { return nil }
      self = after.topLevel > before.topLevel ? .covers : after.route.contains(top) ? .pushes : .closes
    }
  }

  private let scheduler: Scheduler
  private let offers: Offers
  private let judge: Judge
  /// For each wait that has been explored, whether a second tap got through.
  private var explored: [UInt64: Bool] = [:]

  private static let otherTapLimit: Int = 8

  init(scheduler: Scheduler, judge: Judge) {
    (self.scheduler, offers, self.judge) = (scheduler, Offers(program: scheduler.program), judge)
  }

  /// True if nothing stops a second tap.
  func explore(_ race: Scheduler.Race, started trigger: Trigger, from visit: Visit) -> Bool {
    let state = race.waiting.state
    guard let top = state.stage.top, state.assumptions.isEmpty else { return false }
    let isOwnWait = race.job.cause != .lifecycle
    let key = race.job.place.symbol.number.mixed(with: Shapes(state).identity(of: top)).mixed(
      with: isOwnWait ? trigger.identity : 0)
    if let known = explored[key] { return known }
    let history = History(after: visit.history, trigger, from: visit.state, to: race.waiting)
    let gestures = race.job.isBrief ? [] : offers.gestures(in: state)
    var hasLeft = false
    if let way = gestures.first(where: { !$0.isRepeatable }) {
      hasLeft = interleave(way, in: race, after: history) { noteLate(&$0, after: $1, left: top) }
    }
    if let change = gestures.first(where: \.isRepeatable) {
      interleave(change, in: race, after: history) { noteMisplaced(&$0, after: $1, left: top) }
    }
    let others = offers.triggers(in: state).filter { $0.cause == .tap }
    var isUnguarded = false
    if isOwnWait, trigger.isRepeatable, let again = others.first(where: { $0.identity == trigger.identity }) {
      interleave(again, in: race, after: history) { outcome, _ in isUnguarded = noteRepeat(&outcome) || isUnguarded }
    }
    var wanted: Set<Interruption> =
      top != visit.state.stage.top ? [.covers] : hasLeft ? [.covers, .pushes] : [.covers, .pushes, .closes]
    for other in others.filter({ $0.identity != trigger.identity && !race.job.isBrief }).prefix(Races.otherTapLimit)
    where !wanted.isEmpty {
      var made: Interruption?
      interleave(other, in: race, after: history) { moved in
        made = made ?? Interruption(from: state.stage, to: moved.stage).flatMap { wanted.contains($0) ? $0 : nil }
        return made != nil && made == Interruption(from: state.stage, to: moved.stage)
      } then: { outcome, known in
        if made != .covers { (outcome.log.incidents, outcome.log.hiddenChanges) = ([], []) }
        made == .closes ? noteLate(&outcome, after: known, left: top) : noteMisplaced(&outcome, after: known, left: top)
      }
      made.map { _ = wanted.remove($0) }
    }
    explored[key] = isUnguarded
    return isUnguarded
  }

  /// Makes the move, then ends the waits. `then` is also given the number of steps before they ended.
  @discardableResult
  private func interleave(
    _ trigger: Trigger, in race: Scheduler.Race, after history: History,
    if isWanted: (AppState) -> Bool = { _ in true },
    then: (inout Outcome, Int) -> Void
  ) -> Bool {
    let before = offers.outcome(before: trigger, in: race.waiting.state)
    var started = scheduler.run(offers.job(firing: trigger), after: before)
    // A brief wait is over long before the other one.
    for outcome in started.indices where !race.job.isBrief {
      for job in started[outcome].state.jobs.indices where started[outcome].state.jobs[job].isBrief {
        started[outcome].state.jobs[job].timing = .soon
      }
    }
    let moves = scheduler.drain(started)
    let usable = moves.filter { $0.ending == nil && isWanted($0.state) }
    guard
      var moved = usable.first(where: { !$0.log.steps.isEmpty })
        ?? usable.max(by: { $0.state.jobs.count < $1.state.jobs.count })
    else { return false }
    let middle = History(after: history, trigger, from: race.waiting.state, to: moved)
    (moved.log.incidents, moved.log.hiddenChanges, moved.log.passedWait) = ([], [], nil)
    var ending = Trigger(.event, "", at: race.job.place) { _ in }
    ending.words = History.waitEnds
    var unused: [Scheduler.Race] = []
    for var outcome in scheduler.settle([moved], races: &unused).prefix(12) {
      let known = moved.log.steps.count
      outcome.log.incidents.removeAll {
        !Races.isAboutTiming(
          $0.kind, afterSecondTap: trigger.identity == history.trigger?.identity, orLeaving: trigger.cause == .gesture)
      }
      if trigger.cause == .gesture || trigger.identity == history.trigger?.identity { outcome.log.hiddenChanges = [] }
      then(&outcome, known)
      for index in outcome.log.incidents.indices {
        outcome.log.incidents[index].preconditions.append(race.job.place.span)
      }
      judge.reviewRace(
        outcome, history: History(after: middle, ending, from: moved.state, to: outcome, skipping: known))
    }
    return true
  }

  /// A second alert that is refused, or a call on a screen that has gone, does no harm.
  private static func isAboutTiming(_ kind: Incident.Kind, afterSecondTap: Bool, orLeaving isLeaving: Bool) -> Bool {
    switch kind {
    case .alreadyShown, .missingTarget, .unhandledShow, .unhandledHide: true
    case .closedTwice, .pushedOverItself, .presentedAgain, .popAtRoot, .nothingPresented, .rootUnderLayer, .ownerFreed:
      false
    default: !afterSecondTap && !isLeaving
    }
  }

  private func noteLate(_ outcome: inout Outcome, after known: Int, left screen: ObjectID) {
    let state = outcome.state
    guard outcome.log.steps.prefix(known).contains(where: { $0.closed.contains(screen) }) else { return }
    if let place = outcome.log.danglingRead {
      return outcome.log.incidents.append(Incident(.lateCrash, at: place, source: state.name(of: screen)))
    }
    for step in outcome.log.steps.dropFirst(known)
    where !step.fails && step.lifecycle == nil && [.push, .present, .pop, .dismiss].contains(step.verb) {
      if let target = step.target, state.stage[target].role == .alert { continue }
      outcome.log.incidents.append(
        Incident(.late, at: step.place, source: state.name(of: screen), detail: step.words(in: state)))
      return
    }
  }

  /// The user has gone on to another screen or tab. The reply then closes that screen, or pushes in that tab.
  private func noteMisplaced(_ outcome: inout Outcome, after known: Int, left screen: ObjectID) {
    let (state, steps) = (outcome.state, outcome.log.steps)
    guard known > 0, steps.count > known, let shown = steps[known].stage.top, shown != screen,
      state.stage[shown].role != .alert, !state.stage[shown].isOpaque
    else { return }
    let isInOtherTab = !steps[known].stage.route.contains(screen)
    let late = steps.dropFirst(known).filter { !$0.fails && $0.lifecycle == nil }
    let misplaced = late.first { step in
      isInOtherTab
        ? step.verb == .push && step.source.map(steps[known].stage.front.contains) == true
        : step.verb == .pop && step.closed.contains(shown) && state.stage.top == screen
    }
    misplaced.map {
      outcome.log.incidents.append(
        Incident(.late, at: $0.place, source: state.name(of: screen), detail: $0.words(in: state)))
    }
  }

  private func noteRepeat(_ outcome: inout Outcome) -> Bool {
    for position in outcome.log.incidents.indices {
      outcome.log.incidents[position].circumstance = .raisesException
      outcome.log.incidents[position].kind = .repeated
    }
    let steps = outcome.log.steps.filter { step in
      let closesScreen =
        step.verb == .dismiss && step.closed.last.map { outcome.state.stage[$0].role == .screen } == true
      return !step.fails && step.lifecycle == nil && (closesScreen || [.push, .present, .pop].contains(step.verb))
    }
    let second = steps.indices.first { index in
      steps[..<index].contains { $0.place == steps[index].place && $0.verb == steps[index].verb }
    }
    guard let step = second.map({ steps[$0] }), step.target.map({ outcome.state.stage[$0].role }) != .alert else {
      return !outcome.log.incidents.isEmpty
    }
    let target = (step.target ?? step.closed.last).map(outcome.state.name) ?? ""
    outcome.log.incidents.append(
      Incident(.repeated, at: step.place, target: target, detail: step.words(in: outcome.state)))
    return true
  }
}
