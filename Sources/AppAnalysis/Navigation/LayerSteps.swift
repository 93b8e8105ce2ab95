import AppSource

/// Presenting and dismissing.
package struct LayerSteps {
  let steps: Steps

  private var run: Evaluation { steps.run }
  private var stage: Stage { steps.stage }

  /// False where the move has opened a screen already. What only some data puts over that is tried second, so that a
  /// limit cuts the prompts and not the screen under them. A launch may well present its main screen over a first one.
  package func expectsPresentation(ofAlert isAlert: Bool) -> Bool {
    let isNew = { (screen: ObjectID) in stage[screen].openedInMove == run.state.move }
    guard stage.route.contains(where: isNew) else { return true }
    return !isAlert && stage.topLevel == 0 && stage.root.map(isNew) == true
  }

  /// Without a source, from whatever is on top. False if nothing is presented.
  @discardableResult
  package func present(_ target: ObjectID, from source: ObjectID?, style: Name?, hidesPresenter: Bool, animated: Bool)
    -> Bool
  {
    guard run.commit() else { return false }
    guard let top = stage.top ?? source.flatMap(whereKnown) else {
      steps.setRoot(target)
      return true
    }
    let source =
      source.flatMap { stage.ancestors(of: $0).last.flatMap { stage[$0].formerStack } ?? whereKnown($0) } ?? top
    if let level = stage.level(of: target), level <= stage.topLevel {
      guard run.state.heap[target].origin.unknown == nil else { return false }
      let incident = Incident(
        .alreadyShown, at: steps.place, source: steps.name(source), target: steps.name(target), detail: "on screen")
      steps.fail(.present, target, from: source, incident, crashes: true)
      return false
    }
    if let parent = stage[target].parent, run.state.heap[parent].origin.move == run.state.move,
      stage[parent].role == .stack
    {
      let incident = Incident(
        .alreadyShown, at: steps.place, source: steps.name(source), target: steps.name(target),
        detail: "inside a navigation controller")
      steps.fail(.present, target, from: source, incident, crashes: true)
      return false
    }
    if let obstacle = obstacle(to: target, from: source) {
      steps.fail(.present, target, from: source, obstacle)
      run.log.steps[run.log.steps.count - 1].style = style
      return false
    }
    noteRepeat(of: target)
    add(
      Layer(
        root: target, presenter: source, style: style, hidesPresenter: hidesPresenter, isAppearing: true,
        isAnimated: animated))
    return true
  }

  /// Puts a screen over all others, which nothing can refuse.
  package func cover(with target: ObjectID) {
    guard run.commit() else { return }
    guard let top = stage.top else { return steps.setRoot(target) }
    add(
      Layer(
        root: target, presenter: top, style: "overFullScreen", hidesPresenter: false, isAppearing: true,
        isAnimated: false))
  }

  /// Closes what covers the source's layer, or else that layer.
  package func dismiss(from source: ObjectID, animated: Bool) {
    guard run.commit(), let level = stage.level(of: source), level <= stage.topLevel else { return }
    noteClosing(.dismissDuringTransition)
    if level < stage.topLevel { return close(from: level, source: source, animated: animated) }
    // While a layer slides away, its presenter still has it, and a second call is ignored.
    if level < stage.layers.count, stage.layers[level].isAnimated { return }
    guard level > 0 else {
      var incident = Incident(.nothingPresented, at: steps.place, source: steps.name(source))
      // A root or a container has nowhere to go, so among other work this only clears away what may cover it.
      let isAmongWork = run.stack.frames.last.map { $0.method.function.body.count >= 3 } ?? false
      incident.isOnlyEffect = !(source == stage.root && isAmongWork || !animated && !stage[source].children.isEmpty)

      return steps.fail(.dismiss, nil, from: source, incident)
    }
    close(from: level - 1, source: source, animated: animated)
  }

  /// Closes the layers over the level.
  package func close(from level: Int, source: ObjectID?, animated: Bool) {
    guard run.commit(), level >= 0, level < stage.topLevel else { return }
    steps.perform(.dismiss, nil, from: source) { stage in
      for position in level..<stage.layers.count {
        (stage.layers[position].isDismissing, stage.layers[position].isAnimated) = (true, animated)
      }
    }
    steps.noteSecondClose()
  }

  package func finishDismissals() {
    guard stage.topLevel < stage.layers.count else { return }
    steps.change { $0.layers.removeLast($0.layers.count - $0.topLevel) }
  }

  /// Reports a call that closes while a presentation is under way. Whether UIKit drops it has changed between
  /// versions, so the run goes on as if it worked.
  func noteClosing(_ kind: Incident.Kind) {
    guard let layer = stage.layers.last, layer.isAppearing, layer.isAnimated, !layer.isDismissing,
      run.job.lifecycle == nil,
      let opening = run.log.steps.last, opening.target == layer.root, opening.lifecycle == nil
    else { return }
    var incident = Incident(kind, at: steps.place, target: steps.name(layer.root))
    incident.related = [("\(incident.target) starts to appear here", opening.place.span)]
    steps.report(incident)
  }

  private func add(_ layer: Layer) {
    finishDismissals()
    steps.perform(.present, layer.root, from: layer.presenter) { stage in
      stage.detach(layer.root)
      stage.layers.append(layer)
    }
    run.log.steps[run.log.steps.count - 1].style = layer.style
  }

  /// Nil for a screen that no known code has put in the window, though other code may have.
  private func whereKnown(_ source: ObjectID) -> ObjectID? {
    guard stage.level(of: source) == nil, let root = stage.ancestors(of: source).last, stage[root].openedAt == nil
    else { return source }
    let object = run.state.heap[root]
    let isFresh = object.origin.move == run.state.move && object.origin.unknown == nil
    return isFresh && object[Names.hasEscaped] == nil && run.job.lifecycle == nil ? source : nil
  }

  private func obstacle(to target: ObjectID, from source: ObjectID) -> Incident? {
    func incident(_ kind: Incident.Kind, _ detail: String) -> Incident {
      Incident(kind, at: steps.place, source: steps.name(source), target: steps.name(target), detail: detail)
    }
    func makeEarlyIncident(_ kind: Incident.Kind) -> Incident {
      var early = incident(kind, "is not in a window yet")
      early.circumstance = .isNotYetInWindow
      return early
    }
    guard let level = stage.level(of: source) else {
      var refusal =
        stage[source].openedAt == nil
        ? makeEarlyIncident(.presentOutsideWindow) : incident(.presentOutsideWindow, "has left the window")
      // A message about work whose screen has been closed meanwhile is not missed.
      if stage[source].openedAt != nil, run.log.hasWaited { refusal.timing = .race }
      if run.cause == .launch, run.state.decisions.lastMove > 0 { refusal.timing = .rare }
      if let guess = run.state.assumptions.first {
        refusal.assumptions = [
          Assumption(.unknownValue, at: guess.span, "\(refusal.source) is not shown by other code")
        ]
      }
      return refusal
    }
    if level > stage.topLevel { return incident(.presentDuringTransition, "is being dismissed") }
    let root = stage.roots[level]
    if let event = run.stack.loading == source ? .load : run.job.screen == source ? run.job.lifecycle : nil,
      event == .load || event == .willAppear,
      !run.log.hasWaited
    {
      let isNew = level == 0 ? stage[root].openedInMove == run.state.move : stage.layers[level - 1].isAppearing
      if isNew, event == .load || source == root { return makeEarlyIncident(.presentOutsideWindow) }
      if event == .load { steps.report(makeEarlyIncident(.presentWhileDetached)) }
    } else if level > 0, stage.layers[level - 1].isAppearing, stage.layers[level - 1].isAnimated,
      run.job.lifecycle == nil
    {
      var refusal = incident(.presentDuringTransition, "is still being presented")
      refusal.related = stage[root].openedAt.map { [("\(steps.name(root)) starts to appear here", $0.span)] } ?? []
      return refusal
    }
    guard level < stage.topLevel else { return nil }
    let cover = stage.layers[level]
    // A library's screen may have closed itself, and one that covers only its own context blocks nothing else.
    if stage[cover.root].isOpaque, stage[cover.root].openedInMove != run.state.move || run.log.hasWaited {
      close(from: level, source: cover.root, animated: false)
      return nil
    }
    if cover.style?.text.hasSuffix("urrentContext") == true, cover.presenter != source { return nil }
    var refusal = incident(.presentWhileCovered, steps.name(stage.top(in: cover.root)))
    refusal.related = stage[cover.root].openedAt.map { [("\(refusal.detail) is presented here", $0.span)] } ?? []
    if source == stage.root, let taken = run.log.rootTakenAt,
      taken.span != run.stack.frames.last?.method.function.place.span
    {
      refusal.related.append(("this code takes the window's root for the presenter", taken.span))
    }
    // Of two messages at once the user still sees one.
    let hasButtons = run.state.triggers.contains { $0.trigger.owner == cover.root && $0.trigger.cause == .tap }
    if stage[target].role == .alert, stage[cover.root].role == .alert, hasButtons { refusal.timing = .rare }
    // Two prompts at the launch collide only if both happen to be due.
    if run.cause == .launch, run.state.decisions.lastMove > 0 { refusal.timing = .rare }
    if stage[cover.root].isOpaque {
      refusal.assumptions = [Assumption(.unreadCode, at: steps.place.span, "\(refusal.detail) has not closed itself")]
    }
    return refusal
  }

  private func noteRepeat(of target: ObjectID) {
    let content = stage.top(in: target)
    guard let earlier = stage.route.last(where: { steps.showsSame(content, as: $0) }) else { return }
    var incident = Incident(.presentedAgain, at: steps.place, target: steps.name(content))
    incident.related = stage[earlier].openedAt.map { [("it is opened the first time here", $0.span)] } ?? []
    steps.report(incident)
  }
}
