import AppSource

/// Finds what a call means, and whether to follow it.
struct Calls {
  unowned(unsafe) let run: Evaluation

  private var expressions: Expressions { Expressions(run: run) }
  private var program: Program { run.program }

  func evaluate(_ call: Call) -> Value {
    let outer = run.stack.place
    defer { run.stack.place = outer }
    run.stack.place = call.place
    let expected = run.stack.expectedType
    run.stack.expectedType = nil
    var receiver: (value: Value, expression: Expression?)?
    var start: TypeInfo?
    switch call.callee {
    case .member(.name(Names.super), _):
      (receiver, start) = ((expressions.read(Names.`self`), nil), expressions.superclass)
    case .member(let base, _):
      receiver = (expressions.evaluate(base), base)
      if case .null? = receiver?.value { return .null }
    case .name(let name) where run.stack.top.position(of: name) == nil:
      if let owner = expressions.owner(of: name) {
        receiver = (owner, .name(Names.`self`))
      } else if !program.isCapitalized(name) {
        receiver = (expressions.libraryReceiver ?? .type(program.index.globals), .name(Names.`self`))
      }
    default:
      break
    }
    let callee = receiver == nil ? expressions.evaluate(call.callee) : .null
    if receiver == nil, callee.isNil { return .null }
    let arguments = expressions.evaluate(call.arguments)
    run.stack.expectedType = expected
    var result = Value.null
    run.coverage.watching(call.place, in: run) {
      run.stack.changes = []
      if let receiver, let name = call.callee.lastName {
        result = send(name, to: receiver.value, arguments, from: start)
      } else {
        result = apply(callee, arguments, written: call.callee)
      }
    }
    writeBack(to: receiver?.expression, call.arguments)
    return result
  }

  /// Calls a method, or the closure in a property. `from` is the class to look in, for `super`.
  func send(_ name: Name, to receiver: Value, _ arguments: [Labeled], from start: TypeInfo? = nil) -> Value {
    guard run.isLive else { return .null }
    if case .choice = receiver { return sendToEach(name, receiver, arguments, from: start) }
    let receiver = Storage(run: run).current(receiver)
    if case .null = receiver { return .null }
    if name == Names.initializer { return Construction(run: run).initialize(receiver, arguments, from: start) }
    if let member = Members(run: run).lookUp(name, in: receiver, from: start) {
      if let method = Overloads(run: run).choose(from: member.methods, for: arguments),
        !wrapsLibrarys(method, on: receiver)
      {
        let isRequirement = member.methods.contains { $0.function.marks.contains(.requirement) }
        if isRequirement,
          let result = Dispatch(run: run).overConformers(of: receiver, name, { send(name, to: $0, arguments) })
        {
          return result
        }
        return call(method, on: receiver, arguments)
      }
      if let found = member.enumCase { return enumCase(found, of: receiver.type, arguments) }
      if member.nestedType != nil || !member.variables.isEmpty && arguments.allSatisfy({ $0.label == nil })
        || member.methods.isEmpty
      {
        let held = Members(run: run).read(name, of: receiver)
        if held.unknown == nil || member.methods.isEmpty, held.string == nil { return apply(held, arguments) }
      }
    }
    if let held = receiver.record?[name] ?? receiver.object.flatMap({ Storage(run: run).read(name, of: $0) }),
      held.closure != nil
    {
      return apply(held, arguments)
    }
    if receiver.type?.isLibrary == true, program.isCapitalized(name) {
      return Construction(run: run).make(program.index.type(named: name), arguments)
    }
    if let result = callGlobal(name, instead: receiver, arguments) { return result }
    let isGlobal = receiver.type === program.index.globals
    return Library(run: run).call(LibraryCall(isGlobal ? nil : receiver, name, arguments, at: run.stack.appPlace))
  }

  /// Calls a value: a closure, a type, a key path, or a library's method that was taken as a value.
  func apply(_ callee: Value, _ arguments: [Labeled], written: Expression? = nil) -> Value {
    guard run.isLive else { return .null }
    switch callee {
    case .null, .missing:
      return .null
    case .choice:
      return run.each(callee) { apply($0, arguments, written: written) }
    case .closure(let closure):
      return Invocation(run: run).invoke(closure, arguments)
    case .native(let native) where native.content is ModelClosure:
      (native.content as? ModelClosure)?.body(arguments.first?.value ?? .null, Actions(run: run))
      return .null
    case .type(let type):
      if case .type(let name)? = written {
        return Construction(run: run).make(type, arguments, generics: name.arguments)
      }
      return Construction(run: run).make(type, arguments)
    case .list(let list):
      guard !arguments.isEmpty else { return .list(ListValue([], isDictionary: list.isDictionary)) }
      return Construction(run: run).make(
        program.index.libraryType(list.isDictionary ? "Dictionary" : "Array"), arguments)
    case .record(let record) where record.kind == .keyPath:
      return record.fields.compactMap(\.label).reduce(arguments.first?.value ?? .null) {
        Members(run: run).read($1, of: $0)
      }
    case .record(let record) where record.type == nil:
      return callee.caseName.map { .record(Record(.implicitCall($0), type: nil, fields: arguments)) } ?? callee
    case .unknown(let unknown):
      if unknown.type.isMetatype { return .unknown(run.freshUnknown(StaticType(unknown.type.info, mayBeNil: false))) }
      if let base = unknown.base, let name = unknown.name, !unknown.type.isFunction, unknown.type.info == nil,
        Members(run: run).lookUp(name, in: base)?.variables.isEmpty != false
      {
        return send(name, to: base, arguments)
      }
      fallthrough
    default:
      // An autoclosure's argument was worked out at the call.
      if arguments.isEmpty, callee.unknown == nil, callee.native == nil,
        Members(run: run).lookUp(Names.callAsFunction, in: callee) == nil
      {
        return callee
      }
      return send(Names.callAsFunction, to: callee, arguments)
    }
  }

