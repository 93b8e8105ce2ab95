import AppSource

/// The triggers that can fire in a state, and the jobs that fire them.
struct Offers {
  let program: Program

  /// Of those that are alike only the newest counts, since code may set a control up again.
  func triggers(in state: AppState) -> [Trigger] {
    let front = state.stage.front
    var seen: Set<UInt64> = []
    var found: [Trigger] = []
    for shared in state.triggers.reversed() where shared.trigger.dormancy == nil {
      let control = shared.trigger.control
      if let control, state.heap[control].isFreed { continue }
      let owner = control.flatMap({ state.screen(holding: $0) }) ?? shared.trigger.owner
      let isOnOffer =
        shared.trigger.firesWhenCovered
        ? owner.map { state.stage.level(of: $0) != nil } ?? true
        : owner.map(front.contains) ?? (state.stage.root == nil)
      guard isOnOffer, state.decisions.truth(of: shared.trigger.condition) != false,
        seen.insert(shared.trigger.identity.mixed(with: UInt64(owner?.index ?? 0))).inserted
      else { continue }
      var trigger = shared.trigger
      trigger.owner = owner
      if control.flatMap({ state.screen(holding: $0) }) != nil { trigger.isOwnerGuessed = false }
      found.append(trigger)
    }
    return found.reversed() + program.models.flatMap { $0.triggers(in: state) }
  }

  func gestures(in state: AppState) -> [Trigger] { program.models.flatMap { $0.gestures(in: state) } }

  func job(firing trigger: Trigger, if condition: Formula = .always) -> Job {
    var job = Job(.now, at: trigger.place) { app in
      app.run.stack.place = trigger.place
      app.logic.require(trigger.condition)
      if let control = trigger.control {
        for model in program.models where trigger.cause == .tap { app.logic.require(model.isEnabled(control, app)) }
      }
      guard app.isLive else {
        app.run.log.isNearSite = true
        return
      }
      if trigger.cause == .tap { app.run.log.isNearSite = true }
      trigger.body(app)
    }
    (job.cause, job.screen, job.assumption, job.condition) = (
      trigger.cause, trigger.owner, trigger.assumption, condition
    )
    job.isScreenGuessed = trigger.isOwnerGuessed
    return job
  }

  /// The start of a new move.
  func outcome(before trigger: Trigger, in state: AppState) -> Outcome {
    var outcome = Outcome(state: state)
    outcome.state.move += 1
    (outcome.log.cause, outcome.log.isCalm) = (trigger.cause, trigger.isCalm)
    return outcome
  }
}
