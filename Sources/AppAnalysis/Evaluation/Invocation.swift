import AppSource

/// Enters a function: binds its parameters, runs its body and collects what it gives back.
struct Invocation {
  unowned(unsafe) let run: Evaluation

  /// Recursion on known values, such as a walk to the topmost screen, ends by itself.
  private static let recursionLimit: Int = 8

  /// How many elements of its data a description looks at.
  private static let describingRepeatLimit: Int = 12

  private var types: Types { Types(run: run) }

  /// False at a limit, which is recorded if the function could have navigated.
  func mayEnter(_ method: Method, matters: Bool) -> Bool {
    let function = method.function
    let key = UInt64(UInt(bitPattern: ObjectIdentifier(function)))
    let count = (run.stack.callCounts[key] ?? 0) + 1
    run.stack.callCounts[key] = count
    var (depth, isOnSamePath) = (0, true)
    if count > 1 {
      for frame in run.stack.frames where frame.method.function === function {
        (depth, isOnSamePath) = (depth + 1, frame.entry.key == run.path.key || run.path.isAlways)
      }
    }
    if depth >= (isOnSamePath || depth > 1 && isHelper(function) ? Invocation.recursionLimit : 2) { return false }
    if run.description != nil, count > Invocation.describingRepeatLimit, !run.program.relevance.matters(method),
      function.marks.contains(.closure)
    {
      return false
    }
    let isPartOfSetUp = method.scope.type.flatMap(run.program.role) == .view
    let isCheap = function.mentions.size < 12 && function.mentions.calls.isEmpty
    // The views of a description come first, whatever its data has cost.
    let isSpent =
      run.stack.isSpent && !(isPartOfSetUp && run.description != nil && run.stack.steps < 3 * run.stack.stepLimit)
    guard
      isSpent || run.stack.frames.count > CallStack.depthLimit
        || count > CallStack.repeatLimit * (isPartOfSetUp ? 6 : 1) && !isCheap
    else { return true }
    let makesScreen =
      types.resolve(function.header.result, in: method.scope).info.flatMap(run.program.role)?.isScreen == true
    guard matters,
      makesScreen || run.program.relevance.distances(of: method).toSite ?? .max <= 3
        || function.marks.contains(.closure) && count == 1
    else { return false }
    // A function that has not run yet still gets its turn, so that a costly start does not hide the rest.
    if count == 1, run.stack.steps < 3 * run.stack.stepLimit, run.stack.frames.count <= CallStack.depthLimit {
      return true
    }
    let message =
      "\(function.name.text.isEmpty ? "a closure" : function.name.text) was not followed: the limit on work for one move was reached"
    run.assume(Assumption(.limit, .misses, at: run.stack.appPlace.span, message))
    return false
  }

  /// A one-line helper may be on the way to any function, so meeting it again is no sign of recursion.
  private func isHelper(_ function: Function) -> Bool {
    let mentions = function.mentions
    return mentions.size < 10 && !function.marks.contains(.closure)
      && !mentions.names.contains(function.name)
  }

  func invoke(_ closure: Closure, _ arguments: [Labeled]) -> Value {
    SoleOwnerCheck(run: run).recordCall(of: closure)
    guard closure.isMethod else {
      guard mayEnter(closure.methods[0], matters: true) else { return .unknown(run.freshUnknown()) }
      let outer = run.stack.dataDepth
      defer { run.stack.dataDepth = outer }
      // Code that a screen has handed to the data layer is the screen's again.
      if closure.methods[0].scope.type.map({ run.program.role(of: $0) != nil || run.program.mayNavigate($0) }) == true {
        run.stack.dataDepth = 0
      }
      let name = closure.function.name
      let itself = closure.function.marks.contains(.closure) ? [] : [Local(name: name, value: .closure(closure))]
      let isPositional = itself.isEmpty || Overloads.bind(arguments, to: closure.function.parameters) == nil
      let value = invoke(
        closure.methods[0], locals: closure.captures + itself, arguments, isPositional: isPositional,
        asBuilder: closure.isBuilder, lexicalContext: closure.move == run.state.move ? closure.context : .none)
      run.stack.changes.removeAll { $0.position < 0 }
      return value
    }
    let chosen =
      Overloads(run: run).choose(from: closure.methods, for: arguments, ignoringLabels: true) ?? closure.methods[0]
    return Calls(run: run).call(chosen, on: closure.captures[0].value, arguments, isPositional: true)
  }

