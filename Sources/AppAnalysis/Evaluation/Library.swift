import AppSource

/// What happens where the app's code is not followed: in a library, or in a function that cannot matter.
struct Library {
  unowned(unsafe) let run: Evaluation

  private var storage: Storage { Storage(run: run) }

  func call(_ written: LibraryCall) -> Value {
    var call = written
    for (position, argument) in written.arguments.enumerated() where argument.value.isImplicit {
      call.arguments[position].value = explained(argument.value, as: argument.label ?? call.name)
    }
    let app = Actions(run: run)
    if let handlers = run.program.table.handlers[call.name.number] {
      for handler in handlers.mutations {
        guard let (receiver, result) = handler(call, app) else { continue }
        run.stack.changes = [(-1, receiver)]
        return result
      }
      for handler in handlers.calls {
        if let value = handler(call, app) { return forgettingChanges(value) }
      }
    }
    if case .missing? = call.receiver { return .null }
    for handler in run.program.table.fallbacks.calls {
      if let value = handler(call, app) { return forgettingChanges(value) }
    }
    run.coverage.execution.recordUnmodeledCall(at: call.place)
    run.coverage.noteNotUnderstood(call.place, because: "the call is of a library that has no model")
    escape(call.arguments, to: call.receiver, named: call.name)
    return result(of: call)
  }

  /// The same call gives the same value throughout a move.
  func result(of call: LibraryCall, type: StaticType = StaticType()) -> Value {
    let move = UInt64(run.description?.since ?? run.state.move)
    let seed = (call.receiver?.key ?? 0).mixed(with: call.name.number).mixed(with: move)
    let key = call.arguments.reduce(seed) { $0.mixed(with: $1.value.key) }
    let base = call.receiver.flatMap { $0.type == nil ? $0 : nil }
    return storage.current(.unknown(Unknown(key: key, type: type, base: base, name: base == nil ? nil : call.name)))
  }

  func read(_ name: Name, of receiver: Value) -> Value {
    let property = LibraryProperty(receiver: receiver, name: name, place: run.stack.appPlace)
    for handler in run.program.table.handlers[name.number]?.reads ?? [] {
      if let value = handler(property, Actions(run: run)) { return value }
    }
    if case .missing = receiver { return .null }
    if let id = receiver.object, let value = storage.read(name, of: id) {
      if case .bool = value { run.log.reads.append(.field(id, name, value)) }
      return value
    }
    if let value = receiver.record?[name] { return value }
    if receiver.type?.isLibrary == true, run.program.isCapitalized(name) {
      return .type(run.program.index.libraryType(name))
    }
    for handler in run.program.table.fallbacks.reads {
      if let value = handler(property, Actions(run: run)) { return value }
    }
    return storage.current(member(name, of: receiver))
  }

  func write(_ name: Name, of receiver: Value, _ written: Value) {
    let value = written.isImplicit ? explained(written, as: name) : written
    let property = LibraryProperty(receiver: receiver, name: name, place: run.stack.appPlace)
    let handlers = (run.program.table.handlers[name.number]?.writes ?? []) + run.program.table.fallbacks.writes
    guard !handlers.contains(where: { $0(property, value, Actions(run: run)) }) else { return }
    // Texts, colours and sizes are not worth an object to hold them.
    guard receiver.object != nil || !value.isData && value.unknown == nil && value.record == nil,
      let id = storage.materialize(receiver)
    else { return escape([Labeled(name, value)], to: nil) }
    // A closure cannot be kept weakly.
    let isClosure = value.alternatives.contains { $0.closure != nil }
    storage.write(name, of: id, value, strength: isClosure ? .strong : .possible) { member(name, of: receiver) }
    escape([Labeled(name, value)], to: .object(id))
  }

  /// The unknown value of a member, which is the same each time.
  func member(_ name: Name, of receiver: Value) -> Value {
    let base = receiver.object.flatMap { run.state.heap[$0].origin.unknown?.key } ?? receiver.key
    return .unknown(
      Unknown(
        key: base.isLost ? base.mixed(with: name.number).asLost : base.mixed(with: name.number), base: receiver,
        name: name))
  }

  /// What it assigns to becomes unknown, and what it is given may be kept or called.
  func skip(_ method: Method, on receiver: Value, _ arguments: [Labeled]) -> Value {
    let call = LibraryCall(receiver, method.function.name, arguments, at: run.stack.appPlace)
    run.coverage.execution.recordSkippedCall(at: call.place)
    if method.function.marks.contains(.requirement) {
      run.coverage.noteNotUnderstood(call.place, because: "the type of the receiver is not known")
    }
    if receiver.object != nil || receiver.type != nil {
      for variable in run.program.mutations.changedVariables(by: method) {
        var type = Types(run: run).resolve(variable.property.type, in: variable.scope)
        type.info = type.info ?? run.program.inferredType(of: variable)
        let value = run.freshUnknown(type, salt: variable.property.name.number)
        _ = Properties(run: run).store(variable, of: receiver, .unknown(value))
      }
    }
    escape(arguments, to: nil, named: call.name)
    let written = method.function.header.result
    let value = result(of: LibraryCall(receiver, call.name, arguments, at: call.place))
    run.stack.changes =
      method.function.marks.contains(.mutable) && receiver.record != nil ? [(-1, forgotten(receiver))] : []
    return Types(run: run).coerce(
      .unknown(Unknown(key: value.key).inFamily(value.unknown?.family ?? value.key)), to: written, in: method.scope)
  }

  /// The library may keep the objects, call their methods, and call the closures at any time.
  func escape(_ arguments: [Labeled], to receiver: Value?, named name: Name? = nil) {
    for argument in arguments where !argument.value.isData {
      _ = run.each(argument.value) { value in
        switch value {
        case .closure:
          Triggers(run: run).addCallback(value, named: argument.label ?? name, of: receiver)
        case .object(let id) where !run.state.stage.isScreen(id):
          if !run.state.heap[id].isAdopted { run.state.escaped.append(value) }
          Triggers(run: run).adopt(id)
          attach(id, to: receiver)
        case .object(let id):
          storage.overwrite(Names.hasEscaped, of: id, .truth(true))
        case .list(let list):
          escape(list.items.map { Labeled(argument.label, $0.value) }, to: receiver, named: name)
        case .record(let record) where record.type == nil:
          escape(record.fields, to: receiver, named: name)
        default:
          break
        }
        return .null
      }
    }
  }

  private func attach(_ id: ObjectID, to receiver: Value?) {
    guard run.state.heap[id].holder == nil, run.program.role(of: run.state.heap[id].type) == .view else { return }
    Triggers(run: run).attach(id, to: receiver.flatMap { $0.type == nil ? storage.materialize($0) : nil })
  }

  private func forgotten(_ receiver: Value) -> Value {
    .unknown(run.freshUnknown(StaticType(receiver.record?.type, mayBeNil: false)))
  }

  /// Code that the handler ran may have left changes to its own receiver behind.
  private func forgettingChanges(_ value: Value) -> Value {
    run.stack.changes = run.stack.argumentChanges
    run.stack.argumentChanges = []
    return value
  }

  private func explained(_ value: Value, as parameter: Name) -> Value {
    guard let type = run.program.table.parameterTypes[parameter].map(run.program.index.libraryType) else {
      return value
    }
    var declared = StaticType(type)
    if value.list != nil { (declared.info, declared.element, declared.isCollection) = (nil, type, true) }
    return Types(run: run).coerce(value, to: declared)
  }
}
