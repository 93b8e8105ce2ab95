/// How a move reads and writes flags, and starts and finishes work.
extension Stepper {
  var timetable: Timetable { navigator.timetable }

  mutating func value(of flag: FlagID) -> Int32 {
    let slot = timetable.layout.flags[flag.index]
    if slot.screen == progress.gone {
      return slot.initial + timetable.stores[progress.goneFlags][orZero: slot.variable]
    }
    return slot.initial + (isPresent(slot.screen) ? world.value(of: slot.variable) : 0)
  }

  mutating func holds(_ condition: Condition) -> Bool {
    (condition.anyOf.isEmpty || holds(oneOf: condition.anyOf)) && !holds(oneOf: condition.noneOf)
  }

  mutating func apply(_ change: Change) {
    switch change {
    case .set(let flag, let value):
      write(value, to: flag)
    case .add(let amount, let flag):
      write(min(max(value(of: flag) + amount, 0), timetable.layout.flags[flag.index].highest), to: flag)
    case .start(let work):
      let slot = timetable.layout.works[work.index]
      if isPresent(slot.screen) {
        world.set(slot.pending, to: min(world.value(of: slot.pending) + 1, slot.most))
      } else {
        addLate(1, of: slot)
      }
      world.note(.changes(change))
    case .cancel(let work):
      let slot = timetable.layout.works[work.index]
      if isPresent(slot.screen) { world.set(slot.pending, to: 0) } else { setLate(0, of: slot) }
      world.note(.changes(change))
    }
  }

  /// How much of the work is pending: for the last instance of its screen, or else for those that have left.
  mutating func pending(_ work: WorkID, late: Bool) -> Int32 {
    let slot = timetable.layout.works[work.index]
    if late { return slot.late.map { world.value(of: $0) } ?? 0 }
    return isPresent(slot.screen) ? world.value(of: slot.pending) : 0
  }

  /// Returns false if none of the work is pending.
  mutating func receive(_ work: WorkID, late: Bool) -> Bool {
    guard pending(work, late: late) > 0 else { return false }
    let slot = timetable.layout.works[work.index]
    if late, let screen = slot.screen {
      (progress.isLate, progress.gone) = (true, screen)
      progress.goneFlags = slot.snapshot.map { ID(Int(world.value(of: $0))) } ?? .empty
    }
    return true
  }

  mutating func consume(_ work: WorkID) {
    let slot = timetable.layout.works[work.index]
    let left = pending(work, late: progress.isLate) - 1
    if progress.isLate { setLate(left, of: slot) } else { world.set(slot.pending, to: left) }
  }

  /// Ends work to which none of its transitions applies.
  mutating func finish(_ work: WorkID, late: Bool) -> Action? {
    let outcomes = navigator.flow.works[work].outcomes
    guard outcomes.contains(where: { !navigator.flow.transitions[$0].repeats }), receive(work, late: late) else {
      return .impossible(.notOnOffer)
    }
    for outcome in outcomes where unmetCondition(of: outcome) == nil { return .impossible(.excluded) }
    consume(work)
    return nil
  }

  /// The work's screen leaves, and what is pending goes on without it.
  mutating func abandon(_ work: WorkID) {
    let slot = timetable.layout.works[work.index]
    let count = hasMoreSteps ? world.value(of: slot.pending) : world.valueToOverwrite(slot.pending)
    if count > 0 { addLate(count, of: slot) }
  }

  mutating func snapshot(of flags: [FlagID]) -> StoreID {
    var values = Store()
    for flag in flags {
      let slot = timetable.layout.flags[flag.index]
      values[orZero: slot.variable] = value(of: flag) - slot.initial
    }
    return timetable.stores.intern(values)
  }

  /// True for the app itself.
  mutating func isPresent(_ screen: ScreenID?) -> Bool {
    guard let screen else { return true }
    let hosts = timetable.hosts[screen.index]
    return screen != progress.gone && (navigator.sets.contains(hosts, hiddenScreen) || isOnRoute(hosts))
  }

  mutating func isInFront(_ screen: ScreenID) -> Bool {
    if screen == progress.gone { return false }
    world.note(.testsFront(screen))
    if navigator.sets.contains(timetable.hosts[screen.index], world.top.screen) { return true }
    let containers = timetable.containerHosts[screen.index]
    return containers != .empty && ask(.inFront, .last(containers)) != .absent
  }

  private mutating func holds(oneOf alternatives: [[Condition.Test]]) -> Bool {
    alternatives.contains { tests in tests.allSatisfy { passes($0) } }
  }

  private mutating func passes(_ test: Condition.Test) -> Bool {
    switch test {
    case .flag(let flag, let values): values & 1 << value(of: flag) != 0
    case .onRoute(let screen, let isExpected): isPresent(screen) == isExpected
    case .inFront(let screen): isInFront(screen)
    case .isInTime: !progress.isLate
    }
  }

  private mutating func write(_ value: Int32, to flag: FlagID) {
    let slot = timetable.layout.flags[flag.index]
    guard isPresent(slot.screen) else { return }
    world.set(slot.variable, to: value - slot.initial)
    world.note(.changes(.set(flag, to: value)))
  }

  private mutating func addLate(_ count: Int32, of slot: StoreLayout.WorkSlot) {
    guard let late = slot.late else { return }
    let flags = snapshot(of: slot.lateFlags)
    world.set(late, to: min(world.valueToOverwrite(late) + count, slot.most))
    if let snapshot = slot.snapshot { world.set(snapshot, to: flags.raw) }
  }

  private mutating func setLate(_ count: Int32, of slot: StoreLayout.WorkSlot) {
    guard let late = slot.late else { return }
    world.set(late, to: count)
    if count == 0, let snapshot = slot.snapshot { world.set(snapshot, to: 0) }
  }
}
