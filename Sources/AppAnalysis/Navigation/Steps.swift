import AppSource

/// The changes that code can make to the stage, and what goes wrong with them. Each settles its path first.
package struct Steps {
  unowned(unsafe) let run: Evaluation

  var stage: Stage { run.state.stage }
  var place: SourcePlace { run.stack.appPlace }

  package var stacks: StackSteps { StackSteps(steps: self) }
  package var layers: LayerSteps { LayerSteps(steps: self) }

  /// The screen that the value is. One that is not known stands for a library's, which may close itself.
  package func screen(from value: Value) -> ObjectID? {
    let value = Storage(run: run).current(run.resolve(value))
    guard run.isLive, let id = Storage(run: run).materialize(value) else { return nil }
    let type = run.state.heap[id].type
    if !stage.isScreen(id) { run.state.stage[id] = ScreenNode(role: .screen) }
    guard run.state.heap[id].origin.unknown != nil, stage[id].openedAt == nil, !stage[id].isPlaced else { return id }
    run.state.stage[id].mayCloseItself = true
    guard !type.isAppsOwn else { return id }
    (run.state.stage[id].isOpaque, run.state.stage[id].name) = (true, "unknown screen")
    if stage[id].role != .alert { run.state.stage[id].role = .screen }
    // What the app makes of a library's type is that library's screen.
    if run.state.heap[id].origin.unknown?.name == nil, type.isLibrary, !Names.anyTypes.contains(type.name),
      run.program.role(of: type) == nil
    {
      run.state.stage[id].name = nil
    } else {
      run.coverage.noteDoubt(place, because: "which screen it opens is not known")
    }
    return id
  }

  /// True if the value is a screen of which it is known where it is.
  package func isPlaced(_ value: Value) -> Bool {
    guard let id = value.object, stage.isScreen(id) else { return false }
    return run.state.heap[id].origin.unknown == nil || stage[id].openedAt != nil || stage[id].isPlaced
  }

  /// For code that asks the window for its root, which is often the line to change when a present is refused.
  package func takeRoot() -> ObjectID? {
    run.log.rootTakenAt = run.stack.frames.last.flatMap { $0.scope.isStub ? nil : $0.method.function.place }
    return stage.root
  }

  package func setRoot(_ target: ObjectID) {
    guard run.commit(), stage.root != target else { return }
    if let top = stage.layers[..<stage.topLevel].last, !stage[top.root].isOpaque {
      report(Incident(.rootUnderLayer, at: place, target: name(target), detail: name(stage.top(in: top.root))))
    }
    perform(.root, target, from: nil) { stage in
      stage.detach(target)
      (stage.root, stage.layers) = (target, [])
    }
  }

  package func select(_ position: Int, in container: ObjectID) {
    guard stage[container].children.indices.contains(position), prepare(container),
      stage[container].selected != position
    else { return }
    let target = stage[container].children[position]
    guard stage.level(of: container) != nil else {
      run.state.stage[container].selected = position
      return
    }
    noteIfHidden(container, changing: target)
    perform(.select, target, from: container) { $0[container].selected = position }
  }

  /// The tabs, columns or pages. A change of these is no step of its own.
  package func setChildren(of container: ObjectID, to children: [ObjectID]) {
    guard prepare(container) else { return }
    children.forEach(noteOwners)
    change { $0.setChildren(of: container, to: children) }
    for child in children { noteOpened(child, inside: container) }
  }

  package func embed(_ child: ObjectID, in parent: ObjectID) {
    guard prepare(parent), stage[child].parent != parent, !stage.ancestors(of: parent).contains(child) else { return }
    noteOwners(of: child)
    change { stage in
      stage.detach(child)
      stage[child].parent = parent
      stage[parent].embedded.append(child)
    }
    noteOpened(child, inside: parent)
    if stage.level(of: parent) != nil, run.job.lifecycle == nil { record(.embed, child, from: parent) }
  }

  /// Records a change of a container's children, which the body makes, as a step that shows the target.
  package func show(_ target: ObjectID, in container: ObjectID, _ body: () -> Void) {
    guard run.commit() else { return }
    record(.embed, target, from: container)
    body()
  }

  /// Lets a screen become another where it is, as when state decides what it shows. For the window's that is a step.
  package func transform(_ screen: ObjectID, _ body: () -> Void) {
    guard run.commit() else { return }
    let before = stage.route
    body()
    guard screen == stage.root else { return }
    record(.root, screen, from: nil)
    let after = stage.route
    run.log.steps[run.log.steps.count - 1].closed = before.filter { !after.contains($0) }
  }

  /// The app raises an exception here.
  package func crash(_ incident: Incident) {
    guard run.commit() else { return }
    report(incident)
    run.end(.crashed)
  }

  package func remove(_ child: ObjectID) {
    guard let parent = stage[child].parent, prepare(parent) else { return }
    change { $0.detach(child) }
  }

  /// Records a step that does not work.
  package func fail(
    _ verb: ModelStep.Verb, _ target: ObjectID?, from source: ObjectID?, _ incident: Incident, crashes: Bool = false
  ) {
    guard run.commit() else { return }
    // What fails after another step has may only follow from that.
    let isSequel = run.log.steps.contains { $0.fails && $0.target != nil }
    record(verb, target, from: source)
    run.log.steps[run.log.steps.count - 1].fails = true
    if !isSequel || crashes { report(incident) }
    if crashes { run.end(.crashed) }
  }

  package func report(_ incident: Incident) {
    var incident = incident
    incident.cause = run.cause
    if !incident.isLocal {
      incident.assumptions += run.stack.guess.map { [$0] } ?? []
      if run.log.joinsRelatedBranches {
        let message = "the condition over this call can hold together with that over the call before it"
        incident.assumptions.append(Assumption(.unknownValue, at: place.span, message))
      }
    }
    run.log.incidents.append(incident)
  }

  /// Takes back what has been reported at the call at hand, for a model that can say it better.
  package func withdraw(_ kinds: Set<Incident.Kind>) {
    let place = run.stack.appPlace
    run.log.incidents.removeAll { kinds.contains($0.kind) && $0.place.span == place.span }
  }

  package func name(_ id: ObjectID?) -> String { id.map(run.state.name) ?? "" }

  /// Only a cast of what a storyboard made is reported. Of other objects the analysis may have lost track.
  func noteFailedCast(of value: Value, to wanted: TypeInfo, at place: SourcePlace) {
    guard let id = value.object, let scene = stage[id].place, run.program.role(of: wanted) != nil,
      stage[id].openedAt == nil,
      run.state.heap[id].origin.move == run.state.move, run.isLive
    else { return }
    var incident = Incident(.failedCast, at: place, source: run.state.heap[id].type.name.text, target: wanted.name.text)
    incident.related = [("the scene is here", scene.span)]
    incident.isLocal = true
    guard Storage(run: run).isUnconditional(for: id) else {
      // The condition over the cast may be a test of which scene this is.
      incident.assumptions = [
        Assumption(.unknownValue, at: place.span, "the condition over this cast can hold for that scene")
      ]
      return report(incident)
    }
    crash(incident)
  }

  /// The objects whose code makes or shows a screen are its coordinators, whatever they are called.
  func noteOwners(of screen: ObjectID) {
    for id in run.stack.receivers {
      let type = run.state.heap[id].type
      guard !type.isLibrary, run.program.role(of: type) == nil, run.state.heap[id].origin.unknown == nil else {
        continue
      }
      let screens = run.state.heap[id][Names.screens]?.list?.items ?? []
      guard !screens.contains(where: { $0.value.object == screen }) else { continue }
      Storage(run: run).overwrite(
        Names.screens, of: id, .list(ListValue(screens + [ListValue.Item(.object(screen))])), strength: .weak)
    }
  }

  /// Putting together a container that exists only on this path decides nothing.
  package func prepare(_ container: ObjectID) -> Bool {
    let isNew = stage.level(of: container) == nil && Storage(run: run).isUnconditional(for: container)
    return isNew ? run.isLive : run.commit()
  }

  func noteIfHidden(_ container: ObjectID, changing target: ObjectID?) {
    guard !stage.front.contains(container), let top = stage.top, !stage[top].isOpaque else { return }
    let level = stage.level(of: container) ?? 0
    if stage[container].followsState, level == stage.topLevel { return }
    // Code may well rearrange what it has just covered itself.
    guard level <= stage.topLevel,
      stage[stage.roots[stage.topLevel]].openedInMove != run.state.move || level == stage.topLevel
    else { return }
    var incident = Incident(.hidden, at: place, source: name(container), target: name(target), detail: name(top))
    incident.cause = run.cause
    incident.assumptions = run.stack.guess.map { [$0] } ?? []
    if let declaration = run.state.heap[top].type.declaration, run.state.heap[top].type.isAppsOwn {
      incident.related = [("\(incident.detail), which stays in front, is declared here", declaration.place.span)]
    }
    run.log.hiddenChanges.append((container, incident))
  }

  /// Makes a step in the window.
  func perform(_ verb: ModelStep.Verb, _ target: ObjectID?, from source: ObjectID?, _ body: (inout Stage) -> Void) {
    let before = stage.route
    record(verb, target, from: source)
    change(body)
    let after = stage.route
    run.log.steps[run.log.steps.count - 1].closed = before.filter { !after.contains($0) }
    guard let target, verb != .popTo, verb != .select else { return }
    noteOwners(of: target)
    for id in stage.everything(in: target) where id == target || stage[id].openedAt == nil {
      (run.state.stage[id].openedAt, run.state.stage[id].openedInMove) = (place, run.state.move)
      run.coverage.noteOpening(of: stage[id].type ?? run.state.heap[id].type)
    }
  }

  func change(_ body: (inout Stage) -> Void) {
    let before = stage.everything
    body(&run.state.stage)
    let after = stage.everything
    guard before != after || run.log.steps.last?.place == place else { return }
    run.log.departed += before.filter { !after.contains($0) }
    (run.state.needsLayout, run.state.needsCollection) = (true, true)
  }

  func noteOpened(_ child: ObjectID, inside parent: ObjectID) {
    guard stage.level(of: parent) != nil else { return }
    for id in stage.everything(in: child) where stage[id].openedAt == nil {
      (run.state.stage[id].openedAt, run.state.stage[id].openedInMove) = (place, run.state.move)
    }
  }

  func record(_ verb: ModelStep.Verb, _ target: ObjectID?, from source: ObjectID?) {
    for guess in [run.stack.guess, target.flatMap { run.state.heap[$0].origin.assumption }] { guess.map(run.assume) }
    var step = MoveLog.Step(verb: verb, target: target, source: source, place: place, stage: stage)
    (step.cause, step.isLate, step.caller) = (run.cause, run.log.hasWaited, run.stack.receivers.first)
    step.lifecycle = run.job.screen.flatMap { screen in run.job.lifecycle.map { (screen, $0) } }
    run.log.steps.append(step)
    run.coverage.execution.recordTransition(at: step.place, to: target.map { name(stage.top(in: $0)) } ?? "")
    noteThread(of: verb)
    noteFreedOwner()
  }

  private func noteThread(of verb: ModelStep.Verb) {
    guard case .background(let left) = run.stack.thread else { return }
    var incident = Incident(.offMainThread, at: place, detail: verb.rawValue)
    incident.related = [("the work leaves the main thread here", left)]
    incident.preconditions = [left]
    incident.isLocal = true
    report(incident)
  }

  private func noteFreedOwner() {
    guard let (id, read) = run.log.freedReads.first else { return }
    run.log.freedReads = []
    let object = run.state.heap[id]
    let release = object.fields.first { $0.name == Names.releasedAt }?.place
    // A helper that releases every kind of child is not what has to change.
    let blamed = release.flatMap { $0.span.file == object.origin.place.span.file ? $0 : nil } ?? object.origin.place
    var incident = Incident(.ownerFreed, at: blamed, source: object.type.qualifiedName, target: name(stage.top))
    incident.detail = release == nil ? "nothing keeps it" : "it has been released"
    incident.related = [("\(object.type.name) is made here", object.origin.place.span)]
    incident.related += release.map { [("it is released here", $0.span)] } ?? []
    incident.related.removeAll { $0.span == blamed.span }
    incident.related.append(("this finds it gone", read.span))
    incident.related.append(("this never runs", place.span))
    report(incident)
  }

  /// True if the two screens have been given the same things, as far as can be told.
  func showsSame(_ new: ObjectID, as old: ObjectID) -> Bool {
    let (one, other) = (run.state.heap[new], run.state.heap[old])
    guard stage[new].role == .screen, one.type === other.type, stage[new].type === stage[old].type,
      (stage[new].type ?? one.type).isAppsOwn
    else {
      return false
    }
    return one.fields.allSatisfy { field in
      guard let theirs = other[field.name], field.value.key != theirs.key else { return true }
      if let mine = field.value.closure { return mine.function === theirs.closure?.function }
      guard let mine = field.value.object, let their = theirs.object else { return false }
      let (made, earlier) = (run.state.heap[mine], run.state.heap[their])
      return made.type === earlier.type && made.origin.unknown == nil
        && made.fields.allSatisfy { $0.value.unknown == nil || $0.value.key == earlier[$0.name]?.key }
    }
  }

  /// Two pieces of code that each close one screen for the same tap take one too many, and so does one after a gesture.
  func noteSecondClose() {
    guard let second = run.log.steps.last, let closed = second.closed.last,
      second.cause == .tap || second.caller != nil && (run.log.cause == .tap || run.log.cause == .gesture)
    else { return }
    let first = run.log.steps.dropLast().last { step in
      step.verb == second.verb && !step.fails && (step.caller != nil || step.cause == .gesture)
        && step.caller != second.caller
        && step.place != second.place
        && step.closed.last.map { stage[$0].role == .screen && !stage[$0].isOpaque } == true
    }
    guard let first, !run.log.steps.contains(where: { $0.verb == .push || $0.verb == .present }) else { return }
    var incident = Incident(.closedTwice, at: place, source: name(first.closed.last), target: name(closed))
    incident.related = [("\(name(first.closed.last)) is closed here", first.place.span)]
    report(incident)
  }
}
