/// Takes a move from one change of the route to the next. This is the one definition of what moves do.
struct Stepper<Surroundings: World> {
  let navigator: Navigator
  var world: Surroundings
  var cursor: Cursor = Cursor()
  var progress: Progress = Progress()
  /// These two last only while a step starts, or a frame of a hidden tab leaves.
  var isStepAnimated: Bool = false
  var hiddenScreen: ScreenID = .none

  /// Goes on with the move until it changes the route or ends.
  mutating func advance() -> Action {
    while true {
      if cursor.removal != .nothing { return removeTop() }
      let action: Action? =
        if cursor.job != .nothing {
          continueJob()
        } else if cursor.hide.isUnderWay {
          continueHide()
        } else if progress.restored != .none {
          continueRestoring()
        } else if progress.lifted != .none {
          restoreLayers()
        } else if progress.completesSoftDismiss {
          completeSoftDismiss()
        } else if hasMoreSteps {
          isAtFork ? .fork : startNextStep()
        } else if cursor.doubleTap != .none {
          finishTap()
        } else {
          navigator.isTimed ? finishMove() : .rest
        }
      if let action { return action }
    }
  }

  var hasMoreSteps: Bool {
    cursor.transition != .none && cursor.nextStep < navigator.plans[cursor.transition.index].steps.upperBound
  }

  private var isAtFork: Bool {
    cursor.tree != .none
      && cursor.nextStep
        == navigator.plans[cursor.transition.index].steps.lowerBound + navigator.eventForest.trees[cursor.tree].depth
  }

  func traits(of screen: ScreenID) -> Navigator.Traits { navigator.traits[screen.index] }

  mutating func ask(_ kind: Query.Kind, _ anchor: Anchor, target: ScreenID = .none) -> Answer {
    world.ask(Query(kind: kind, anchor: anchor, target: target))
  }

  mutating func isOnRoute(_ set: ScreenSet) -> Bool { set != .empty && world.ask(.presence(of: set)) == .yes }

  mutating func warn(_ rule: Rule, if query: Query? = nil) {
    if cursor.doubleTap == .none { world.warn(of: Problem(rule, .transition(cursor.transition)), if: query) }
  }

  func fault(_ reason: Fault.Reason) -> Action {
    let fault = Fault(reason: reason, isInHideHandler: cursor.hide.isUnderWay)
    guard cursor.doubleTap != .none else { return .fault(fault) }
    let crashes = navigator.doubleTaps[cursor.doubleTap].isSecondTap && fault.crashesOnSecondTap
    return .endDoubleTap(crashes ? .duplicateDispatchCrash : nil, fault)
  }

  /// Ends a branch on which the verifier has assumed answers that no one route gives together.
  var contradiction: Action { .impossible(.notOnOffer) }

  mutating func add(_ frame: Frame, isChild: Bool = false, values: StoreID? = nil) -> Action {
    var frame = frame
    if navigator.isTimed { enter(&frame, with: values) }
    cursor.job = traits(of: frame.screen).isContainer ? .fill : .nothing
    if cursor.doubleTap != .none { noteAdded(frame.screen) }
    forgetWhatIsOver()
    return .add(frame, isChild: isChild)
  }

  mutating func remove(_ removal: Cursor.Removal, by leaving: Leaving?) {
    cursor.removal = removal
    cursor.leaving = leaving
  }

  private mutating func removeTop() -> Action {
    let frame = world.top
    let leaving = cursor.leaving
    guard frame.entry != .floor else { return contradiction }
    if navigator.isTimed, !progress.ignoresState {
      if leaving != nil, let action = prepareDeparture(of: frame) { return action }
      takeOff(frame)
    }
    if cursor.doubleTap != .none {
      noteRemoved(frame.screen)
    } else if let leaving, !navigator.departures.isEmpty {
      warnOfDeparture(of: frame, by: leaving)
    }
    let isLast =
      switch cursor.removal {
      case .nothing, .oneFrame: true
      case .stackChild: frame.isStackChild
      case .pushedOrPresented: !frame.isContained
      case .layer: frame.startsLayer
      }
    if cursor.removal == .stackChild {
      cursor.anchor = isLast ? Anchor(mark: frame.sibling) : .top
      if cursor.job == .replace, frame.entry == .stackRoot { cursor.job = .refill }
    } else if cursor.job == .leaveTab {
      noteLeftForTab(frame)
    } else if navigator.sets.reaches(&cursor.anchor, at: frame.screen) {
      cursor.anchor = .top
    }
    if isLast { cursor.removal = .nothing }
    if cursor.hide.isUnderWay, let fault = noteHidden(frame) { return fault }
    forgetWhatIsOver()
    return .remove(leaving)
  }

  private mutating func warnOfDeparture(of frame: Frame, by leaving: Leaving) {
    for concern in navigator.departures.concerns(about: frame) where concern.ways.contains(leaving) {
      if case .coordinator(let coordinator) = concern.problem.subject, cursor.releaser != .none,
        navigator.flow.transitions[cursor.releaser].releases.contains(coordinator)
      {
        continue
      }
      world.warn(of: concern.problem, if: nil)
    }
  }

  private mutating func forgetWhatIsOver() {
    let isJobOver = cursor.job == .nothing || cursor.job == .fill
    if isJobOver {
      cursor.anchor = .top
      cursor.target = .none
    }
    if cursor.removal == .nothing { cursor.leaving = nil }
    guard !hasMoreSteps, !cursor.hide.isUnderWay, cursor.doubleTap == .none, cursor.job != .lift else { return }
    if navigator.isTimed { progress.forgetSteps() }
    cursor.transition = .none
    cursor.nextStep = 0
    if isJobOver, cursor.removal == .nothing { cursor.releaser = .none }
  }
}
