import AppSource

/// Reads and writes the heap under the path at hand.
struct Storage {
  unowned(unsafe) let run: Evaluation

  func allocate(_ type: TypeInfo, standingFor unknown: Unknown? = nil) -> ObjectID {
    let origin = Object.Origin(
      place: run.stack.appPlace, move: run.state.move, path: unknown == nil ? run.path : .always, unknown: unknown,
      assumption: run.stack.guess, isLasting: run.job.cause == .launch || run.stack.isInStaticValue)
    let id = run.state.heap.add(Object(type: type, origin: origin))
    if let unknown { run.state.standIns[unknown.key] = id }
    guard type !== run.program.index.globals else { return id }
    if let role = run.program.role(of: type), role.isScreen {
      run.state.stage[id] = ScreenNode(role: role)
      run.stack.effects += 1
      if type.isAppsOwn, unknown == nil { run.stack.allowForScreen() }
      Steps(run: run).noteOwners(of: id)
    }
    for model in run.program.models { model.didCreate(id, Actions(run: run)) }
    return id
  }

  /// The object that the value is. An unknown value gets one to stand for it, which its base may keep.
  func materialize(_ value: Value) -> ObjectID? {
    guard case .unknown(let unknown) = value else { return value.object }
    if let known = run.state.standIns[unknown.key] { return known }
    let base = unknown.base.flatMap { $0.type == nil ? materialize($0) : nil }
    let id = allocate(unknown.type.info ?? run.program.index.libraryType("Any"), standingFor: unknown)
    guard let base else {
      if !run.state.stage.isScreen(id) { run.state.escaped.append(.object(id)) }
      return id
    }
    if !run.state.stage.isScreen(id) { run.state.heap[id].holder = base }
    let field = Field(name: Name(number: unknown.key), value: .object(id), strength: .possible, place: nil)
    run.state.heap[base].set(field)
    return id
  }

  /// The object that holds a type's static properties.
  func statics(of type: TypeInfo) -> ObjectID {
    let key = UInt64(type.number) << 1
    if let known = run.state.statics[key] { return known }
    let origin = Object.Origin(place: run.stack.place, move: 0, path: .always, unknown: nil, assumption: nil)
    let id = run.state.heap.add(Object(type: run.program.index.globals, origin: origin))
    run.state.statics[key] = id
    run.state.roots.append(id)
    return id
  }

  /// The value as it is now: without what is ruled out, and with the object that has come to stand for it.
  func current(_ value: Value) -> Value {
    switch value {
    case .choice: run.simplified(value)
    case .unknown(let unknown): run.state.standIns[unknown.key].map(Value.object) ?? value
    default: value
    }
  }

  func read(_ name: Name, of id: ObjectID) -> Value? {
    if run.description != nil { Observation(run: run).noteRead(name, of: id) }
    for field in run.state.heap[id].fields where field.name.number == name.number {
      return field.strength == .weak ? loadWeak(current(field.value)) : current(field.value)
    }
    return nil
  }

  /// `old` is what the field reads as if it has never been written.
  func write(_ name: Name, of id: ObjectID, _ value: Value, strength: Strength = .strong, old: () -> Value? = { nil }) {
    guard run.isLive else { return }
    let stored = run.state.heap[id][name]
    if let stored, strength == .strong { noteRelease(of: stored, keeping: value) }
    var value = value
    if !isUnconditional(for: id), let before = stored ?? old() {
      value = .either(run.path.added(to: run.state.heap[id].origin.path.key), value, run.state.decided(before))
    }
    guard run.isLive else { return }
    if stored?.key != value.key, !(isOpen(stored) && isOpen(value)) || run.program.stateNames.contains(name) {
      Observation(run: run).noteWrite(name, of: id)
    }
    overwrite(name, of: id, value, strength: strength)
  }

  /// Replaces the field whatever the path, for a value that carries its own conditions or was there all along.
  func overwrite(
    _ name: Name, of id: ObjectID, _ value: Value, strength: Strength = .strong, at place: SourcePlace? = nil
  ) {
    if place == nil, !value.isData, value.unknown == nil,
      Following(run: run).isLive(value) || run.state.stage.isScreen(id) && value.list == nil
    {
      run.stack.effects += 1
    }
    let place = place ?? run.stack.appPlace
    run.state.heap[id].set(Field(name: name, value: value, strength: strength, place: place))
    if strength == .strong, run.state.heap[id].origin.move < run.state.move, Storage.mayHold(value) {
      run.log.holds ^= place.symbol.number
      if let item = value.list?.items.last?.value.object, run.state.heap[item].origin.move == run.state.move,
        run.program.role(of: run.state.heap[item].type) == nil, run.program.mayNavigate(run.state.heap[item].type)
      {
        run.log.addedCoordinator = run.state.heap[item].origin.place.symbol
      }
    }
  }

