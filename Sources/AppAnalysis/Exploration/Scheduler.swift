import AppSource

/// One way in which a move can go.
struct Outcome {
  var state: AppState
  var log: MoveLog = MoveLog()
  var ending: Evaluation.Ending?
  /// It stops where a screen opens as it has before, and this is the visit that followed then.
  var known: Visit?
}

/// Plays a move: its own job, the lifecycle and animations that follow, and the replies that it waits for.
struct Scheduler {
  /// A moment at which a long wait is under way whose end will navigate.
  struct Race {
    var waiting: Outcome
    var job: Job
  }

  let program: Program
  let coverage: Coverage
  let budget: Budget

  /// Up to this many runs of a job try every combination of answers. Further ones try each new answer once.
  private static let thoroughRuns: Int = 16
  private static let runLimit: Int = 200
  private static let outcomeLimit: Int = 160
  private static let jobLimit: Int = 800
  private static let turnLimit: Int = 5

  /// Every outcome of one job.
  func run(_ job: Job, after before: Outcome, script: [Bool] = [], mode: Evaluation.Mode = .normal) -> [Outcome] {
    var (scripts, tried, outcomes): ([[Bool]], Set<UInt64>, [Outcome]) = ([script], [], [])
    var log = before.log
    log.jobCount += 1
    log.hasWaited = log.hasWaited || job.timing >= .later && !job.isBrief
    var position = 0
    while position < scripts.count {
      guard position < Scheduler.runLimit, position < 1 || !budget.isExhausted else {
        noteLimit(at: job.place, "some combinations of branches were not tried")
        break
      }
      let run = Evaluation(
        job, in: before.state, log: log, script: scripts[position], mode: mode, program: program, coverage: coverage)
      let progress = coverage.progress
      run.perform()
      budget.earn(for: coverage.progress - progress)
      budget.spend(run.stack.steps)
      budget.spendOnDescriptions(run.describingSteps)
      let made = run.choices.made
      for index in made.indices.dropFirst(run.choices.script.count) {
        let other = !made[index].answer
        let isNew =
          tried.insert(made[index].key.mixed(with: other ? 1 : 0)).inserted || scripts.count < Scheduler.thoroughRuns
        guard budget.isFirstChoice(at: made[index].site.mixed(with: other ? 1 : 0)) || isNew && !budget.isSpent else {
          noteLimit(at: job.place, "some combinations of branches were not tried")
          continue
        }
        scripts.append(made[run.choices.fixed..<index].map(\.answer) + [other])
      }
      if run.ending != .impossible {
        outcomes.append(Outcome(state: run.state, log: run.log, ending: run.ending == .suspended ? nil : run.ending))
      }
      position += 1
    }
    return outcomes
  }

  /// Runs all that happens before the user can act again.
  func drain(_ outcomes: [Outcome], repeats: Repeats? = nil) -> [Outcome] {
    var (work, done): ([Outcome], [Outcome]) = (outcomes.reversed(), [])
    var seen: Set<UInt64> = []
    while var outcome = work.popLast() {
      if budget.isForfeit, !done.isEmpty {
        outcome.log.steps.last.map { noteLimit(at: $0.place, "some outcomes of one move were not explored") }
        continue
      }
      if budget.isExhausted, done.count > 2, outcome.state.stage.top.map({ outcome.state.stage[$0].isLoaded }) != false
      {
        continue
      }
      coverage.execution.recordPendingWork(after: outcome)
      let isKnown = outcome.ending == nil && outcome.state.needsLayout && repeats?.isKnownOpening(&outcome) == true
      guard outcome.ending == nil, !isKnown, let job = nextJob(in: &outcome) else {
        done.append(claimingTriggers(outcome))
        continue
      }
      var results = run(job, after: outcome)
      if results.count > 1 { results = results.filter { seen.insert(signature(of: $0, since: outcome)).inserted } }
      if results.count > 1, work.count + done.count > Scheduler.outcomeLimit {
        noteLimit(at: job.place, "some outcomes of one move were not explored")
        results = Array(results.suffix(1))
      }
      work += results.reversed()
    }
    return done
  }

