import AppSource

/// Makes every move in every state that is new, from the launch on.
final class Explorer {
  let scheduler: Scheduler
  let frontier: Frontier
  let judge: Judge
  let recorder: ModelRecorder
  let offers: Offers
  private let races: Races
  let repeats: Repeats = Repeats()
  let shared: SharedMoves
  /// The moves of costly visits that wait until no screen does.
  private var postponed: ArraySlice<(visit: Visit, trigger: Trigger)> = []

  /// A state in which the app has started.
  private(set) var launched: AppState?
  /// Whatever is started gets its first visit, so that a limit leaves no screen or method out whole.
  private var isStartWaiting: Bool = false

  init(_ program: Program, coverage: Coverage) {
    let size = program.relevance.methods.reduce(0) { $0 + Int($1.function.mentions.size) }
    scheduler = Scheduler(
      program: program, coverage: coverage,
      budget: Budget(sourceSize: size, isExtension: program.index.product.isExtension))
    offers = Offers(program: program)
    frontier = Frontier(coverage: coverage, offers: offers)
    judge = Judge(scheduler: scheduler)
    recorder = ModelRecorder(program: program)
    races = Races(scheduler: scheduler, judge: judge)
    shared = SharedMoves(recorder: recorder)
  }

  func launch() {
    var trigger = Trigger(.launch, "launch", at: SourcePlace.nowhere) { app in
      _ = app.run.program.models.contains { $0.launch(app) }
      app.run.state.needsCollection = true
    }
    trigger.words = "launch"
    // Most launches have no link, prompt or migration, but some of what depends on data leads to the main screen.
    trigger.isCalm = true
    var states = start(trigger, in: AppState())
    if scheduler.budget.isSpent {
      trigger.isCalm = false
      states += start(trigger, in: AppState())
    }
    scheduler.budget.startCounting()
    launched = states.max {
      $0.stage.everything.count - 2 * $0.stage.layers.count < $1.stage.everything.count - 2 * $1.stage.layers.count
    }
  }

  /// Makes a move that no visit offers, and gives the states that it leads to.
  @discardableResult
  func start(_ trigger: Trigger, in state: AppState, salt: UInt64 = 0, callsEveryClosure: Bool = false) -> [AppState] {
    var job = offers.job(firing: trigger)
    job.callsEveryClosure = callsEveryClosure
    isStartWaiting = true
    let origin = Visit(state, history: History(after: nil, nil, move: state.move, lines: []))
    return play(trigger, job: job, from: origin, salt: salt)
  }

  /// Makes the moves of the visits that wait, but not of those that they lead to.
  func exploreOneLevel() {
    for visit in frontier.takeWaiting() {
      if scheduler.budget.isAtCeiling, !isStartWaiting { frontier.giveUp(on: visit) } else { expand(visit) }
      visit.isExpanded = true
    }
    while let (visit, trigger) = postponed.popFirst() { giveUp(trigger, in: visit) }
    for visit in frontier.takeWaiting(admitting: false) { visit.isCut = true }
  }

  func explore(progress: (Int) -> Void = { _ in }) {
    exploreVisits(progress: progress)
    while let (visit, trigger) = postponed.popFirst() {

      guard !scheduler.budget.isPastShare(of: 4), !scheduler.budget.isAtCeiling,
        repeats.plays(like: trigger) < 2 || !scheduler.budget.isPastAllowance
      else {
        giveUp(trigger, in: visit)
        continue
      }
      play(trigger, from: visit)
      exploreVisits(progress: progress)
    }
  }

  private func giveUp(_ trigger: Trigger, in visit: Visit) {
    visit.hasUntriedMoves = true
    let message = "\(trigger.name) was not tried on every screen: the limit on work for it was reached"
    scheduler.coverage.note(Assumption(.limit, .misses, at: trigger.place.span, message))
  }

  private func exploreVisits(progress: (Int) -> Void) {
    while let (visit, isNew) = frontier.next(onlyNewScreens: scheduler.budget.isPastAllowance) {
      guard !scheduler.budget.isAtCeiling || isStartWaiting else {
        frontier.giveUp(on: visit)
        continue
      }
      progress(frontier.explored.count)
      if isNew {
        expand(visit)
      } else {
        leave(visit)
      }
      visit.isExpanded = true
    }
  }

