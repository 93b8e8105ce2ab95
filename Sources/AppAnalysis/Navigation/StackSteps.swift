import AppSource

/// Pushing and popping.
package struct StackSteps {
  let steps: Steps

  private var run: Evaluation { steps.run }
  private var stage: Stage { steps.stage }

  /// `allowsStack` is for a split view, which does push one stack on another.
  package func push(_ target: ObjectID, on stack: ObjectID, allowsStack: Bool = false) {
    guard steps.prepare(stack) else { return }
    let (source, name) = (steps.name(stage[stack].children.last ?? stack), steps.name(target))
    if stage[target].role == .alert || stage[target].role == .stack && !allowsStack {
      let incident = Incident(.pushOfContainer, at: steps.place, source: source, target: name)
      return steps.fail(.push, target, from: stack, incident, crashes: true)
    }
    if stage[stack].children.contains(target) {
      guard run.state.heap[target].origin.unknown == nil else { return }
      let incident = Incident(.alreadyShown, at: steps.place, source: source, target: name, detail: "on this stack")
      return steps.fail(.push, target, from: stack, incident, crashes: true)
    }
    if let top = stage[stack].children.last, stage.level(of: stack) != nil, isRepeated, steps.showsSame(target, as: top)
    {
      steps.report(Incident(.pushedOverItself, at: steps.place, target: name))
    }
    let verb: ModelStep.Verb = stage[stack].children.isEmpty ? .replace : .push
    set(stack, to: stage[stack].children + [target], verb, target: target, animated: true)
  }

  package func replace(_ stack: ObjectID, with screens: [ObjectID], animated: Bool) {
    guard steps.prepare(stack), screens != stage[stack].children else { return }
    let old = stage[stack].children
    let verb: ModelStep.Verb =
      old.starts(with: screens) ? .popTo : !old.isEmpty && screens.starts(with: old) ? .push : .replace
    screens.filter { !old.contains($0) }.forEach(steps.noteOwners)
    set(stack, to: screens, verb, target: screens.last, animated: animated)
    for screen in screens { steps.noteOpened(screen, inside: stack) }
  }

  /// Gives the screen that it takes off.
  @discardableResult
  package func pop(_ stack: ObjectID, animated: Bool) -> ObjectID? {
    guard steps.prepare(stack) else { return nil }
    let children = stage[stack].children
    if children.count < 2, let outer = stage[stack].parent, stage[outer].role == .stack {
      return pop(outer, animated: animated)
    }
    guard children.count > 1 else {
      guard stage.level(of: stack) != nil else { return nil }
      var incident = Incident(.popAtRoot, at: steps.place, source: steps.name(children.first))
      // A container that takes one of its stacks back, as a tab bar does on a second tap, misses nothing.
      incident.isOnlyEffect = run.job.screen.map { !stage.ancestors(of: stack).dropFirst().contains($0) } ?? true
      steps.fail(.pop, nil, from: stack, incident)
      return nil
    }
    if stage.level(of: stack) == stage.layers.count - 1 { steps.layers.noteClosing(.popDuringTransition) }
    set(stack, to: children.dropLast(), .pop, target: nil, animated: animated)
    steps.noteSecondClose()
    return children.last
  }

  /// Without a target, to the root.
  package func pop(_ stack: ObjectID, to target: ObjectID?, animated: Bool) {
    guard steps.prepare(stack) else { return }
    let children = stage[stack].children
    guard let position = target.map(children.firstIndex) ?? 0 else {
      let incident = Incident(
        .missingTarget, at: steps.place, source: steps.name(children.last), target: steps.name(target),
        detail: "on the stack")
      return steps.fail(.popTo, target, from: stack, incident, crashes: true)
    }
    guard position + 1 < children.count else { return }
    set(
      stack, to: Array(children[...position]), target == nil ? .popToRoot : .popTo, target: target, animated: animated)
  }

  /// A call on the stack of a screen that has none.
  package func failWithoutStack(_ verb: ModelStep.Verb, _ target: ObjectID?, from source: ObjectID) {
    guard run.commit() else { return }
    let hasLeft = stage.level(of: source) == nil
    // A screen that is not shown yet may be put on a stack later, and code for one that has long gone does no harm.
    let origin = run.state.heap[source].origin
    let isStray =
      verb == .push && run.cause == .tap && run.stack.loading == nil && stage[source].openedAt == nil
      && origin.unknown == nil && origin.move == run.state.move
    if hasLeft, !isStray, !run.log.departed.contains(source) { return }
    let opens = verb == .push || verb == .replace
    var incident = Incident(
      opens ? .pushWithoutStack : .popWithoutStack, at: steps.place, source: steps.name(source),
      target: steps.name(target),
      detail: hasLeft && isStray
        ? "is a new instance, not the one on screen"
        : hasLeft ? "has just left its navigation stack" : "is in no navigation stack")
    if hasLeft { incident.circumstance = isStray ? .isNewInstance : .hasJustLeft }
    if !hasLeft, let root = stage.ancestors(of: source).last, let opened = stage[root].openedAt {
      incident.related = [("\(steps.name(root)) is shown without a stack here", opened.span)]
    }
    steps.fail(verb, target, from: source, incident)
  }

  /// An event can come any number of times, and a subscription may have been made twice.
  private var isRepeated: Bool {
    run.cause == .event || run.log.steps.contains { $0.verb == .push && $0.place == steps.place }
  }

  private func set(_ stack: ObjectID, to screens: [ObjectID], _ verb: ModelStep.Verb, target: ObjectID?, animated: Bool)
  {
    let old = stage[stack].children
    guard stage.level(of: stack) != nil else {
      target.map(steps.noteOwners)
      return run.state.stage.setChildren(of: stack, to: screens)
    }
    if !old.isEmpty, old.last != screens.last { steps.noteIfHidden(stack, changing: verb == .push ? target : nil) }
    steps.perform(verb, target, from: stack) { stage in
      stage.setChildren(of: stack, to: screens)
      stage[stack].firstRoot = stage[stack].firstRoot ?? old.first ?? screens.first
      if stage[stack].formerTop == nil || old.last.map(stage.appeared.contains) == true {
        stage[stack].formerTop = old.last
      }
      // The top screen keeps its stack while it slides away.
      if animated, let top = old.last, !screens.contains(top) { stage[top].formerStack = stack }
    }
    for screen in old where !screens.contains(screen) {
      run.state.jobs.append(Layout.job(.removed, of: screen, timing: .afterAnimation, in: run.state))
    }
  }
}
