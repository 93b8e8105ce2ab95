/// What is true of every run of a flow: the problems that some run has, and the screens that some run opens.
struct Verification {
  /// Why runs may exist that were not looked at.
  enum Gap: Equatable {
    case workLimit
    /// Moves that count through more like frames than the graph can follow.
    case countingLimit([Subject])
  }

  /// An enumeration gets this part of the limit, whatever the graph has used.
  private static let sharesPerEnumeration: Int = 10

  /// Each with the shortest run that was found for it.
  private(set) var found: [Problem: Replay] = [:]
  private(set) var isOpened: [Bool]
  /// Problems and openings that were neither shown nor ruled out.
  private(set) var undecided: Set<Goal> = []
  /// If there is a gap, nothing that was not found is ruled out.
  private(set) var gap: Gap? = .workLimit
  /// The shortest run that was found to one of the screens that are sought.
  private(set) var path: Replay?

  private let navigator: Navigator
  private let meter: WorkMeter
  /// If there are any, nothing else is looked for.
  private let sought: [ScreenID]

  var isSettled: Bool { gap == nil && undecided.isEmpty }

  /// `firstSlice` lets tests begin a small flow as a large one would.
  init(
    _ navigator: Navigator, options: CheckOptions, precisions: [Precision] = Precision.rising, enumerates: Bool = true,
    firstSlice: Slice? = nil, seeking sought: [ScreenID] = []
  ) {
    (self.navigator, self.sought, meter) = (navigator, sought, WorkMeter(options))
    isOpened = Array(repeating: false, count: navigator.flow.screens.count)
    let scopes = [.everything] + (sought.isEmpty ? scopesOfMilestones(precision: precisions[0]) : [])
    if navigator.isTimed {
      judgeSlices(from: firstSlice ?? .first(for: navigator), scopes: scopes, precisions: precisions)
    }
    for precision in precisions where !navigator.isTimed {
      let graph = RouteGraph.exploring(scopes, of: navigator, precision: precision, meter: meter)
      judge(Prover(graph))
      if isSettled || !graph.isComplete { break }
    }
    if enumerates, sought.isEmpty, !isSettled {
      adopt(Enumeration(navigator, meter: meter, deadline: meter.done + options.workLimit / Self.sharesPerEnumeration))
    }
    let hosts = navigator.flow.screens.ids.filter { [isOpened] in
      isOpened[$0.index] && !navigator.flow.screens[$0].embeds.isEmpty
    }
    for screen in navigator.flow.withEmbedded(Array(hosts)) { isOpened[screen.index] = true }
  }

  private mutating func scopesOfMilestones(precision: Precision) -> [Scope] {
    var milestones = Milestones(navigator)
    if milestones.areMany {
      let graph = RouteGraph.exploring([.everything], of: navigator, precision: precision, meter: meter)
      for (problem, replay) in milestones.takeBroken(by: Prover(graph)) { found[problem] = replay }
    }
    return milestones.scopes
  }

  /// Each question that stays open gets a slice of its own, with the groups that its paths have guessed about.
  private mutating func judgeSlices(from first: Slice, scopes: [Scope], precisions: [Precision]) {
    var next: [Goal: Slice?] = [:]
    var slice = first
    // A graph that counts less far than the one that closed the gap could not rule anything out.
    var lowestLevel = 0
    while true {
      let graph = RouteGraph.exploring(
        scopes, of: navigator, precision: precisions[slice.level], slice: slice, meter: meter)
      let (prover, hadGap) = (Prover(graph), gap != nil)
      var open = judge(prover)
      if hadGap, gap == nil { lowestLevel = slice.level }
      for goal in open where next[goal] == nil && !isFound(goal) { searchNearby(for: goal, with: prover) }
      if !graph.isComplete { open = Array(next.keys) }
      for goal in open where next[goal].map({ $0.map(slice.covers) ?? false }) ?? true {
        next[goal] = .some(
          graph.isComplete ? slice.refined(by: prover.doubts[goal] ?? [], levels: precisions.count) : nil)
      }
      undecided = undecided.filter { !isFound($0) }
      let waiting = next.compactMap { goal, slice in slice.flatMap { isOpen(goal) ? (goal.order, $0) : nil } }
      guard !meter.isExhausted, let chosen = waiting.min(by: { $0.0 < $1.0 }) else { return }
      slice = chosen.1
      slice.level = max(slice.level, lowestLevel)
    }
  }

  private func isOpen(_ goal: Goal) -> Bool {
    guard case .pastCountingLimit(let subject) = goal else { return undecided.contains(goal) }
    return if case .countingLimit(let subjects) = gap { subjects.contains(subject) } else { false }
  }

  private mutating func searchNearby(for goal: Goal, with prover: Prover) {
    var starts = [prover.failures[goal].flatMap { Replay(beginningOf: $0, in: prover.graph) }]
    switch goal {
    case .problem(let problem) where problem.rule != .deadEnd:
      if case .transition(let id) = problem.subject, let screen = navigator.flow.transitions[id].screen {
        starts += navigator.withHosts([screen]).prefix(2).map { prover.decide(prover.graph.id(of: .opens($0))).replay }
      }
    case .opens:
      break
    default:
      return
    }
    for case let start? in starts.reversed() {
      guard let replay = NearbySearch(goal: goal, meter: meter).search(from: start) else { continue }
      _ = record(.reached(replay), for: goal)
      return
    }
  }