  func call(
    _ method: Method, on receiver: Value, _ arguments: [Labeled], isPositional: Bool = false, asBuilder: Bool = false
  ) -> Value {
    run.stack.changes = []
    guard run.isLive else { return .null }
    guard let depth = Following(run: run).depth(of: method, on: receiver, arguments) else {
      return Library(run: run).skip(method, on: receiver, arguments)
    }
    let outer = run.stack.dataDepth
    run.stack.dataDepth = depth
    defer { run.stack.dataDepth = outer }
    let locals = method.scope.type == nil ? [] : [Local(name: Names.`self`, value: receiver, birth: run.path.key)]
    let (steps, effects) = (run.stack.steps, run.stack.effects)
    let value = Invocation(run: run).invoke(
      method, locals: locals, arguments, isPositional: isPositional, asBuilder: asBuilder)
    let hasActed =
      run.stack.effects != effects || run.ending != nil || Following(run: run).isLive(value) || value.caseName != nil
    program.idleness.note(method.function, work: run.stack.steps - steps, hasActed: hasActed)
    return value
  }

  private func sendToEach(_ name: Name, _ receiver: Value, _ arguments: [Labeled], from start: TypeInfo?) -> Value {
    var changed: [UInt64: Value] = [:]
    let result = run.each(receiver) { alternative in
      run.stack.changes = []
      defer { changed[alternative.key] = run.stack.changes.first { $0.position < 0 }?.value }
      return send(name, to: alternative, arguments, from: start)
    }
    run.stack.changes = changed.isEmpty ? [] : [(-1, run.each(receiver) { changed[$0.key] ?? $0 })]
    return result
  }

  /// An extension's method that seems to call itself calls the library's method of that name.
  private func wrapsLibrarys(_ method: Method, on receiver: Value) -> Bool {
    method.scope.type?.isLibrary == true
      && (program.table.handlers[method.function.name.number] != nil || receiver.native != nil)
      && run.stack.frames.contains { $0.method.function === method.function && $0.receiver?.key == receiver.key }
  }

  /// A bare name may be a global function that shares its name with a member.
  private func callGlobal(_ name: Name, instead receiver: Value, _ arguments: [Labeled]) -> Value? {
    let globals = program.index.globals
    guard receiver.type !== globals, receiver.key == run.stack.frames.last?.receiver?.key,
      let method = Overloads(run: run).choose(
        from: program.member(name, of: globals, isStatic: true).methods, for: arguments)
    else { return nil }
    return call(method, on: .type(globals), arguments)
  }

  private func enumCase(_ declared: EnumCase, of type: TypeInfo?, _ arguments: [Labeled]) -> Value {
    var fields = arguments
    if let type, let positions = Overloads.bind(arguments, to: declared.payload) {
      let scope = program.scope(of: type)
      fields = zip(declared.payload, positions).map { parameter, range in
        let value =
          range.first.map { arguments[$0].value } ?? parameter.defaultValue.map { expressions.evaluate($0, in: scope) }
        return Labeled(parameter.label, Types(run: run).coerce(value ?? .null, to: parameter.type, in: scope))
      }
    }
    return .record(Record(.enumCase(declared.name), type: type, fields: fields))
  }

  private func writeBack(to receiver: Expression?, _ arguments: [Argument]) {
    guard !run.stack.changes.isEmpty else { return }
    let changes = run.stack.changes
    for (position, value) in changes {
      if position < 0, let receiver { Assignments(run: run).assign(receiver, value) }
      if arguments.indices.contains(position), case .inOut(let target) = arguments[position].value {
        Assignments(run: run).assign(target, value)
      }
    }
    run.stack.changes = []
  }
}

/// Calls on a value of which only a protocol is known.
struct Dispatch {
  unowned(unsafe) let run: Evaluation

  private static let conformerLimit: Int = 6

  /// Runs the body on each type that the value may have. With more than one, or with no such object yet, that is a guess.
  func overConformers(of receiver: Value, _ name: Name, _ body: (Value) -> Value) -> Value? {
    guard let known = Types(run: run).type(of: receiver), known.kind == .protocol, receiver.type == nil else {
      return nil
    }
    let program = run.program
    let all = program.conformers(of: known)
    let types = all.filter { type in
      let member = program.member(name, of: type, isStatic: false)
      return (member.methods + member.variables.flatMap(\.accessors)).contains(where: program.relevance.mayNavigate)
    }
    guard !types.isEmpty else { return nil }
    var result: Value?
    for type in types.prefix(Dispatch.conformerLimit) {
      let existing = run.state.heap.instances(of: type).first { !run.state.heap[$0].isFreed }
      let unknown = Unknown(key: receiver.key.mixed(with: type.name.number), type: StaticType(type, mayBeNil: false))
      let guess = Assumption(.unknownValue, at: run.stack.appPlace.span, "this \(known.name) is a \(type.name)")
      let isIt = all.count == 1 ? .always : run.test(receiver.key.mixed(with: 18), is: type.name.number)
      let value = run.under(isIt) {
        run.guessing(all.count == 1 ? nil : guess) { body(existing.map(Value.object) ?? .unknown(unknown)) }
      }
      result = run.join(isIt, value, result)
    }
    return result
  }
}
