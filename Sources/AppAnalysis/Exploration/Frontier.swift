import AppSource

/// The visits that wait to be explored, and the choice of which need not be.
///
/// Routes never run out, so a state is explored only if it is new in one of three ways: in its front screens and how
/// they are shown, in the screen under them, or in a value that the moves of a like state have read.
final class Frontier {
  /// The order of the visits. A limit cuts the last, and a screen is first explored where a user would meet it.
  private enum Rank: Int, CaseIterable { case newScreen, newScreenAfterEvent, newShape, usual, unusual, guessed }

  private static let shapeLimit: Int = 10
  private static let underLimit: Int = 3
  private static let variantLimit: Int = 4

  private let coverage: Coverage

  private var queues: [ArraySlice<Visit>] = Array(repeating: [], count: Rank.allCases.count)
  private var queued: Set<UInt64> = []
  private var exploredAgain: Set<ObjectIdentifier> = []
  private var byKey: [UInt64: [Visit]] = [:]
  private var byFront: [UInt64: [Visit]] = [:]
  private var shapeCounts: [UInt64: Int] = [:]
  private var triedHolds: Set<UInt64> = []
  private var firstVisits: [UInt64: Visit] = [:]
  private(set) var added: [Visit] = []
  private(set) var explored: [Visit] = []

  private let offers: Offers
  /// The taps that some explored state without a guess offers.
  private var knownTaps: Set<UInt64> = []

  init(coverage: Coverage, offers: Offers) { (self.coverage, self.offers) = (coverage, offers) }

  // The graph has cycles, which a language server would otherwise keep after every edit.
  deinit { for visit in added { visit.edges = [] } }

  func add(_ visit: Visit) {
    added.append(visit)
    let stage = visit.state.stage
    for screen in stage.everything where stage[screen].shape == nil && stage[screen].isLoaded {
      visit.state.stage[screen].shape = Shapes(visit.state).shape(of: screen)
    }
    if let like = byKey[key(of: visit, guess: guess(of: visit))]?.first(where: {
      $0.isExpanded && !differs(visit, from: $0)
    }) {
      guard hasUntriedHolds(visit) || !newTaps(in: visit).isEmpty else { return represent(visit, by: like) }
    }
    queues[rank(of: visit).rawValue].append(visit)
  }

  private func rank(of visit: Visit) -> Rank {
    guard visit.state.assumptions.isEmpty else { return .guessed }
    let (stage, cause) = (visit.state.stage, visit.history.trigger?.cause)
    let isStrayAlert = stage.top.map { stage[$0].role } == .alert && [.event, .callback].contains(cause)
    if isStrayAlert || visit.history.failure != nil || stage.top.map({ stage[$0].isWaiting }) == true {
      return .unusual
    }
    let content = Shapes(visit.state).content
    let shape = content.mixed(with: stage.top.flatMap { stage[$0].shape } ?? 0)
    if cause == .event {
      return !queued.contains(shape) && queued.insert(~shape).inserted ? .newScreenAfterEvent : .unusual
    }
    guard queued.insert(shape).inserted else { return .usual }
    return queued.insert(content).inserted ? .newScreen : .newShape
  }

  /// The next visit, with whether it is new enough for all its moves or only for the ways back.
  func next(onlyNewScreens: Bool) -> (visit: Visit, isNew: Bool)? {
    while let tier = queues.firstIndex(where: { !$0.isEmpty }), let visit = queues[tier].popFirst() {
      let taps = newTaps(in: visit)
      if !taps.isEmpty {
        knownTaps.formUnion(taps)
        if admit(visit, hasNewTaps: true) == true {
          explored.append(visit)
          return (visit, true)
        }
      } else if onlyNewScreens, let top = visit.state.stage.top, visit.salt == 0,
        let like = firstVisits[Shapes(visit.state).content.mixed(with: guess(of: visit))],
        !unlocksMoves(visit, unlike: like)
      {
        if visit.state.assumptions.isEmpty, byKey[key(of: visit, guess: 0)] == nil {
          noteLimit(on: top, in: visit.state)
        }
        represent(visit, by: like)
      } else if let isNew = admit(visit) {
        explored.append(visit)
        return (visit, isNew)
      }
    }
    return nil
  }

  func giveUp(on visit: Visit) {
    (visit.isCut, visit.hasUntriedMoves) = (true, true)
    if let top = visit.state.stage.top { noteLimit(on: top, in: visit.state) }
  }

  /// Empties the queues.
  func takeWaiting(admitting: Bool = true) -> [Visit] {
    let waiting = Array(queues.joined())
    queues = queues.map { _ in [] }
    guard admitting else { return waiting }
    let new = waiting.filter { admit($0) == true }
    explored += new
    return new
  }

  /// What the earlier visit's moves have read, and would read otherwise in this one.
  static func differences(of visit: Visit, from earlier: Visit) -> [Visit.Observation] {
    let (state, shapes) = (visit.state, Shapes(visit.state))
    return earlier.observations.filter { seen in
      state.heap.contains(seen.object) && state.heap[seen.object].origin === seen.origin
        && state.heap[seen.object][seen.name].flatMap(shapes.summary) ?? seen.summary != seen.summary
    }
  }