  /// Returns the goals that this graph leaves open.
  @discardableResult
  private mutating func judge(_ prover: Prover) -> [Goal] {
    let graph = prover.graph
    var open: [Goal] = []
    var unfollowed: [Subject] = []
    var shared: [(goal: ID<Goal>, rule: Rule, tree: EventTreeID)] = []
    // The latest goals first: the run to a deep screen opens many others on its way.
    for id in graph.goals.keys.ids.reversed() {
      let goal = graph.goals[id]
      if case .enclosure = goal { continue }
      if case .shared(let rule, let tree) = goal, sought.isEmpty { shared.append((id, rule, tree)) }
      if case .shared = goal { continue }
      if isSettled(goal) { continue }
      if case .opens(let screen) = goal, sought.isEmpty, prover.isPlainlyReached(id) {
        isOpened[screen.index] = true
        continue
      }
      let verdict = prover.decide(id)
      if verdict.isUnreachable { continue }
      if case .pastCountingLimit(let subject) = goal {
        unfollowed.append(subject)
      } else if !record(verdict, for: goal) {
        open.append(goal)
      }
    }
    for (id, rule, tree) in shared { open += judge(rule, of: tree, sharedBy: id, with: prover) }
    for (transition, group) in navigator.isTimed ? graph.loose.lateNavigations : [] {
      let goal = Goal.problem(Problem(.lateNavigation, .transition(transition)))
      guard !isSettled(goal) else { continue }
      prover.doubts[goal, default: []].insert(group)
      open.append(goal)
    }
    if graph.isComplete {
      let deadEnd = { (screen: ScreenID) in Goal.problem(Problem(.deadEnd, .screen(screen))) }
      let verdicts = sought.isEmpty ? DeadEndSearch(prover).verdicts(skipping: { isSettled(deadEnd($0)) }) : []
      for (screen, verdict) in verdicts where !record(verdict, for: deadEnd(screen)) { open.append(deadEnd(screen)) }
      if gap != nil { gap = unfollowed.isEmpty ? nil : .countingLimit(unfollowed) }
      undecided = Set(open)
    }
    undecided = undecided.filter { !isFound($0) }
    return reachable(from: open) { _ in [] } + (gap == nil ? [] : unfollowed.map(Goal.pastCountingLimit))
  }

  /// One path serves all the events that fault in the steps that they share. Returns the goals that stay open.
  private mutating func judge(_ rule: Rule, of tree: EventTreeID, sharedBy id: ID<Goal>, with prover: Prover)
    -> [Goal]
  {
    let verdict = prover.decide(id)
    guard !verdict.isUnreachable else { return [] }
    return navigator.eventForest.trees[tree].members.compactMap { event in
      let problem = Problem(rule, .transition(event))
      guard let leading = verdict.replay else {
        prover.doubts[.problem(problem), default: []].formUnion(prover.doubts[prover.graph.goals[id]] ?? [])
        return isSettled(.problem(problem)) ? nil : .problem(problem)
      }
      guard leading.trace.steps.count < found[problem]?.trace.steps.count ?? .max else { return nil }
      let replay = Replay(leading.plays.dropLast() + [.move(.fire(event))], from: leading.start, navigator: navigator)
      guard let replay, replay.reaches(.problem(problem)) else { return .problem(problem) }
      found[problem] = replay
      return nil
    }
  }

  private mutating func adopt(_ enumeration: Enumeration) {
    found.merge(enumeration.found) { $1 }
    for screen in enumeration.opened { isOpened[screen.index] = true }
    undecided = undecided.filter { !isFound($0) }
    if enumeration.isExhaustive { (gap, undecided) = (nil, []) }
  }

  /// Returns whether the verdict settles the goal.
  private mutating func record(_ verdict: Prover.Verdict, for goal: Goal) -> Bool {
    if case .undecided = verdict { return false }
    if case .reached(let replay) = verdict {
      for screen in replay.opened { isOpened[screen.index] = true }
      if case .problem(let problem) = goal { found[problem] = replay }
      if !sought.isEmpty, replay.trace.steps.count < path?.trace.steps.count ?? .max { path = replay }
    }
    return true
  }

  private func isFound(_ goal: Goal) -> Bool {
    switch goal {
    case .problem(let problem): found[problem] != nil
    case .opens(let screen): sought.isEmpty ? isOpened[screen.index] : path != nil
    default: false
    }
  }

  /// True if the goal was reached, or ruled out at a lower precision.
  private func isSettled(_ goal: Goal) -> Bool {
    switch goal {
    case .problem where !sought.isEmpty: true
    case .opens(let screen) where !sought.isEmpty && !sought.contains(screen): true
    default: isFound(goal) || gap == nil && !undecided.contains(goal)
    }
  }
}
