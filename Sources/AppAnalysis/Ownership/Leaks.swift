import AppSource

/// Asks after each move what is still held that should have gone.
final class Leaks {
  private let scheduler: Scheduler
  private let offers: Offers
  /// For each reported place, the properties along its chain.
  private var properties: [Symbol: [(type: TypeInfo, name: Name)]] = [:]
  /// The holds that have been tried with a second visit, and whether they outlasted it.
  private var verdicts: [UInt64: Bool] = [:]

  /// The references on the reported cycles.
  private(set) var candidates: [StrongReference: WeakeningCandidate] = [:]

  /// The types of the screens that the app makes once, and keeps after they have left.
  private(set) var keptTypes: Set<Name> = []

  private static let cycleLimit: Int = 8

  private var program: Program { scheduler.program }

  init(scheduler: Scheduler) { (self.scheduler, offers) = (scheduler, Offers(program: scheduler.program)) }

  func incidents(in outcome: inout Outcome, history: History) -> [Incident] {
    let stage = outcome.state.stage
    let departed = outcome.log.departed.filter { stage.level(of: $0) == nil && !stage[$0].isWaiting }
    guard !departed.isEmpty || outcome.log.hasReleased, outcome.known == nil else { return [] }
    let isRare = history.trigger?.isRare == true
    let isHeld = References(outcome.state).reachable(from: Collector.roots(of: outcome.state), atLeast: .strong)
    let models = abandonedModels(in: outcome.state, after: departed)
    var found = cycles(in: &outcome.state, after: departed, or: models, isHeld: isHeld)
    for id in finished(in: outcome.state, after: departed) + models where isHeld[Int(id.index)] {
      found += incidents(holding: id, in: outcome, history: history)
    }
    let kept = departed.filter { isHeld[Int($0.index)] && found.isEmpty && outcome.state.heap[$0].origin.isLasting }
    keptTypes.formUnion(kept.map { outcome.state.heap[$0].type.name })
    found += lastingCycles(through: kept, in: outcome.state)
    for position in found.indices where isRare { found[position].timing = .rare }
    // The app's own code takes its other windows away, and may well tidy up as it does.
    if history.trigger?.cause == .gesture,
      departed.contains(where: { stage[$0].isOpaque && !stage[$0].embedded.isEmpty })
    {
      for position in found.indices {
        found[position].assumptions.append(
          Assumption(
            .unreadCode, at: found[position].place.span, "the window goes without any of the app's code running"))
      }
    }

    return found
  }

  /// Cycles through screens that stay for as long as the app runs.
  func lastingCycles(through screens: [ObjectID], in state: AppState) -> [Incident] {
    let own = screens.filter { state.heap[$0].type.isAppsOwn }
    return cycles(through: own, in: state) {
      state.heap[$0].type !== program.index.globals || !state.roots.contains($0)
    }.map { incident in
      var lasting = incident
      lasting.timing = .rare
      lasting.circumstance = .hasAppLifetime
      return lasting
    }
  }

  func weakened(_ incident: Incident, coverage: Coverage) -> Incident {
    guard incident.kind == .cycle || incident.kind == .heldAfterLeaving else { return incident }
    var incident = incident
    for (type, name) in properties[incident.place.symbol] ?? [] {
      guard let function = coverage.neverRun(clearing: name, in: type) else { continue }
      let message = "\(function.name), which clears \(name) and which no known route runs, does not run"
      incident.assumptions.append(Assumption(.unreadCode, at: function.place.span, message))
      break
    }
    return incident
  }