  /// Logs a write that may set or clear a guard. Of a new object, whose every property is written, only the flags count.
  func noteFlag(_ name: Name, of id: ObjectID, _ value: Value) {
    switch value {
    case .bool: break
    case .null, .integer, .object, .list: guard run.state.heap[id].origin.move < run.state.move else { return }
    default: guard value.caseName != nil, run.state.heap[id].origin.move < run.state.move else { return }
    }
    guard run.isLive, let summary = Shapes(run.state).summary(of: value) else { return }
    let variable = MoveLog.FlagWrite.variable(name, of: run.state.heap[id])
    run.log.writes.append(MoveLog.FlagWrite(variable: variable, summary: summary, place: run.stack.appPlace))
  }

  /// Adds to the list in a field.
  func append(_ value: Value, to name: Name, of id: ObjectID, strength: Strength) {
    let items = run.state.heap[id][name]?.list?.items ?? []
    guard !items.contains(where: { $0.value.key == value.key && $0.condition.isAlways && value.object != nil }) else {
      return
    }
    let item = ListValue.Item(value, if: isUnconditional(for: id) ? .always : run.path, place: run.stack.appPlace)
    overwrite(name, of: id, .list(ListValue(items.suffix(63) + [item])), strength: strength)
  }

  /// True if the object exists only where the code at hand runs.
  func isUnconditional(for id: ObjectID) -> Bool {
    run.path.isAlways || run.state.heap[id].origin.path.key == run.path.key
  }

  /// A tap follows a reference to a freed owner of screens all the same, to see what it was meant to do.
  func loadWeak(_ value: Value) -> Value {
    if case .choice = value { return run.each(value, loadWeak) }
    guard let id = value.object, run.state.heap[id].isFreed else { return value }
    guard run.cause == .tap, !run.log.hasWaited, isCoordinator(id) else { return .null }
    run.log.freedReads.append((id, run.stack.appPlace))
    return value
  }

  private func isCoordinator(_ id: ObjectID) -> Bool {
    let object = run.state.heap[id]
    return object[Names.screens] != nil
      || object.origin.unknown == nil && run.program.role(of: object.type) == nil
        && run.program.mayNavigate(object.type)
  }

  private static func mayHold(_ value: Value) -> Bool {
    switch value {
    case .object, .closure: true
    case .choice(let choice): !choice.isData && mayHold(choice.then)
    case .list(let list): list.items.last.map { mayHold($0.value) } ?? false
    default: false
    }
  }

  /// Letting go of something that owns screens is as good as navigating, so a probe does not absorb it.
  private func noteRelease(of old: Value, keeping new: Value) {
    guard !old.isData, old.key != new.key else { return }
    func objects(in value: Value) -> [ObjectID] {
      value.alternatives.flatMap { $0.list?.items.flatMap { objects(in: $0.value) } ?? $0.object.map { [$0] } ?? [] }
    }
    let kept = objects(in: new)
    if objects(in: old).contains(where: { !kept.contains($0) }) || old.closure != nil { run.stack.effects += 1 }
    for id in objects(in: old) where run.state.heap[id][Names.endsOnRelease] != nil && !kept.contains(id) {
      Actions(run: run).cancel(id)
    }
    for id in objects(in: old) where run.state.heap[id][Names.screens] != nil && !kept.contains(id) {
      (run.state.needsCollection, run.log.hasReleased) = (true, true)
      run.state.heap[id].set(Field(name: Names.releasedAt, value: .null, strength: .weak, place: run.stack.appPlace))
      _ = run.commit()
    }
  }

  /// Data that may be anything. Other such data in its place changes nothing that a screen may show.
  private func isOpen(_ value: Value?) -> Bool {
    guard let value else { return false }
    return value.list?.rest != nil || !value.allAlternatives { $0.unknown == nil }
  }
}
