import AppSource

/// Completes the incidents of a move once it is over, and keeps the best witness of each.
final class Judge {
  private struct Key: Hashable {
    var kind: Incident.Kind
    var symbol: Symbol
    var assumptions: [Assumption]
    var isOnlyEffect: Bool
    var timing: Incident.Timing
    var cause: Cause
  }

  /// What can differ between two incidents with one key.
  private struct Variant: Hashable {
    var context: CallingContext
    var requiresIPad: Bool
  }

  let leaks: Leaks
  /// The identities of the screens that some move has taken out of the window.
  private(set) var departed: Set<UInt64> = []
  /// The screens that have leaked on a route with a guess. Shown by themselves, they may do so without one.
  private(set) var doubtedTypes: Set<TypeInfo> = []
  private var incidents: [Incident] = []
  /// Incidents that repeat one of `incidents` for another caller or device. They do not steer the exploration.
  private var repeatedIncidents: [Incident] = []
  private var variants: [Key: Set<Variant>] = [:]
  private let scheduler: Scheduler
  /// Where each flag has been set to each value.
  private(set) var flagWrites: [UInt64: [MoveLog.FlagWrite]] = [:]

  init(scheduler: Scheduler) { (self.scheduler, leaks) = (scheduler, Leaks(scheduler: scheduler)) }

  func review(_ outcome: inout Outcome, history: History) {
    noteWrites(of: outcome)
    departed.formUnion(outcome.log.departed.map(Shapes(outcome.state).identity))
    let isRare = outcome.log.navigatingReplies > 1
    var found = faults(of: outcome)
    if let trigger = history.trigger, trigger.isOwnerGuessed {
      let guess = Assumption(
        .unreadCode, at: trigger.place.span,
        "this is called while \(history.lines.first?.screen ?? "the screen") is in front")
      for position in found.indices where !found[position].isLocal { found[position].assumptions.append(guess) }
    }
    // The moves since the acting screen opened may have left the app in a state that it was not written for.
    let acting = outcome.log.steps.first?.stage
    let opened = acting.flatMap { stage in stage.route.last { stage[$0].role != .alert }.map { stage[$0].openedInMove }
    }
    let recent = opened.map(history.moves) ?? []
    let isInterrupted = recent.contains { $0.trigger?.cause == .event && $0.navigates && $0.move != opened }
    if let failure = recent.lazy.compactMap(\.failure).first {
      for position in found.indices where !found[position].isLocal && found[position].place.span != failure {
        found[position].assumptions.append(Assumption(.unknownValue, at: failure, "this call has failed before"))
      }
    }
    add(found, in: outcome, history: history, timing: isRare || isInterrupted ? .race : .any)
    guard outcome.ending == nil else { return }
    let known = incidents.count
    add(leaks.incidents(in: &outcome, history: history), in: outcome, history: history, timing: .any)
    if incidents[known...].contains(where: { $0.kind == .cycle && !$0.assumptions.isEmpty }) {
      doubtedTypes.formUnion(outcome.log.departed.map { outcome.state.stage[$0].type ?? outcome.state.heap[$0].type })
    }
  }

  func reviewRace(_ outcome: Outcome, history: History) {
    add(faults(of: outcome), in: outcome, history: history, timing: .race)
  }

  func noteWrites(of outcome: Outcome) {
    for write in outcome.log.writes
    where flagWrites[write.variable]?.contains(where: { $0.place == write.place && $0.summary == write.summary })
      != true
    {
      flagWrites[write.variable, default: []].append(write)
    }
  }

  func add(_ incident: Incident, in state: AppState, history: History) {
    add([incident], in: Outcome(state: state), history: history, timing: incident.timing)
  }

  var count: Int { incidents.count }

  func hasRouteFaults(since earlier: Int) -> Bool {
    incidents[earlier...].contains { !$0.isLocal && $0.trace.count > 2 }
  }

  func add(_ incident: Incident) { incidents.append(incident) }

  /// Claims that something is absent are weakened by the code that has never run.
  func results(coverage: Coverage) -> [Incident] {
    let all = (incidents + repeatedIncidents).map { leaks.weakened($0, coverage: coverage) }
    let attribution = CallerAttribution(all, program: scheduler.program, coverage: coverage)
    return Unopened.joiningContexts(of: all.map(attribution.attribute), in: scheduler.program)
  }

