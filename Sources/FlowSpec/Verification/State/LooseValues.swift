/// What the graph knows of the state that its slice leaves out.
///
/// Away from the screens that use it, a group is dropped from the store, and its values go into one set for the whole
/// flow. A move that reads it again guesses each of them. So independent groups add up where they would multiply.
final class LooseValues {
  /// What can be guessed.
  enum Source: Hashable {
    case group(GroupID)
    /// What lies over the lowest frame of a deep stash.
    case rest(of: Stash)
  }

  private struct Cell {
    var values: [Int32] = []
    var known: Set<Int32> = []
    var waiting: [ID<Job>] = []
  }

  let slice: Slice
  /// The ways in which dropped work can finish that depend on the route, by the screens that must be on it.
  private(set) var replies: [ScreenSet: [Move]] = [:]
  private(set) var replyTriggers: SparseSet = SparseSet()
  var hasNewReplies: Bool = false
  /// Late replies that would navigate. They end their run wherever they arrive, so the graph does not play them.
  private(set) var lateNavigations: [(transition: TransitionID, group: GroupID)] = []

  private let navigator: Navigator
  private let meter: WorkMeter
  private let partition: Partition
  private var cells: [Source: Cell] = [:]
  private var classified: Set<Move> = []
  private var reportedLate: Set<TransitionID> = []
  private var woken: [ID<Job>] = []

  init(_ navigator: Navigator, slice: Slice, meter: WorkMeter) {
    self.navigator = navigator
    self.slice = slice
    self.meter = meter
    partition = navigator.partition
    guard !slice.hasAllGroups else { return }
    for (id, group) in zip(partition.groups.ids, partition.groups) where !slice.follows(id) {
      guard group.variables.contains(where: { navigator.timetable.layout.variables[$0].screen == nil }) else {
        continue
      }
      record(Store(zeros: group.variables), of: id)
    }
  }

  /// The values so far. The job is woken when there are more.
  func values(of source: Source, waking job: ID<Job>) -> [Int32] {
    if cells[source]?.waiting.last != job { cells[source, default: Cell()].waiting.append(job) }
    return cells[source]?.values ?? []
  }

  func takeWoken() -> [ID<Job>] {
    defer { woken = [] }
    return woken
  }

  func forgetWaitingJobs() {
    woken = []
    cells = cells.mapValues { Cell(values: $0.values, known: $0.known) }
  }

  /// The store without the groups that are neither followed nor to be kept.
  func narrowed(_ store: Store, keeping isKept: (GroupID) -> Bool) -> Store {
    var narrowed = store
    for binding in store.bindings where narrowed[binding.variable] != nil {
      let group = partition.group(of: binding.variable)
      guard !slice.follows(group), !isKept(group) else { continue }
      var dropped = Store()
      for variable in partition.groups[group].variables {
        (dropped[variable], narrowed[variable]) = (store[variable], nil)
      }
      record(dropped, of: group)
    }
    return narrowed
  }

  func stash(_ frame: StashedFrame) -> Stash {
    guard frame.depth > slice.stashDepth else { return navigator.timetable.stashes.intern(frame) }
    var lowest = frame
    (lowest.rest, lowest.depth) = (.unknown, .max / 2)
    let values = navigator.timetable.stores[frame.values]
    lowest.values = navigator.timetable.stores.intern(
      narrowed(values) { group in partition.groups[group].variables.contains { values[$0] == nil } })
    let stash = navigator.timetable.stashes.intern(lowest)
    _ = add(frame.rest.raw, to: .rest(of: stash))
    return stash
  }

  private func add(_ value: Int32, to source: Source) -> Bool {
    meter.done += 2
    guard cells[source, default: Cell()].known.insert(value).inserted else { return false }
    cells[source]?.values.append(value)
    woken += cells[source]?.waiting ?? []
    cells[source]?.waiting = []
    return true
  }

  /// Adds the values, and all that pending work can make of them while its screen is not in front.
  private func record(_ values: Store, of group: GroupID) {
    var pending = [values]
    while let store = pending.popLast() {
      guard add(navigator.timetable.stores.intern(store).raw, to: .group(group)) else { continue }
      for move in navigator.moves(finishingWorkIn: store) {
        meter.done += 8
        let screen = navigator.flow.work(of: move).flatMap { navigator.flow.works[$0].screen }
        let world = Elsewhere(navigator, store: store, screen: screen, isOnRoute: !move.isLate)
        var stepper = Stepper(navigator: navigator, world: world)
        let action = stepper.begin(move)
        if stepper.world.hasLookedFurther {
          addReply(move, needing: move.isLate ? nil : screen)
        } else if case .rest = action {
          pending.append(stepper.world.store)
        } else if case .fault = action, let transition = move.transition,
          reportedLate.insert(transition).inserted
        {
          lateNavigations.append((transition, group))
        }
      }
    }
  }

  private func addReply(_ move: Move, needing screen: ScreenID?) {
    guard classified.insert(move).inserted else { return }
    let hosts = screen.map { navigator.timetable.hosts[$0.index] }.flatMap { navigator.sets.isWatched($0) ? $0 : nil }
    replies[hosts ?? .all, default: []].append(move)
    if let hosts { replyTriggers.insert(hosts.raw) }
    hasNewReplies = true
  }
}

extension Store {
  init(zeros variables: [VariableID]) {
    self.init()
    for variable in variables { self[variable] = 0 }
  }
}

/// Any route on which one screen is not in front, with one group of the store. It notices when a move wants more.
private struct Elsewhere: World {
  private let screen: ScreenID?
  private let hosts: ScreenSet
  private let containerHosts: ScreenSet
  /// Once the screen has left, only the route can tell whether another instance is on it.
  private let isOnRoute: Bool
  private(set) var store: Store
  private(set) var hasLookedFurther: Bool = false

  var top: Frame { .floor }
  var countingLimit: Int32 { 0 }

  init(_ navigator: Navigator, store: Store, screen: ScreenID?, isOnRoute: Bool) {
    hosts = screen.map { navigator.timetable.hosts[$0.index] } ?? .empty
    containerHosts = screen.map { navigator.timetable.containerHosts[$0.index] } ?? .empty
    (self.store, self.screen, self.isOnRoute) = (store, screen, isOnRoute)
  }

  mutating func ask(_ query: Query) -> Answer {
    if isOnRoute, query == .presence(of: hosts) { return .yes }
    if query != Query(kind: .inFront, anchor: .last(containerHosts)) { hasLookedFurther = true }
    return .absent
  }

  func warn(of problem: Problem, if query: Query?) {}

  mutating func note(_ remark: Remark) {
    switch remark {
    case .acts: hasLookedFurther = true
    case .testsFront(let other) where other != screen: hasLookedFurther = true
    default: break
    }
  }

  mutating func value(of variable: VariableID) -> Int32 {
    if store[variable] == nil, !VariableID.registers.contains(variable) { hasLookedFurther = true }
    return store[orZero: variable]
  }

  mutating func valueToOverwrite(_ variable: VariableID) -> Int32 { value(of: variable) }

  mutating func set(_ variable: VariableID, to value: Int32) {
    _ = self.value(of: variable)
    if store[variable] != nil { store[variable] = value }
  }

  // Only a step that acts comes to these.
  func exchange(_ variables: [VariableID], for values: StoreID?) -> StoreID { .empty }
  func stash(_ frame: StashedFrame) -> Stash { .none }
  func rest(of stash: Stash) -> Stash { .none }
}