  /// Also lets every wait end, the earliest first.
  func settle(_ outcomes: [Outcome], races: inout [Race], repeats: Repeats? = nil) -> [Outcome] {
    var (work, done): ([Outcome], [Outcome]) = (drain(outcomes, repeats: repeats).reversed(), [])
    var stopped: Set<UInt64> = []
    while var outcome = work.popLast() {
      if let passed = outcome.log.passedWait, outcome.log.steps.count > passed.stepCount,
        stopped.insert(passed.job.place.symbol.number).inserted
      {
        work += stop(at: passed, in: outcome)
      }
      outcome.log.passedWait = nil
      if budget.isSpent, !done.isEmpty, let job = outcome.state.jobs.first {
        noteLimit(at: job.place, "some outcomes of one move were not explored")
        outcome = withoutWaits(outcome)
      }
      let waiting = outcome
      guard outcome.ending == nil, outcome.known == nil, let job = takeWait(from: &outcome) else {
        done.append(outcome)
        continue
      }
      var results = drain(run(job, after: outcome), repeats: repeats)
      let navigating = results.indices.filter { results[$0].log.steps.count > outcome.log.steps.count }
      for index in navigating where !job.isBrief {
        results[index].log.navigatingReplies += 1
        // Only the first failure of several requests is explored, since each further one would double the outcomes.
        guard let top = results[index].state.stage.top, results[index].state.stage[top].role == .alert,
          top != outcome.state.stage.top
        else { continue }
        let others = Array(results[index].state.jobs.prefix(outcome.state.jobs.count))
        results[index].state.jobs.removeFirst(others.count)
        results[index] = others.reduce(results[index]) { holdingBack($1, in: $0) }
      }
      if !navigating.isEmpty, job.timing == .afterWait { races.append(Race(waiting: waiting, job: job)) }
      if !job.isBrief, !results.isEmpty, results.allSatisfy({ $0.state.stage.top != outcome.state.stage.top }) {
        results.append(holdingBack(job, in: outcome))
      }
      if results.count > 1, work.count + done.count > Scheduler.outcomeLimit / 2 || budget.isSpent {
        noteLimit(at: job.place, "some outcomes of one move were not explored")
        done += results.dropLast().map(withoutWaits)
        results = Array(results.suffix(1))
      }
      work += results.reversed()
    }
    return done
  }

  /// A whole move on the side, of which no visit is made.
  func play(_ trigger: Trigger, in state: AppState) -> [Outcome] {
    let offers = Offers(program: program)
    var races: [Race] = []
    return settle(run(offers.job(firing: trigger), after: offers.outcome(before: trigger, in: state)), races: &races)
  }

  /// The state after the job and all that it starts, if none of that navigates.
  func probe(_ job: Job, in state: AppState) -> Outcome? {
    var outcome = Outcome(state: state)
    var next: Job? = job
    while let job = next {
      guard let result = run(job, after: outcome, mode: .probe).first, result.ending == nil, result.log.steps.isEmpty
      else { return nil }
      outcome = result
      outcome.state.needsCollection = false
      if budget.isOverdrawn, outcome.state.jobs.contains(where: { $0.timing != .now }) {
        outcome.state.jobs.removeAll { $0.timing != .now }
        if !outcome.state.changes.isEmpty { outcome.state.needsUpdate = true }
      }
      next = nextJob(in: &outcome) ?? takeWait(from: &outcome)
    }
    return claimingTriggers(outcome)
  }

  private func nextJob(in outcome: inout Outcome) -> Job? {
    guard outcome.log.jobCount < Scheduler.jobLimit, !budget.isRunaway || outcome.state.needsLayout else {
      outcome.state.jobs.first.map { noteLimit(at: $0.place, "work that keeps starting more work was stopped") }
      (outcome.state.jobs, outcome.state.needsLayout, outcome.state.needsUpdate) = ([], false, false)
      return nil
    }
    if budget.isSpent, let dropped = outcome.state.jobs.first(where: isFarFromNavigation) {
      noteLimit(at: dropped.place, "work that keeps starting more work was stopped")
      outcome.state.jobs.removeAll(where: isFarFromNavigation)
      if !outcome.state.changes.isEmpty { outcome.state.needsUpdate = true }
    }
    while true {
      if let job = take(.now, from: &outcome.state) { return job }
      if outcome.state.needsUpdate {
        outcome.state.needsUpdate = false
        return updateJob(after: outcome)
      }
      if outcome.state.needsLayout {
        Layout.schedule(in: &outcome.state)
        continue
      }
      if let job = take(.afterAnimation, from: &outcome.state) ?? takeSoon(from: &outcome) { return job }
      guard outcome.state.needsCollection else { return nil }
      budget.spend(outcome.state.heap.count / 4)
      Collector(program: program).collect(in: &outcome)
    }
  }

  private func isFarFromNavigation(_ job: Job) -> Bool {
    guard job.timing >= .soon else { return false }
    guard let closure = job.held.first?.closure else {
      return budget.isExhausted && job.suspension == nil && job.handle == nil
    }
    let closures = [closure] + closure.captures.compactMap(\.value.closure)
    return closures.allSatisfy {
      program.relevance.distances(of: $0.methods[0]).toSite ?? .max
        > (budget.isExhausted ? 0 : budget.isOverdrawn ? 1 : 4)
    }
  }

