import AppSource

/// The local variables of the frame at hand, and the closures that capture them.
struct Variables {
  unowned(unsafe) let run: Evaluation

  func declare(_ name: Name, _ value: Value, marks: Marks = [], type: TypeInfo? = nil) {
    let frame = run.stack.top
    var local = Local(name: name, value: value, birth: run.path.key, declaredType: type)
    if marks.contains(.mutable), frame.method.function.mentions.captured.contains(name) {
      let storage = Storage(run: run)
      let box = storage.allocate(run.program.index.globals)
      storage.write(Names.value, of: box, value, strength: marks.contains(.weak) ? .weak : .strong)
      (local.value, local.storage) = (.object(box), .shared)
    } else if !marks.isDisjoint(with: [.weak, .unowned]) {
      local.storage = marks.contains(.weak) ? .weak : .unowned
    }
    frame.locals.append(local)
  }

  func read(_ local: Local) -> Value {
    switch local.storage {
    case .strong, .unused:
      return Storage(run: run).current(local.value)
    case .unowned:
      if let id = local.value.object, run.state.heap[id].isFreed, run.state.stage.isScreen(id),
        run.log.danglingRead == nil
      {
        run.log.danglingRead = run.stack.appPlace
      }
      _ = Storage(run: run).loadWeak(local.value)
      return Storage(run: run).current(local.value)
    case .weak:
      return Storage(run: run).loadWeak(run.simplified(local.value))
    case .shared:
      return local.value.object.flatMap { Storage(run: run).read(Names.value, of: $0) } ?? .null
    case .computed:
      return Calls(run: run).apply(local.value, [])
    }
  }

  func write(at position: Int, _ value: Value) {
    let frame = run.stack.top
    let local = frame.locals[position]
    let value = local.declaredType.map { Types(run: run).coerce(value, to: StaticType($0)) } ?? value
    if local.storage == .shared, let box = local.value.object {
      let strength = run.state.heap[box].fields.first?.strength ?? .strong
      return Storage(run: run).write(Names.value, of: box, value, strength: strength)
    }
    frame.locals[position].value =
      local.birth == run.path.key ? value : .either(run.path.added(to: local.birth), value, run.simplified(local.value))
  }

  func closure(_ function: Function) -> Closure {
    let frame = run.stack.top
    let mentions = function.mentions
    var captures: [Local] = []
    var usesSelf = false
    for name in mentions.free {
      if let position = frame.position(of: name) {
        captures.append(frame.locals[position])
        if name == Names.`self`, captures[captures.count - 1].storage == .unused {
          captures[captures.count - 1].storage = .strong
        }
      } else if let position = run.program.projectedName(name).flatMap(frame.position) {
        captures.append(frame.locals[position])
      } else if !usesSelf, let type = frame.scope.type {
        usesSelf =
          name == Names.super || !run.program.member(name, of: type, isStatic: false).isEmpty
          || mentions.assigned.contains(name) && type.kind == .class && run.program.role(of: type) != nil
            && name != Names.wildcard && Expressions(run: run).owner(of: name) == nil
      }
    }
    for local in frame.locals where local.value.type != nil && !mentions.free.contains(local.name) {
      captures.append(local)
    }
    if !mentions.free.contains(Names.`self`), let position = frame.position(of: Names.`self`) {
      var receiver = frame.locals[position]
      if receiver.storage == .strong || receiver.storage == .unused { receiver.storage = usesSelf ? .strong : .unused }
      if !function.header.captures.contains(where: { $0.name == Names.`self` }) { captures.append(receiver) }
    }
    for capture in function.header.captures {
      let storage: Local.Storage =
        capture.marks.contains(.weak) ? .weak : capture.marks.contains(.unowned) ? .unowned : .strong
      captures.append(Local(name: capture.name, value: Expressions(run: run).evaluate(capture.value), storage: storage))
    }
    return Closure(
      [Method(function, in: frame.scope)], captures: captures, place: function.place, context: frame.context,
      move: run.state.move)
  }
}