  /// Even beyond the allowance, a screen is explored a second time if what its moves read has changed.
  private func unlocksMoves(_ visit: Visit, unlike first: Visit) -> Bool {
    visit.state.assumptions.isEmpty && !Frontier.differences(of: visit, from: first).isEmpty
      && exploredAgain.insert(ObjectIdentifier(first)).inserted
  }

  /// By their places, so that there are only as many as the source has.
  private func newTaps(in visit: Visit) -> [UInt64] {
    guard visit.state.assumptions.isEmpty else { return [] }
    var taps = offers.triggers(in: visit.state).filter { $0.cause == .tap }.map(\.place.symbol.number)
    // Closing an alert is a new tap if it uncovers a screen that has never been on top.
    let stage = visit.state.stage
    if let screen = stage.route.last(where: { stage[$0].role != .alert }) {
      taps.append(Shapes(visit.state).identity(of: screen))
    }
    return taps.filter { !knownTaps.contains($0) }
  }

  private func admit(_ visit: Visit, hasNewTaps: Bool = false) -> Bool? {
    let (shapes, guess) = (Shapes(visit.state), guess(of: visit))
    let front = shapes.front.mixed(with: visit.salt)
    let isForced = visit.state.assumptions.first?.entryPoint == .method && visit.salt == 0
    if guess != 0,
      let sure = byFront[front.mixed(with: 0)]?.first
        ?? (isForced ? (UInt64(0)...4).lazy.compactMap { self.firstVisits[shapes.content.mixed(with: $0)] }.first : nil)
    {
      represent(visit, by: sure)
      return nil
    }
    let key = key(of: visit, guess: guess)
    if hasNewTaps, byKey[key] != nil || byFront[front.mixed(with: guess)] != nil {
      byKey[key, default: []].append(visit)
      return true
    }
    if let likes = byKey[key], let first = likes.first {
      let same = likes.first { !differs(visit, from: $0) }
      guard same == nil, likes.count < Frontier.variantLimit, !first.isCut else {
        guard hasUntriedHolds(visit), guess == 0 else {
          represent(visit, by: same ?? first)
          return nil
        }
        triedHolds.insert(holds(of: visit))
        (visit.representative, visit.isCut) = ((same ?? first).explored, true)
        return false
      }
      visit.variantOf = first
      byKey[key]?.append(visit)
      return true
    }
    byKey[key] = [visit]
    let others = byFront[front.mixed(with: guess)] ?? []
    guard others.isEmpty else {
      guard others.count < Frontier.underLimit, guess == 0 else {
        (visit.representative, visit.isCut) = (others[0], true)
        return false
      }
      byFront[front.mixed(with: guess)]?.append(visit)
      visit.differsUnderFrom = others[0]
      return true
    }
    guard let top = visit.state.stage.top else { return true }
    let identity = shapes.content.mixed(with: guess).mixed(with: visit.salt)
    shapeCounts[identity, default: 0] += 1
    guard hasNewTaps || shapeCounts[identity, default: 0] <= (guess == 0 ? Frontier.shapeLimit : 2) else {
      if guess == 0 { noteLimit(on: top, in: visit.state) }
      visit.isCut = true
      return false
    }
    byFront[front.mixed(with: guess)] = [visit]
    if firstVisits[shapes.content.mixed(with: guess)] == nil { firstVisits[shapes.content.mixed(with: guess)] = visit }
    return true
  }

  private func noteLimit(on screen: ObjectID, in state: AppState) {
    let place =
      (state.stage[screen].type ?? state.heap[screen].type).declaration?.place ?? state.heap[screen].origin.place
    coverage.note(
      Assumption(.limit, .misses, at: place.span, "\(state.name(of: screen)) is shown in more ways than were explored"))
  }

  private func holds(of visit: Visit) -> UInt64 { visit.state.stage.top.map { visit.state.stage[$0].holds } ?? 0 }

  private func hasUntriedHolds(_ visit: Visit) -> Bool {
    holds(of: visit) != 0 && !triedHolds.contains(holds(of: visit))
  }

  private func represent(_ visit: Visit, by other: Visit) {
    visit.representative = other.explored
    visit.state = AppState()
  }

  /// 0 for a state that rests on no guess. The ways in which an unopened screen may be shown stay apart.
  private func guess(of visit: Visit) -> UInt64 {
    guard let first = visit.state.assumptions.first else { return 0 }
    return Unopened.context(of: first).map { UInt64($0.rawValue + 2) } ?? 1
  }

  private func key(of visit: Visit, guess: UInt64) -> UInt64 {
    let shapes = Shapes(visit.state)
    return shapes.front.mixed(with: shapes.under).mixed(with: guess).mixed(with: visit.salt).mixed(
      with: visit.followsEvent ? 1 : 0)
  }

  /// False if the earlier visit's moves would read the same here.
  private func differs(_ visit: Visit, from earlier: Visit) -> Bool {
    !Frontier.differences(of: visit, from: earlier).isEmpty
      || earlier.decisions.contains { subject, decision in
        let now = visit.state.decisions.known[subject]
        return now?.chosen != decision.chosen && now?.move == decision.move
      }
  }
}