  private func expand(_ visit: Visit) {
    isStartWaiting = false
    let situation = Shapes(visit.state).situation
    scheduler.budget.beginVisit()
    var moves = Absorption(explorer: self, visit: visit).absorb { trigger in
      let isSure = visit.state.assumptions.isEmpty || trigger.owner.map(visit.state.stage.front.contains) == true
      return trigger.identity == visit.history.trigger?.identity && visit.followsEvent
        || isSure && repeats.isNew(trigger, in: situation)
    }
    recorder.note(visit.state, history: visit.history)
    recorder.noteExplored(visit.state)
    let settled = inherit(in: visit)
    moves.removeAll { settled.contains($0.identity) }
    let gestures = offers.gestures(in: visit.state)
    func playAll() {
      for trigger in moves
        + gestures.filter({ !$0.isRepeatable && !($0.isRare && scheduler.budget.isPastShare(of: 2)) })
      where !shared.copy(trigger, to: visit) {
        guard !scheduler.budget.isVisitSpent || repeats.isPromising(trigger) else {
          postponed.append((visit, trigger))

          continue
        }
        shared.keep(trigger, from: visit) { play(trigger, from: visit) }
      }
    }
    if settled.isEmpty {
      recorder.transitions.counting(in: visit.state, triesEvents: moves.contains { $0.cause == .event }, playAll)
    } else {
      playAll()
    }
    let ways = visit.edges.filter { $0.trigger.cause == .gesture && !$0.closed.isEmpty }.map(\.trigger.name)
    recorder.screens.noteGestures(ways, in: visit.state)
    // A change of tab is tried once, and wherever it may be the only way out.
    let mayBeTrapped = ways.isEmpty && visit.state.stage.top.map { visit.state.stage.isPushed($0) } == true
    for change in gestures where change.isRepeatable {
      var named = change
      named.identity = Name.hash(change.name.utf8).mixed(
        with: visit.state.stage.root.map(Shapes(visit.state).identity) ?? 0)
      let isCollapsed = visit.state.stage.front.contains { visit.state.stage[$0].isCollapsed }
      if repeats.isNew(named, in: UInt64(visit.state.assumptions.count * 2 + (isCollapsed ? 1 : 0))) || mayBeTrapped {
        play(change, from: visit)
      }
    }
  }

  /// Takes over the moves that go as in a like visit, and gives their triggers.
  ///
  /// What opens a screen does so whatever lies under it, and what reads nothing that differs does the same again.
  private func inherit(in visit: Visit) -> Set<UInt64> {
    guard let like = visit.differsUnderFrom ?? visit.variantOf else { return [] }
    let changed = visit.variantOf == nil ? [] : Frontier.differences(of: visit, from: like).map(\.name)
    let again = like.edges.filter { edge in
      guard visit.variantOf != nil else { return !edge.closed.isEmpty || edge.hasFault || edge.touchesUnder }
      return changed.isEmpty || edge.trigger.cause == .event
        || changed.contains { like.readers[$0]?.contains(edge.trigger.identity) == true }
    }
    let replayed = Set(again.map(\.trigger.identity))
    visit.edges = like.edges.filter { !replayed.contains($0.trigger.identity) && $0.trigger.cause != .gesture }
    visit.navigating = like.navigating.subtracting(replayed)
    return Set(visit.edges.map(\.trigger.identity))
  }

  /// Tries only the ways out, since what they leave behind depends on more than the screens in front.
  private func leave(_ visit: Visit) {
    for gesture in offers.gestures(in: visit.state) where !gesture.isRepeatable && !gesture.isRare {
      play(gesture, from: visit)
    }
    guard visit.edges.isEmpty else { return }
    let closing = visit.explored.edges.filter { $0.trigger.cause == .tap && !$0.closed.isEmpty }.map(\.trigger.identity)
    for trigger in offers.triggers(in: visit.state).filter({ closing.contains($0.identity) }).prefix(2) {
      play(trigger, from: visit)
    }
  }

  func play(_ trigger: Trigger, from visit: Visit) {
    guard trigger.cause == .gesture || !repeats.isTooCostly(trigger) else {
      return giveUp(trigger, in: visit)
    }
    let spent = scheduler.budget.spent
    defer {
      repeats.notePlay(of: trigger)
      repeats.charge(
        trigger, work: scheduler.budget.spent - spent, navigates: visit.navigating.contains(trigger.identity))
    }
    _ = play(trigger, job: offers.job(firing: trigger), from: visit, salt: 0)
  }