  /// The screens that have left, and the objects that have shown one of them and now show nothing.
  private func finished(in state: AppState, after departed: [ObjectID]) -> [ObjectID] {
    let screens = departed.filter {
      state.heap[$0].type.isAppsOwn || state.stage[$0].type != nil || state.stage[$0].role == .alert
    }
    guard !screens.isEmpty else { return [] }
    func shows(_ id: ObjectID) -> [ObjectID] {
      state.heap[id][Names.screens]?.list?.items.compactMap(\.value.object) ?? []
    }
    let owners = state.heap.ids.filter { id in
      let shown = shows(id)
      return shown.contains(where: screens.contains) && !state.heap[id].isFreed
        && !shown.contains { state.stage.level(of: $0) != nil }
    }
    // A screen's `deinit` may release its owner, so that is judged only if the screen has been freed.
    let awaitsDeinit = screens.contains {
      !state.heap[$0].isFreed
        && !program.member(Names.deinitializer, of: state.heap[$0].type, isStatic: false).methods.allSatisfy {
          !program.relevance.matters($0)
        }
    }
    return screens.filter { !state.heap[$0].isFreed && state.stage[$0].role != .alert } + (awaitsDeinit ? [] : owners)
  }

  /// The objects that were made for the screens, and that nothing but a cycle or the system may still hold.
  private func abandonedModels(in state: AppState, after departed: [ObjectID]) -> [ObjectID] {
    guard let since = departed.map({ state.heap[$0].origin.move }).min() else { return [] }
    let references = References(state)
    let wasNear = references.reachable(from: departed, atLeast: .possible) { state.heap[$0].origin.move >= since }
    let models = state.heap.ids.filter { id in
      let object = state.heap[id]
      return wasNear[Int(id.index)] && !object.isFreed && !object.isLeaked && object.type.isAppsOwn
        && object.origin.unknown == nil
        && !object.origin.isLasting && program.role(of: object.type) == nil && object[Names.screens] == nil
    }
    guard !models.isEmpty else { return [] }
    let statics = state.roots.filter { state.heap[$0].fields.contains { !$0.name.text.hasPrefix("$") } }
    var roots = state.stage.roots + statics + departed.filter { !state.heap[$0].isFreed }
    for value in state.escaped + (state.jobs + state.heldBack).flatMap(\.held) {
      references.forEachObject(in: value) { roots.append($0) }
    }
    let isInUse = references.reachable(from: roots, atLeast: .possible)
    return models.filter { !isInUse[Int($0.index)] }
  }

  private func cycles(in state: inout AppState, after departed: [ObjectID], or models: [ObjectID], isHeld: [Bool])
    -> [Incident]
  {
    let snapshot = state
    let garbage = state.heap.ids.filter {
      !isHeld[Int($0.index)] && !snapshot.heap[$0].isFreed && !snapshot.heap[$0].isLeaked
        && (snapshot.heap[$0].type.isAppsOwn || snapshot.stage[$0].type != nil)
    }
    let starts = departed + models + garbage.filter { snapshot.heap[$0][Names.screens] != nil }
    // What an unknown opener has passed in may well live as long as the app.
    let wasOwned = References(state).reachable(from: starts, atLeast: .strong) {
      snapshot.heap[$0].origin.unknown == nil || !snapshot.heap[$0].type.isAppsOwn || snapshot.stage.isScreen($0)
    }
    let suspects = garbage.filter {
      wasOwned[Int($0.index)] && snapshot.decisions.truth(of: snapshot.heap[$0].origin.path) != false
    }
    guard !suspects.isEmpty else { return [] }
    for id in suspects { state.heap[id].isLeaked = true }
    return cycles(through: suspects, in: snapshot) { !isHeld[Int($0.index)] }
  }

  /// Each cycle's culprit is cut before the next is looked for, so that every faulty line is reported once.
  private func cycles(through starts: [ObjectID], in state: AppState, within isInside: (ObjectID) -> Bool) -> [Incident]
  {
    let references = References(state)
    var (cut, found): (Set<Symbol>, [Incident]) = ([], [])
    for start in starts {
      while cut.count < Leaks.cycleLimit {
        let edges = references.chain(from: [start], to: start) { edge in
          isInside(edge.held)
            && (cut.isEmpty
              || !Chain(edges: [edge], state: state, program: program).links.contains { cut.contains($0.place.symbol) })
        }
        guard let edges else { break }
        let chain = Chain(edges: edges, state: state, program: program)
        guard let culprit = chain.culprit, cut.insert(culprit.link.place.symbol).inserted else { break }
        guard chain.isPossible else { continue }
        let leaked = edges.map(\.holder).first { state.stage.isScreen($0) && state.heap[$0].type.isAppsOwn } ?? start
        found.append(incident(.cycle, about: leaked, chain, blaming: culprit.link))
      }
    }
    return found
  }