  /// What the arguments leave open is unknown. `lexicalContext` is the context that created a closure in this event.
  func invoke(
    _ method: Method, locals: [Local], _ arguments: [Labeled], isPositional: Bool = false, asBuilder: Bool = false,
    lexicalContext: CallingContext = .none
  ) -> Value {
    guard run.isLive else { return .null }
    let function = method.function
    run.coverage.noteRun(of: function, in: run)
    if run.isProbe, !run.log.isNearSite {
      run.log.isNearSite = run.program.relevance.distances(of: method).toSite ?? .max <= 3
    }
    let (entry, place, thrown, loopDepth) = (run.path, run.stack.place, run.stack.thrown.key, run.stack.loopDepth)
    let frame = Frame(
      method, locals: locals, callPlace: place, chain: run.stack.chain.mixed(with: place.symbol.number), entry: entry)
    frame.context = lexicalContext == .none || method.scope.isStub ? makeContext(for: method) : lexicalContext
    run.stack.frames.append(frame)
    let positions = isPositional ? nil : Overloads.bind(arguments, to: function.parameters)
    bindGenerics(of: function, arguments, positions)
    let first = frame.locals.count
    bind(function.parameters, isPositional ? spread(arguments, over: function) : arguments, positions)
    if asBuilder || function.marks.contains(.resultBuilder) { frame.collected = [] }
    (run.stack.place, run.stack.expectedType) = (function.place, nil)
    Statements(run: run).execute(function.body, isTail: function.name != Names.initializer)

    run.stack.frames.removeLast()
    (run.stack.place, run.stack.loopDepth) = (place, loopDepth)
    run.resume(run.stack.thrown.key == thrown ? entry : entry.and(!run.stack.thrown))
    run.stack.changes = changes(in: frame, parametersFrom: first, positions)
    if let result = frame.result { return run.simplified(result) }
    guard let items = frame.collected else { return .null }
    return items.count == 1 && items[0].condition.isAlways ? items[0].value : .list(ListValue(items))
  }

  /// A stub runs in its caller's context. A stored closure and a view's body have no caller that could be at fault.
  private func makeContext(for method: Method) -> CallingContext {
    let callSite = run.stack.appPlace
    if method.scope.isStub { return callSite.context }
    let hasCaller = run.description == nil && !method.function.marks.contains(.closure)
    return run.coverage.callTree.intern(method, calledAt: hasCaller ? callSite : .nowhere)
  }

  /// A closure with several parameters takes a tuple apart.
  private func spread(_ arguments: [Labeled], over function: Function) -> [Labeled] {
    guard arguments.count == 1, function.parameters.count > 1, function.marks.contains(.closure) else {
      return arguments
    }
    return function.parameters.indices.map { Labeled(nil, Tests(run: run).part($0, of: arguments[0].value)) }
  }

  private func bind(_ parameters: [Function.Parameter], _ arguments: [Labeled], _ positions: [Range<Int>]?) {
    let scope = run.stack.top.scope
    for (index, parameter) in parameters.enumerated() {
      let range = positions?[index] ?? (index < arguments.count ? index..<index + 1 : 0..<0)
      var value: Value
      if parameter.marks.contains(.variadic), positions != nil {
        value = .list(of: arguments[range].map { types.coerce($0.value, to: parameter.type, in: scope) })
      } else {
        value =
          range.first.map { arguments[$0].value }
          ?? (positions == nil ? nil : parameter.defaultValue.map(Expressions(run: run).evaluate))
          ?? .unknown(run.freshUnknown(salt: parameter.name.number).inFamily(run.freshUnknown().key))
        value = types.coerce(value, to: parameter.type, in: scope)
      }
      if parameter.marks.contains(.resultBuilder), let closure = value.closure { value = .closure(closure.asBuilder) }
      run.stack.top.locals.append(Local(name: parameter.name, value: value, birth: run.path.key))
    }
  }

  private func bindGenerics(of function: Function, _ arguments: [Labeled], _ positions: [Range<Int>]?) {
    for generic in function.header.generics {
      var bound = function.header.result?.path == [generic.name] ? run.stack.expectedType : nil
      for (parameter, range) in zip(function.parameters, positions ?? []) {
        guard let written = parameter.type, let value = range.first.map({ arguments[$0].value }) else { continue }
        if written.path == [generic.name] { bound = types.type(of: value) ?? bound }
        if written.shape == .metatype, written.arguments.first?.path == [generic.name] { bound = value.type ?? bound }
      }
      if let bound { run.stack.top.locals.append(Local(name: generic.name, value: .type(bound))) }
    }
  }

  private func changes(in frame: Frame, parametersFrom first: Int, _ positions: [Range<Int>]?) -> [(Int, Value)] {
    let function = frame.method.function
    var changes: [(Int, Value)] = []
    let isSetter = function.parameters.count > 0 && frame.scope.type?.properties[function.name] != nil
    if function.marks.contains(.mutable) || function.name == Names.initializer || isSetter
      || function.name == Names.subscriptSetter,
      let receiver = frame.locals.first, receiver.name == Names.`self`, receiver.value.object == nil
    {
      changes.append((-1, receiver.value))
    }
    for (index, parameter) in function.parameters.enumerated() where parameter.marks.contains(.inOut) {
      changes.append((positions?[index].first ?? index, frame.locals[first + index].value))
    }
    return changes
  }
}