  private func faults(of outcome: Outcome) -> [Incident] {
    let log = outcome.log
    let working = log.steps.filter { !$0.fails && $0.lifecycle?.event != .willAppear }
    let front = outcome.state.stage.front
    let hidden = log.hiddenChanges.filter {
      !front.contains($0.container) && outcome.state.stage.level(of: $0.container) != nil
    }
    var found = log.incidents
    for position in found.indices {
      let closes = [.popWithoutStack, .popAtRoot, .nothingPresented, .nothingToDismiss].contains(found[position].kind)
      guard found[position].isOnlyEffect else { continue }
      found[position].isOnlyEffect =
        closes
        ? working.isEmpty && !log.hasShownSomething
        : !working.contains {
          $0.target != nil && $0.place != found[position].place && $0.cause == found[position].cause
            && $0.lifecycle == nil && found[position].kind == .pushWithoutStack
        }
    }
    let shows = working.contains { step in
      !hidden.contains { $0.incident.place == step.place }
        && step.closed.last.map { outcome.state.stage[$0].role } != .alert
    }
    // Tidying up a stack that is out of sight is usual, if the move also changes what the user sees.
    for var (_, incident) in hidden where !shows || !incident.target.isEmpty {
      incident.isOnlyEffect = !shows && !incident.target.isEmpty
      found.append(incident)
    }
    return found
  }

  private func add(_ found: [Incident], in outcome: Outcome, history: History, timing: Incident.Timing) {
    for var incident in found where incident.place.span.line > 0 {
      if incident.timing == .any { incident.timing = timing }
      if !incident.isLocal {
        guard outcome.state.assumptions.first?.entryPoint != .method || history.earlier?.earlier != nil
        else { continue }
        let all =
          outcome.state.assumptions + incident.assumptions + changedData(in: outcome)
          + lostTrack(before: incident, in: outcome.log)
        incident.assumptions = all.enumerated().filter { all.firstIndex(of: $1) == $0 }.map(\.element)
      }
      let key = Key(
        kind: incident.kind, symbol: incident.place.symbol, assumptions: Array(incident.assumptions.prefix(2)),
        isOnlyEffect: incident.isOnlyEffect, timing: incident.timing, cause: incident.cause)
      incident.requiresIPad = incident.requiresIPad || !incident.isLocal && outcome.state.isOnIPad
      let isFirst = variants[key] == nil
      let variant = Variant(
        context: incident.links.isEmpty ? incident.place.context : .none, requiresIPad: incident.requiresIPad)
      guard variants[key, default: []].insert(variant).inserted else { continue }
      incident.trace = history.trace(in: outcome.state) + incident.trace
      incident.preconditions += findEarlierTransitions(than: incident, in: outcome.log)
      if isFirst { incidents.append(incident) } else { repeatedIncidents.append(incident) }
    }
  }

  /// The transitions of the same event that a timing violation follows from, with the calls that led to each.
  private func findEarlierTransitions(than incident: Incident, in log: MoveLog) -> [Span] {
    guard incident.kind.followsFromEarlierTransition else { return [] }
    let callTree = scheduler.coverage.callTree
    let ownCalls = Set(callTree.getStack(of: incident.place).map(\.callSite) + [incident.place])
    return log.steps.prefix { $0.place != incident.place || $0.place.context != incident.place.context }
      .flatMap { [$0.place] + callTree.getStack(of: $0.place).map(\.callSite) }
      .filter { !ownCalls.contains($0) }.map(\.span)
  }

  private func lostTrack(before incident: Incident, in log: MoveLog) -> [Assumption] {
    guard let span = log.lostTrack,
      !log.incidents.prefix(log.incidentsOnTrack).contains(where: {
        $0.kind == incident.kind && $0.place == incident.place
      })
    else { return [] }
    return [Assumption(.limit, at: span, "the condition over this call, which was too large to keep, can go this way")]

  }

  /// This move or the one before has taken a branch the other way than an earlier one did.
  private func changedData(in outcome: Outcome) -> [Assumption] {
    let decisions = outcome.state.decisions
    return outcome.state.renewed.compactMap { earlier, subject, span in
      guard decisions.known[subject]?.move ?? 0 >= outcome.state.move - 1 else { return nil }
      var renewed = earlier
      renewed.subject = subject
      guard let before = decisions.truth(of: Formula(earlier)), decisions.truth(of: Formula(renewed)) == !before else {
        return nil
      }
      return Assumption(.changedData, at: span, "what is tested here has changed since an earlier screen tested it")
    }
  }
}