  /// What a root keeps is a leak only if the system holds it, or if a collection gains one with each visit.
  private func incidents(holding id: ObjectID, in outcome: Outcome, history: History) -> [Incident] {
    let state = outcome.state
    let references = References(state)
    let registries = state.roots.filter(state.isSystemRegistry)
    let bySystem = references.chain(from: registries, to: id) { edge in
      registries.contains(edge.holder)
        ? edge.field?.value.list != nil
        : state.heap[edge.holder].origin.move >= state.heap[id].origin.move && state.stage.level(of: edge.held) == nil
    }
    if let bySystem {
      let chain = Chain(edges: bySystem, state: state, program: program)
      guard chain.isPossible, let culprit = chain.culprit else { return [] }
      var found = incident(.cycle, about: id, chain, blaming: culprit.link)
      found.circumstance = .isRetainedBySystem
      return [found]
    }
    guard let edges = references.chain(from: Collector.roots(of: state), to: id, through: { _ in true }),
      let position = edges.firstIndex(where: { isAdded($0, forVisitOf: id, in: state) })
    else { return [] }
    let chain = Chain(edges: Array(edges[position...]), state: state, program: program)
    let item = edges[position].held
    // A screen that keeps what keeps it is in a cycle, which outlives even the holder's owner.
    if item == id, state.stage.isScreen(id), edges[position].hops.count > 1, chain.isPossible,
      let back = references.chain(
        from: [id], to: edges[position].holder, through: { state.stage.level(of: $0.held) == nil })
    {
      let cycle = Chain(edges: back + [edges[position]], state: state, program: program)
      if let culprit = cycle.culprit { return [incident(.cycle, about: id, cycle, blaming: culprit.link)] }
    }
    let isInUse =
      state.stage.level(of: item) != nil
      || state.heap[item][Names.screens]?.list?.items.contains { $0.value.object.flatMap(state.stage.level) != nil }
        == true
    guard !isInUse, chain.isPossible, let blamed = chain.links.first else { return [] }
    let key = blamed.place.symbol.number.mixed(with: history.trigger?.identity ?? 0).mixed(
      with: UInt64(state.heap[item].type.number))
    let accumulates = verdicts[key] ?? outlastsNextVisit(item, heldBy: edges[position], in: outcome, history: history)
    verdicts[key] = accumulates
    guard accumulates else { return [] }
    var found = incident(
      .heldAfterLeaving, about: item, chain,
      blaming: state.heap[item].type.isAppsOwn ? blamed : chain.culprit?.link ?? blamed)
    found.target =
      (outcome.log.departed.last { state.heap[$0].type.isAppsOwn } ?? outcome.log.departed.last).map(state.name) ?? ""
    found.detail = history.trigger?.action ?? ""
    // A container keeps the pages and children that it swaps, to show them again.
    if outcome.log.steps.allSatisfy(\.closed.isEmpty) {
      found.assumptions.append(Assumption(.unknownValue, at: found.place.span, "it is not kept to be shown again"))
    }
    found.related = [("\(chain.name(item)) is made here", state.heap[item].origin.place.span)]
    found.related +=
      outcome.log.steps.last { !$0.closed.isEmpty && $0.cause != .gesture }.map {
        [("its screen is closed here", $0.place.span)]
      } ?? []
    // One helper may add every kind of child, and each kind is a finding of its own.
    if program.relevance.users(of: state.heap[item].type.name).allSatisfy({ !$0.function.body.hasCall(at: found.place) }
    ), state.heap[item].type.isAppsOwn {
      found.related.append(("it is added here", found.place.span))
      properties[state.heap[item].origin.place.symbol] = properties[found.place.symbol]
      found.place = state.heap[item].origin.place
      found.related.removeFirst()
    } else if state.heap[item].type.isAppsOwn {
      // Extracting the call into a helper moves the finding there.
      found.caller = state.heap[item].origin.place
    }
    return [found]
  }

