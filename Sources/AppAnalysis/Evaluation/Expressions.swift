import AppSource

/// Works out expressions in the frame at hand.
struct Expressions {
  unowned(unsafe) let run: Evaluation

  private var members: Members { Members(run: run) }
  private var types: Types { Types(run: run) }
  private var tests: Tests { Tests(run: run) }

  func evaluate(_ expression: Expression) -> Value {
    run.stack.steps += 1
    guard run.isLive else { return .null }
    switch expression {
    case .name(let name): return read(name)
    case .member(.name(Names.super), let name): return members.read(name, of: read(Names.`self`), from: superclass)
    case .member(let base, let name): return members.read(name, of: evaluate(base))
    case .implicitMember(let name): return .enumCase(name)
    case .call(let call): return Calls(run: run).evaluate(call)
    case .element(let base, let arguments): return Subscripts(run: run).read(evaluate(base), evaluate(arguments))
    case .closure(let function): return closure(function)
    case .string(let text): return .string(text)
    case .interpolation(let parts): return Operators(run: run).concatenate(parts.map(evaluate))
    case .integer(let number): return .integer(number)
    case .decimal(let number): return Operators.decimal(number)
    case .bool(let truth): return .truth(truth)
    case .null: return .null
    case .list(let items): return .list(of: items.prefix(200).map(evaluate))
    case .dictionary(let parts): return dictionary(parts)
    case .tuple(let parts): return parts.isEmpty ? .null : .record(Record(.tuple, type: nil, fields: evaluate(parts)))
    case .binary(let name, let left, let right): return Operators(run: run).binary(name, left, right)
    case .prefix(let name, let operand): return Operators(run: run).prefix(name, evaluate(operand))
    case .assignment(let assignment): return Assignments(run: run).perform(assignment)
    case .cast(let operand, let type, let kind, let place): return cast(operand, to: type, kind, at: place)
    case .isType(let operand, let type): return .bool(types.test(evaluate(operand), is: resolve(type)))
    case .ternary(let condition, let then, let otherwise): return choose(condition, then, otherwise)
    case .tried(let operand, let isCaught): return Statements(run: run).attempt(operand, isCaught: isCaught)
    case .awaited(let operand, let place): return wait(for: operand, at: place)
    case .selector(let name, let labels):
      return .record(Record(.selector(name), type: nil, fields: (labels ?? []).map { Labeled($0, .null) }))
    case .keyPath(let names): return .record(Record(.keyPath, type: nil, fields: names.map { Labeled($0, .null) }))
    case .type(let written) where written.shape == .list || written.shape == .dictionary:
      return .list(ListValue([], isDictionary: written.shape == .dictionary))
    case .type(let written): return resolve(written).info.map(Value.type) ?? .unknown(run.freshUnknown())
    case .inOut(let operand): return evaluate(operand)
    case .statement(let statement): return Statements(run: run).value(of: statement)
    case .opaque(let parts):
      return .unknown(run.freshUnknown(salt: parts.reduce(0) { $0.mixed(with: evaluate($1).key) }))
    }
  }

  func evaluate(_ arguments: [Argument]) -> [Labeled] {
    arguments.map { argument in
      var labeled = Labeled(argument.label, evaluate(argument.value))
      labeled.isTrailing = argument.isTrailing
      return labeled
    }
  }

  /// For an expression that belongs to no function, such as an attribute's argument.
  func evaluate(_ expression: Expression, in scope: Scope) -> Value {
    let function = Function(Function.Header(name: Names.value, place: run.stack.place), body: [.expression(expression)])
    let locals = scope.type.map { [Local(name: Names.`self`, value: .type($0))] } ?? []
    return Invocation(run: run).invoke(Method(function, in: scope), locals: locals, [])
  }

  /// For an expression whose type is declared, which may tell a generic function what to make.
  func evaluate(_ expression: Expression, as written: TypeName?) -> Value {
    guard let written else { return evaluate(expression) }
    let type = resolve(written)
    run.stack.expectedType = type.info
    defer { run.stack.expectedType = nil }
    return types.coerce(evaluate(expression), to: type)
  }

  var superclass: TypeInfo? { run.stack.top.scope.type?.superclass ?? run.program.index.libraryType("NSObject") }

