import AppSource

/// Which code is worth running.
///
/// Names tie much of an app's data layer to navigation by accident. So code of screens and views, and code that is
/// given a closure or a screen, is always followed, but other code only a few calls deep. What is skipped makes
/// unknown what it assigns to, and a site that this hides is not counted as verified.
struct Following {
  unowned(unsafe) let run: Evaluation

  /// A function that cannot matter is still run if it is this small, since it may give a name or set a flag.
  private static let smallSize: Int32 = 70
  private static let smallDepth: Int = 3
  private static let reach: Int = 4
  /// A description spends no more than this on data.
  private static let describingStepLimit: Int = 1_500

  private var program: Program { run.program }

  /// The data depth at which to run the method, or nil to skip it.
  func depth(of method: Method, on receiver: Value, _ arguments: [Labeled]) -> Int? {
    guard !method.function.marks.contains(.requirement) else { return nil }
    let (outer, distances) = (run.stack.dataDepth, program.relevance.distances(of: method))
    if program.idleness.isIdle(method.function), distances.toSite ?? .max > 1, !method.scope.isStub, !isCopying(method),
      !isView(receiver),
      method.function.name != Names.initializer || !isPartOfScreen(receiver),
      !arguments.contains(where: { leadsToScreen($0.value) })
    {
      return nil
    }
    let isGivenCode = method.scope.isStub || arguments.contains { isLive($0.value) }
    let isNear =
      buildsOrChanges(method, receiver) || distances.toSite ?? .max <= 1
      || (isGivenCode || distances.toRelevant != nil) && isPartOfScreen(receiver)
    let matters = isNear || isGivenCode || isCopying(method) || isWithinReach(distances)
    let isSmall =
      method.function.mentions.size <= Following.smallSize && outer < Following.smallDepth
      && (run.description == nil || run.stack.steps < Following.describingStepLimit)
    guard matters || isSmall, Invocation(run: run).mayEnter(method, matters: matters) else { return nil }
    return isNear ? 0 : isGivenCode ? outer : outer + 1
  }

  /// For a closure that is to run later.
  func isWorthRunning(_ closure: Closure, nesting: Int = 0) -> Bool {
    let distances = program.relevance.distances(of: closure.methods[0])
    if closure.methods[0].scope.isStub || distances.toSite ?? .max <= 1 { return true }
    let doesSomething =
      distances.toRelevant != nil || !closure.function.mentions.assigned.isEmpty || closure.function.mentions.size < 12
    if doesSomething, run.stack.dataDepth < 2 || isWithinReach(distances) { return true }
    return closure.captures.contains { capture in
      guard let inner = capture.value.closure else { return capture.storage != .unused && isLive(capture.value) }
      return nesting > 6 || isPartOfScreen(inner.captured(Names.`self`) ?? .null)
        || isWorthRunning(inner, nesting: nesting + 1)
    }
  }

  /// True for a screen, and for a closure that is close to navigating.
  func leadsToScreen(_ value: Value, nesting: Int = 0) -> Bool {
    guard let closure = value.closure else { return value.object.map(run.state.stage.isScreen) ?? false }
    return program.relevance.distances(of: closure.methods[0]).toSite ?? .max <= 3
      || closure.captures.contains {
        $0.storage != .unused && nesting < 4 && leadsToScreen($0.value, nesting: nesting + 1)
      }
  }

  /// A structure's `with(…)` keeps most of it. Skipping that would make all of a store's state seem to change.
  private func isCopying(_ method: Method) -> Bool {
    let function = method.function
    guard let type = method.scope.type, type.kind == .struct, function.mentions.calls.count <= 2,
      !function.parameters.isEmpty,
      !function.marks.contains(.isStatic), let result = function.header.result?.path.last
    else { return false }
    return result == type.name || result == Names.selfType
  }

  private func isWithinReach(_ distances: Relevance.Distances) -> Bool {
    distances.toRelevant.map { run.stack.dataDepth + $0 < Following.reach } == true && !run.stack.isSpent
  }

  private func isPartOfScreen(_ receiver: Value) -> Bool {
    Types(run: run).type(of: receiver).flatMap(program.role) != nil
  }

  /// True for a method of a view that builds what shows, or may change the screen's state.
  private func buildsOrChanges(_ method: Method, _ receiver: Value) -> Bool {
    guard isView(receiver) else { return false }
    guard run.description != nil, receiver.record != nil, method.function.name != Names.initializer else { return true }
    let written =
      method.function.header.result ?? method.scope.type?.properties[method.function.name]?.first?.property.type
    return written.map { Types(run: run).resolve($0, in: method.scope) }.map { type in
      type.info.map { program.role(of: $0) == .view } ?? !type.isCollection
    } ?? true
  }

  /// A part of a screen that is a value.
  private func isView(_ value: Value) -> Bool {
    if let first = value.list?.items.first { return isView(first.value) }
    return (value.record?.type ?? value.native?.type).flatMap(program.role) == .view
  }

  /// True if code that is given the value can navigate through it.
  func isLive(_ value: Value) -> Bool {
    switch value {
    case .closure, .native: true
    case .object(let id): run.state.stage.isScreen(id) || program.mayNavigate(run.state.heap[id].type)
    case .type(let type): program.role(of: type) != nil
    case .choice(let choice): !choice.isData && (isLive(choice.then) || isLive(choice.otherwise))
    case .list(let list): list.items.prefix(4).contains { isLive($0.value) }
    case .record(let record): isView(value) || record.fields.contains { $0.value.record == nil && isLive($0.value) }
    default: false
    }
  }
}