  private func isAdded(_ edge: References.Edge, forVisitOf id: ObjectID, in state: AppState) -> Bool {
    let isNew =
      state.heap[edge.held].origin.move >= state.heap[id].origin.move || state.heap[edge.held][Names.screens] != nil
    // Of a library's collections, only one of the app's coordinators is the app's to empty.
    let isCoordinator = state.heap[edge.held].type.isAppsOwn && state.heap[edge.held][Names.screens] != nil
    return isNew && (!state.heap[edge.holder].type.isStub || isCoordinator && edge.hops.count == 1)
      && edge.field?.name.text.hasPrefix("$") == false
      && state.stage.level(of: edge.held) == nil
      && edge.hops.contains { if case .element(let item, _) = $0 { item.place != nil } else { false } }
      && (edge.held == id
        || state.heap[edge.held][Names.screens]?.list?.items.contains {
          $0.value.object.flatMap(state.stage.level) != nil
        } != true)
  }

  /// Opens the screen again, if the same control is there, to see whether the old object is let go or shown again.
  private func outlastsNextVisit(
    _ id: ObjectID, heldBy edge: References.Edge, in outcome: Outcome, history: History
  ) -> Bool {
    let state = outcome.state
    let type = state.heap[id].type
    func isKept(in state: AppState) -> Bool {
      References(state).edges(from: edge.holder).contains { $0.held == id && !$0.mayBeCleared }
    }
    let offered = offers.triggers(in: state)
    let callbacks = state.triggers.map(\.trigger).filter {
      $0.cause == .callback && $0.control == nil && !$0.held.isEmpty
    }.suffix(12)
    for callback in callbacks
    where scheduler.play(callback, in: state).contains(where: {
      !isKept(in: $0.state) && $0.log.steps.allSatisfy { $0.target == nil }
    }) { return false }
    guard let opener = history.trigger(ofMove: state.heap[id].origin.move),
      let again = offered.first(where: { $0.identity == opener.identity })
    else {
      let siblings = References(state).edges(from: edge.holder).count { state.heap[$0.held].type === type }
      let isKeyed = edge.hops.contains {
        if case .element(let item, let isKeyed) = $0 { isKeyed && item.key?.object != id } else { false }
      }
      let isForThisVisit = outcome.log.departed.contains { state.stage[$0].openedInMove == state.heap[id].origin.move }
      return siblings > 1
        || isForThisVisit && !isKeyed && state.heap[id].origin.move > 1
          && state.stage.root.map { state.stage[$0].openedInMove < state.move } == true
    }
    let visits = scheduler.play(again, in: state).filter { !$0.log.steps.isEmpty }
    let repeated = visits.filter { next in
      next.state.heap.ids.dropFirst(state.heap.count).contains { next.state.heap[$0].type === type }
    }
    return !repeated.isEmpty && repeated.allSatisfy { isKept(in: $0.state) }
  }

  private func incident(_ kind: Incident.Kind, about id: ObjectID, _ chain: Chain, blaming link: Incident.Link)
    -> Incident
  {
    var incident = Incident(kind, at: link.place, source: chain.name(id))
    (incident.links, incident.assumptions) = (chain.links, chain.doubts)
    properties[link.place.symbol] = chain.properties
    if kind == .cycle { candidates.merge(chain.candidates) { first, _ in first } }
    return incident
  }
}

extension [Statement] {
  fileprivate func hasCall(at place: SourcePlace) -> Bool {
    var isFound = false
    walk { expression in
      if case .call(let call) = expression, call.place == place { isFound = true }
      if case .assignment(let assignment) = expression, assignment.place == place { isFound = true }
    }
    return isFound
  }
}