  func read(_ name: Name) -> Value {
    let frame = run.stack.top
    if let position = frame.position(of: name) { return Variables(run: run).read(frame.locals[position]) }
    if let receiver = owner(of: name) { return members.read(name, of: receiver) }
    if run.program.isCapitalized(name) {
      return types.named([name], in: frame.scope).map(Value.type) ?? .unknown(run.freshUnknown(salt: name.number))
    }
    return members.read(name, of: libraryReceiver ?? .type(run.program.index.globals))
  }

  /// The value of which a bare name is a member that the app declares: `self`, an enclosing type, or the top level.
  func owner(of name: Name) -> Value? {
    let (program, frame) = (run.program, run.stack.top)
    func declares(_ type: TypeInfo, isStatic: Bool) -> Bool {
      let member = program.member(program.wrappedName(name)?.plain ?? name, of: type, isStatic: isStatic)
      return !member.variables.isEmpty || !member.methods.isEmpty || member.enumCase != nil
    }
    if let position = frame.position(of: Names.`self`), let own = frame.scope.type {
      let receiver = Variables(run: run).read(frame.locals[position])
      let isStatic = receiver.type != nil
      if declares(own, isStatic: isStatic) { return receiver }
      if own.kind == .protocol || own.isLibrary, let type = receiver.type ?? types.type(of: receiver),
        declares(type, isStatic: isStatic)
      {
        return receiver
      }
    }
    var holder = frame.scope.type
    while let type = holder {
      if declares(type, isStatic: true) { return .type(type) }
      holder = type.outer
    }
    return declares(program.index.globals, isStatic: true) ? .type(program.index.globals) : nil
  }

  /// `self`, if a name that the app does not declare may be its member.
  var libraryReceiver: Value? {
    let frame = run.stack.top
    guard frame.scope.type != nil, let position = frame.position(of: Names.`self`) else { return nil }
    return Variables(run: run).read(frame.locals[position])
  }

  private func resolve(_ written: TypeName) -> StaticType { types.resolve(written, in: run.stack.top.scope) }

  private func closure(_ function: Function) -> Value {
    let closure = Value.closure(Variables(run: run).closure(function))
    if run.job.callsEveryClosure, run.stack.frames.count <= 2 {
      Triggers(run: run).addCallback(closure, named: nil, of: nil)
    }
    return closure
  }

  private func dictionary(_ parts: [Expression]) -> Value {
    let items = stride(from: 0, to: min(parts.count, 400) - 1, by: 2).map { position in
      let key = evaluate(parts[position])
      return ListValue.Item(evaluate(parts[position + 1]), key: key)
    }
    return .list(ListValue(items, isDictionary: true))
  }

  private func choose(_ condition: Expression, _ then: Expression, _ otherwise: Expression) -> Value {
    let holds = tests.truth(of: evaluate(condition))
    return run.join(holds, run.under(holds) { evaluate(then) }, run.under(!holds) { evaluate(otherwise) })
  }

  private func cast(_ operand: Expression, to written: TypeName, _ kind: CastKind, at place: SourcePlace) -> Value {
    var type = resolve(written)
    run.stack.expectedType = type.info
    let value = evaluate(operand)
    run.stack.expectedType = nil
    if kind == .plain { return types.coerce(value, to: type) }
    type.mayBeNil = false
    if kind == .conditional {
      return .either(run.simplified(types.test(value, is: type)), tests.cast(value, to: type), .null)
    }
    return run.each(value) { value in
      guard let wanted = type.info, !value.isNil, types.test(value, is: type).isNever else {
        return types.coerce(value, to: type)
      }
      Steps(run: run).noteFailedCast(of: value, to: wanted, at: place)
      return .unknown(run.freshUnknown(type))
    }
  }

  /// A call that is followed waits where its own code does. One that is not followed is taken to wait.
  private func wait(for operand: Expression, at place: SourcePlace) -> Value {
    let (waits, steps, thread) = (run.waits.count, run.log.steps.count, run.stack.thread)
    if case .background = thread { run.stack.thread = .unknown }
    let value = evaluate(operand)
    run.stack.thread = thread
    if value.unknown != nil, run.waits.count == waits, run.log.steps.count == steps { Waits(run: run).wait(at: place) }
    return value
  }
}