  private func play(_ trigger: Trigger, job: Job, from visit: Visit, salt: UInt64) -> [AppState] {
    var found: [Scheduler.Race] = []
    // An app may show its first screens only once its data has loaded.
    let mayStart =
      frontier.explored.count < 4 && visit.history.move < 2 && trigger.isListener && !scheduler.budget.isPastAllowance
    scheduler.budget.renew(isStart: mayStart || launched == nil && trigger.cause == .launch)
    let first = scheduler.run(job, after: offers.outcome(before: trigger, in: visit.state))
    let outcomes = scheduler.settle(first, races: &found, repeats: repeats)
    var isUnguarded = false
    for race in found.prefix(8) {
      scheduler.budget.renew()
      isUnguarded = races.explore(race, started: trigger, from: visit) || isUnguarded
    }
    for outcome in outcomes {
      visit.observe(outcome, by: trigger, stateNames: scheduler.program.stateNames)
      scheduler.coverage.execution.recordState(after: trigger, outcome)
      let isQuiet =
        !outcome.log.changesSomething && outcome.log.writes.isEmpty
        && outcome.state.triggers.count <= visit.state.triggers.count
      if isQuiet, trigger.cause != .launch, !trigger.isListener,
        outcome.state.stage.everything == visit.state.stage.everything,
        !outcome.log.hasReleased, outcome.log.holds == 0
      {
        continue
      }
      let history = History(after: visit.history, trigger, from: visit.state, to: outcome)
      var outcome = outcome
      judge.review(&outcome, history: history)
      recorder.record(trigger, from: visit.state, to: outcome, history: history, isUnguarded: isUnguarded)
      add(outcome, by: trigger, from: visit, history: history, salt: salt)
    }
    return outcomes.filter { $0.ending == nil }.map(\.state)
  }

  private func add(_ outcome: Outcome, by trigger: Trigger, from visit: Visit, history: History, salt: UInt64) {
    let next = outcome.known ?? (outcome.ending == nil ? Visit(outcome.state, history: history) : nil)
    let (before, after) = (Shapes(visit.state), Shapes(outcome.state))
    let route = outcome.state.stage.route
    // A screen that the move opens again at once has not been left.
    let reopened = route.filter {
      !visit.state.stage.route.contains($0) && outcome.log.reopens($0, in: outcome.state.stage)
    }.map(after.identity)
    let closed = visit.state.stage.route.filter { !route.contains($0) }.map(before.identity).filter {
      !reopened.contains($0)
    }
    let hasFault = outcome.ending != nil || outcome.log.steps.contains(where: \.fails)
    let opens = outcome.log.steps.contains { !$0.fails && ($0.verb == .push || $0.verb == .present) }
    visit.edges.append(
      Visit.Edge(
        target: next, trigger: trigger, closed: closed, hasFault: hasFault, opens: opens, writes: outcome.log.writes,
        touchesUnder: outcome.log.steps.contains { $0.source.map(visit.state.stage.front.contains) == false }))
    if !outcome.log.steps.isEmpty { visit.navigating.insert(trigger.identity) }
    guard let next, outcome.known == nil else { return }
    outcome.log.opening.map { repeats.note(next, opening: $0) }
    if outcome.log.holds != 0,
      let screen = visit.state.stage.route.last(where: { visit.state.stage[$0].role != .alert })
    {
      next.state.stage[screen].holds = outcome.log.holds.mixed(with: before.identity(of: screen))
    }
    // Leaving the screen is tried for each statement that makes its coordinator.
    if let coordinator = outcome.log.addedCoordinator, let top = next.state.stage.top,
      next.state.stage[top].openedInMove == next.state.move
    {
      next.state.stage[top].holds = coordinator.number
    }
    next.followsEvent =
      trigger.cause == .event && !visit.followsEvent && outcome.log.steps.contains { $0.target != nil && !$0.fails }
    next.salt = outcome.log.steps.isEmpty ? salt : 0
    frontier.add(next)
  }
}

extension MoveLog {
  fileprivate func reopens(_ screen: ObjectID, in stage: Stage) -> Bool {
    steps.contains { $0.cause == .lifecycle && $0.target.map(stage.ancestors(of: screen).contains) == true }
  }
}