  private func updateJob(after outcome: Outcome) -> Job {
    let place = outcome.log.steps.last?.place ?? SourcePlace.nowhere
    var job = Job(.now, at: place) { app in
      for model in program.models { model.update(app) }
    }
    job.cause = outcome.log.cause
    return job
  }

  private func take(_ timing: Job.Timing, from state: inout AppState) -> Job? {
    state.jobs.firstIndex { $0.timing == timing }.map { state.jobs.remove(at: $0) }
  }

  /// A closure that posts itself again, as an observer that sets its own property does, gets a few turns.
  private func takeSoon(from outcome: inout Outcome) -> Job? {
    while let job = take(.soon, from: &outcome.state) {
      guard let closure = job.held.first?.closure else { return job }
      let inner = closure.captures.compactMap(\.value.closure).first ?? closure
      let turn = Symbol(closure.function.place.symbol.number.mixed(with: inner.function.place.symbol.number))
      guard outcome.log.waits.count(where: { $0 == turn }) < Scheduler.turnLimit else {
        noteLimit(at: job.place, "work that keeps starting more work was stopped")
        continue
      }
      outcome.log.waits.append(turn)
      return job
    }
    return nil
  }

  /// Work that starts itself again, as polling does, ends after its second turn.
  private func takeWait(from outcome: inout Outcome) -> Job? {
    while let job = take(.later, from: &outcome.state) ?? take(.afterWait, from: &outcome.state) {
      let symbol =
        job.held.first?.closure?.captures.compactMap(\.value.closure).first?.function.place.symbol ?? job.place.symbol
      let turns = outcome.log.waits.count { $0 == symbol || $0 == job.place.symbol }
      guard outcome.log.waits.count(where: { $0 == symbol }) < 2, turns < 8 else { continue }
      outcome.log.waits += symbol == job.place.symbol ? [symbol] : [symbol, job.place.symbol]
      return job
    }
    return nil
  }

  private func stop(at passed: MoveLog.PassedWait, in outcome: Outcome) -> [Outcome] {
    var before = Outcome(state: passed.state)
    (before.log.steps, before.log.cause) = (Array(outcome.log.steps.prefix(passed.stepsBeforeJob)), outcome.log.cause)
    (before.log.jobCount, before.log.isCalm) = (passed.jobCount - 1, outcome.log.isCalm)
    let stopped = run(passed.job, after: before, script: passed.choices, mode: .stopping(atWait: passed.wait))
    return drain(stopped.filter { $0.state.jobs.contains { $0.suspension != nil } }.prefix(1).map(\.self))
  }

  private func holdingBack(_ job: Job, in outcome: Outcome) -> Outcome {
    var held = outcome
    held.state.heldBack.append(job)
    for screen in held.state.stage.route + held.state.stage.front { held.state.stage[screen].isWaiting = true }
    return held
  }

  private func withoutWaits(_ outcome: Outcome) -> Outcome {
    var rest = outcome
    rest.state.jobs = []
    return outcome.state.jobs.reduce(rest) { holdingBack($1, in: $0) }
  }

  private func claimingTriggers(_ outcome: Outcome) -> Outcome {
    var outcome = outcome
    guard let top = outcome.state.stage.top else { return outcome }
    for position in outcome.state.triggers.indices where outcome.state.triggers[position].trigger.isUnclaimed {
      var trigger = outcome.state.triggers[position].trigger
      (trigger.owner, trigger.isOwnerGuessed) = (top, true)
      outcome.state.triggers[position] = SharedTrigger(trigger)
    }
    return outcome
  }

  /// Equal for outcomes of one job that have done the same.
  private func signature(of outcome: Outcome, since before: Outcome) -> UInt64 {
    var hash = UInt64(outcome.log.jobCount).mixed(with: UInt64(outcome.log.incidents.count))
    for step in outcome.log.steps { hash = hash.mixed(with: step.place.symbol.number) }
    for step in outcome.log.steps {
      hash = hash.mixed(with: step.target.map { Shapes(outcome.state).shape(of: $0) } ?? 0)
    }
    for screen in outcome.state.stage.everything { hash = hash.mixed(with: Shapes(outcome.state).shape(of: screen)) }
    for job in outcome.state.jobs where outcome.state.decisions.truth(of: job.condition) != false {
      hash = hash.mixed(with: job.place.symbol.number)
    }
    hash = hash.mixed(with: outcome.state.isOnIPad ? 1 : 0)
    return hash.mixed(with: UInt64(outcome.state.assumptions.count)).mixed(with: outcome.ending == nil ? 0 : 1)
  }

  private func noteLimit(at place: SourcePlace, _ message: String) {
    guard place.span.line > 0 else { return }
    coverage.note(Assumption(.limit, .misses, at: place.span, message))
  }
}
