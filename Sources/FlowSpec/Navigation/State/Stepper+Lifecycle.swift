/// What happens by itself as screens come and go, and while they are animated.
extension Stepper {
  /// Ends `move` if something else must happen first.
  mutating func takeTurn(for move: Move) -> Action? {
    let wasBacking = world.value(of: .isBacking) == 1
    let isAnimating = world.value(of: .animation) != 0
    world.set(.isBacking, to: 0)
    if move == .backFurther { return wasBacking ? nil : .impossible(.notOnOffer) }
    if world.top.screen == .none { return nil }

    for (variable, loads) in timetable.belongings[world.top.screen.index].loads where world.value(of: variable) == 0 {
      world.set(variable, to: 1)
      if let due = isDue(move, among: loads) { return due ? nil : .impossible(.busy) }
    }
    let plan = move.transition.map { navigator.plans[$0.index] }
    if plan?.runsAtLoad == true { return .impossible(.notOnOffer) }
    // A screen appears, and takes touches, only when the animation is over.
    let interrupts = plan?.trigger == .background || navigator.flow.work(of: move) != nil
    if isAnimating, interrupts { return nil }
    world.set(.animation, to: 0)
    if move == .wait { return isAnimating ? nil : .impossible(.notOnOffer) }

    while case let waiting = world.value(of: .appearances), waiting != 0 {
      world.set(.appearances, to: waiting & (waiting - 1))
      let (appearances, position) = (
        timetable.belongings[world.top.screen.index].appearances, waiting.trailingZeroBitCount
      )
      // Only the verifier pairs them with another screen, when it guesses which layers were lifted.
      guard appearances.indices.contains(position) else { continue }
      if let due = isDue(move, among: appearances[position]) { return due ? nil : .impossible(.busy) }
    }
    return plan?.trigger == .appear ? .impossible(.notOnOffer) : nil
  }

  /// Nil if none of the transitions can run.
  private mutating func isDue(_ move: Move, among transitions: [TransitionID]) -> Bool? {
    guard transitions.contains(where: { unmetCondition(of: $0) == nil }) else { return nil }
    return move.transition.map(transitions.contains) ?? false
  }

  /// Does what is left of a move when its steps are over.
  mutating func finishMove() -> Action {
    guard world.top.screen != .none else { return .rest }
    let top = timetable.belongings[world.top.screen.index]
    if progress.reveal != .unchanged {
      world.set(.appearances, to: progress.reveal == .nothing ? 0 : Int32((1 << top.appearances.count) - 1))
    }
    // Elsewhere the menu does nothing that the button would not do.
    if progress.isBacking, !top.appearances.isEmpty || !top.loads.isEmpty || ask(.back, .top) == .no,
      ask(.opener, .top) == .entry(.pushed)
    {
      world.set(.isBacking, to: 1)
    }
    progress = Progress()
    return .rest
  }

  /// Gives the frame's screen its variables: new ones, or those that it had when it was stashed.
  mutating func enter(_ frame: inout Frame, with values: StoreID?) {
    let variables = timetable.belongings[frame.screen.index].variables
    if !variables.isEmpty { frame.saved = world.exchange(variables, for: values) }
    if timetable.hasAppearances, !isUnderLiftedLayers { progress.reveal = .inLayer }
  }

  /// Takes them away, and returns them.
  mutating func leave(_ frame: Frame) -> StoreID {
    if timetable.hasAppearances, !isUnderLiftedLayers, progress.reveal != .throughLayers {
      if frame.isPresented {
        progress.reveal = frame.hidesPresenter ? .throughLayers : .nothing
      } else if cursor.removal != .layer {
        progress.reveal = .inLayer
      }
    }
    let variables = timetable.belongings[frame.screen.index].variables
    return variables.isEmpty ? .empty : world.exchange(variables, for: frame.saved)
  }

  private var isUnderLiftedLayers: Bool {
    cursor.job == .lift || progress.lifted != .none
      || progress.restored != .none && timetable.stashes[progress.restored].isLifted
  }

  /// Does what is due before `frame` leaves for good. Where there is much, it pauses in between, so that the verifier
  /// does not have to look at all of a screen's work together.
  mutating func prepareDeparture(of frame: Frame) -> Action? {
    let belongings = timetable.belongings[frame.screen.index]
    if cursor.awaitsDelegate, progress.chores == 0,
      let delegate = belongings.swipes.first(where: { unmetCondition(of: $0) == nil })
    {
      cursor.awaitsDelegate = false
      load(delegate)
      world.note(.calls(delegate))
    }
    while progress.leaving != .none || progress.chores < belongings.chores.count {
      if progress.leaving != .none {
        closeHiddenFrame()
        return .pause
      }
      perform(belongings.chores[Int(progress.chores)])
      progress.chores += 1
      if belongings.chores.count > 2 { return .pause }
    }
    progress.chores = 0
    if frame.startsLayer { cursor.awaitsDelegate = false }

    if hasMoreSteps, progress.gone == .none, timetable.usesOwnState[cursor.transition.index],
      let screen = navigator.flow.transitions[cursor.transition].screen,
      navigator.sets.contains(timetable.hosts[screen.index], frame.screen)
    {
      let steps = navigator.steps[Int(cursor.nextStep)..<Int(navigator.plans[cursor.transition.index].steps.upperBound)]
      let tested = steps.flatMap { $0.condition?.flags ?? [] }.filter { navigator.flow.flags[$0].screen == screen }
      progress.goneFlags = snapshot(of: tested)
      progress.gone = screen
    }
    return nil
  }

  private mutating func perform(_ chore: Timetable.Chore) {
    // The chore's screen is there, even if a later instance has left in this move.
    let gone = progress.gone
    progress.gone = .none
    defer { progress.gone = gone }
    switch chore {
    case .run(let transition):
      guard unmetCondition(of: transition) == nil else { return }
      world.note(.calls(transition))
      var steps = navigator.flow.transitions[transition].steps[...]
      while let step = steps.popFirst() {
        if case .change(let change) = step { apply(change) }
        if case .only(let condition, let count) = step, !holds(condition) { steps.removeFirst(count) }
      }
    case .abandon(let work):
      abandon(work)
    case .closeTab(let variable):
      if hiddenScreen == .none { progress.leaving = takeKeptTab(from: variable) }
    }
  }

  private mutating func closeHiddenFrame() {
    let stashed = timetable.stashes[progress.leaving]
    progress.leaving = world.rest(of: progress.leaving)
    let belongings = timetable.belongings[stashed.frame.screen.index]
    guard !belongings.chores.isEmpty else { return }
    let saved = world.exchange(belongings.variables, for: stashed.values)
    hiddenScreen = stashed.frame.screen
    for chore in belongings.chores { perform(chore) }
    hiddenScreen = .none
    _ = world.exchange(belongings.variables, for: saved)
  }

  /// A fault if UIKit refuses this kind of navigation now.
  mutating func animate(_ next: Animation) -> Action? {
    guard navigator.isTimed, timetable.hasAnimations, progress.lifted == .none else { return nil }
    let current = Animation(rawValue: world.value(of: .animation)) ?? .nothing
    if current.refuses(next) { return fault(.overlaps(current, next)) }
    if isStepAnimated, next != .pop, next.rawValue > current.rawValue {
      world.set(.animation, to: next.rawValue)
      world.note(.animates(next))
    }
    return nil
  }
}
