import AppSource

/// Lets each trigger of a visit that does not navigate happen under a condition of its own.
///
/// The state then covers every subset of those moves at once.
struct Absorption {
  private static let rounds: Int = 4

  let explorer: Explorer
  let visit: Visit

  private var budget: Budget { explorer.scheduler.budget }

  /// Gives the other triggers. One that did nothing at first may navigate after a later one has, so those that could
  /// are given too.
  func absorb(events isWanted: (Trigger) -> Bool) -> [Trigger] {
    var (seen, moves, quiet): (Set<UInt64>, [Trigger], [(trigger: Trigger, outcome: Outcome)]) = ([], [], [])
    for _ in 0..<Absorption.rounds {
      let fresh = explorer.offers.triggers(in: visit.state).filter { trigger in
        seen.insert(trigger.identity.mixed(with: UInt64(trigger.owner?.index ?? 0))).inserted
          && (trigger.cause != .event || isWanted(trigger))
          && !(trigger.isFarFromNavigation && budget.isPastAllowance && !explorer.repeats.isFirst(atPlaceOf: trigger))
      }
      guard !fresh.isEmpty else { break }
      for trigger in fresh {
        guard let outcome = probe(trigger) else {
          moves.append(trigger)
          continue
        }
        if outcome.log.isNearSite { quiet.append((trigger, outcome)) }
      }
    }
    for (trigger, outcome) in quiet {
      visit.observe(outcome, by: trigger, stateNames: explorer.scheduler.program.stateNames)
      if outcome.log.reads.contains(where: hasChanged) { moves.append(trigger) }
    }
    return moves
  }

  /// Nil for a trigger that has to be played, or that costs too much here.
  private func probe(_ trigger: Trigger) -> Outcome? {
    guard !explorer.shared.isKnown(trigger), !explorer.repeats.isTooCostly(trigger),
      !budget.isVisitSpent
    else { return nil }
    let subject = trigger.identity.mixed(with: UInt64(visit.state.move))
    let made = Formula(Formula.Test(subject: subject, alternative: Value.truth(true).key, domain: 0))
    let spent = budget.spent
    budget.renewForProbe()
    let outcome = explorer.scheduler.probe(explorer.offers.job(firing: trigger, if: made), in: visit.state)
    guard let outcome else { return nil }
    explorer.repeats.charge(trigger, work: budget.spent - spent, navigates: false)
    visit.state = outcome.state
    explorer.judge.noteWrites(of: outcome)
    visit.absorbedWrites.formUnion(outcome.log.writes.map(\.variable))
    let line = TraceMove(
      screen: trigger.owner.map(visit.state.name), action: trigger.action, outcome: "", span: trigger.place.span,
      route: visit.history.lines.last?.route ?? [])
    visit.history.absorbed.append((made, line))
    return outcome
  }

  private func hasChanged(_ read: MoveLog.Read) -> Bool {
    guard case .field(let object, let name, let value) = read, value.unknown == nil,
      let now = visit.state.heap[object][name]
    else { return false }
    return visit.state.decided(now).key != value.key && now.alternatives.map(\.key) != value.alternatives.map(\.key)
  }
}
