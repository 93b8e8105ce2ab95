import AppSource

/// The properties that the app declares: stored, computed, observed and wrapped.
///
/// A stored property gets its initial value when it is first read, so that most are never worked out.
struct Properties {
  unowned(unsafe) let run: Evaluation

  private var program: Program { run.program }
  private var storage: Storage { Storage(run: run) }
  private var types: Types { Types(run: run) }

  func read(_ variable: Variable, of receiver: Value) -> Value {
    if let getter = variable.property.accessors.getter {
      let value = Calls(run: run).call(
        Method(getter, in: variable.scope), on: receiver, [],
        asBuilder: variable.property.marks.contains(.resultBuilder))
      return types.coerce(value, to: variable.property.type, in: variable.scope)
    }
    guard let attribute = program.wrapperAttribute(of: variable) else { return stored(variable, of: receiver) }
    if let model = model(of: attribute) {
      return model.read(wrapped(variable, attribute, in: receiver), Actions(run: run))
    }
    guard let wrapper = declaredWrapper(variable, attribute, in: receiver) else {
      return written(variable, of: receiver) ?? unknown(variable, of: receiver)
    }
    return types.coerce(
      Members(run: run).read(Names.wrappedValue, of: wrapper), to: variable.property.type, in: variable.scope)
  }

  func write(_ variable: Variable, observers: [Variable], of receiver: Value, _ value: Value) -> Value? {
    let value = types.coerce(value, to: variable.property.type, in: variable.scope, orLike: variable)
    if variable.property.accessors.getter != nil {
      guard let setter = variable.property.accessors.setter else { return nil }
      _ = Calls(run: run).call(Method(setter, in: variable.scope), on: receiver, [Labeled(nil, value)])
      return run.stack.changes.first { $0.position < 0 && $0.value.key != receiver.key }?.value
    }
    let function = run.stack.frames.last?.method.function
    let isOwnCode = function?.name == Names.initializer || function?.name == variable.property.name
    let isObserved = !(isOwnCode && run.stack.top.receiver?.key == receiver.key)
    let observers = observers.filter {
      isObserved && ($0.property.accessors.willSet ?? $0.property.accessors.didSet) != nil
    }
    let old = observers.isEmpty ? .null : read(variable, of: receiver)
    for observer in observers {
      Members(run: run).observe(observer.property.accessors.willSet, of: observer, receiver, with: value)
    }
    let changed = writeUnobserved(variable, of: receiver, value)
    for observer in observers.reversed() {
      Members(run: run).observe(observer.property.accessors.didSet, of: observer, changed ?? receiver, with: old)
    }
    return changed
  }

  /// The wrapper of a property, or its projected value.
  func wrapper(of variable: Variable, in receiver: Value, projected: Bool) -> Value? {
    guard let attribute = program.wrapperAttribute(of: variable) else { return nil }
    if let model = model(of: attribute) {
      return model.projection(wrapped(variable, attribute, in: receiver), Actions(run: run))
    }
    guard let wrapper = declaredWrapper(variable, attribute, in: receiver) else { return nil }
    return projected ? Members(run: run).read(Names.projectedValue, of: wrapper) : wrapper
  }

  /// The value that is stored, whatever wraps it.
  func stored(_ variable: Variable, of receiver: Value) -> Value {
    let property = variable.property
    guard let id = holder(of: variable, in: receiver) ?? observedStandIn(for: receiver, reading: variable) else {
      if let value = receiver.record?[property.name].map(storage.current) {
        return property.marks.contains(.weak) ? storage.loadWeak(value) : value
      }
      let isUnknown = receiver.record?.kind != .structure && property.marks.contains(.mutable)
      return isUnknown
        ? unknown(variable, of: receiver) : initial(variable, of: receiver) ?? unknown(variable, of: receiver)
    }
    var value = storage.read(property.name, of: id) ?? initialize(variable, of: receiver, in: id)
    if run.description != nil, let loaded = loadedValue(of: variable, in: id, inPlaceOf: value) { value = loaded }
    if property.marks.contains(.mutable), run.logsReads { run.log.reads.append(.field(id, property.name, value)) }
    SoleOwnerCheck(run: run).recordRead(of: property, in: id, value: value)
    return value
  }

  func store(_ variable: Variable, of receiver: Value, _ value: Value) -> Value? {
    let property = variable.property
    if let record = receiver.record { return .record(record.setting(property.name, to: value)) }
    guard let id = holder(of: variable, in: receiver) ?? storage.materialize(receiver) else { return nil }
    guard settleQueue(value, in: id) else { return nil }
    let isWeak = !property.marks.isDisjoint(with: [.weak, .unowned])
    storage.write(property.name, of: id, value, strength: isWeak ? .weak : .strong) {
      property.marks.contains(.mutable) ? initialize(variable, of: receiver, in: id) : nil
    }
    storage.noteFlag(property.name, of: id, value)
    return nil
  }

  /// The value that the declaration gives it. Nil if only an initializer or other code can.
  func initial(_ variable: Variable, of receiver: Value) -> Value? {
    let property = variable.property
    guard let initial = property.accessors.initial else {
      return property.type?.optionality == .optional && property.marks.contains(.mutable) ? .null : nil
    }
    // A theme or a table of texts is no more use than an unknown value.
    guard
      initial.mentions.size < 150 || program.relevance.matters(Method(initial, in: variable.scope))
        || Properties.isList(initial)
    else { return nil }
    run.stack.expectedType = types.resolve(property.type, in: variable.scope).info
    let value = Invocation(run: run).invoke(
      Method(initial, in: variable.scope), locals: [Local(name: Names.`self`, value: receiver)], [])
    return types.coerce(value, to: property.type, in: variable.scope)
  }

  func unknown(_ variable: Variable, of receiver: Value) -> Value {
    var type = types.resolve(program.writtenType(of: variable), in: variable.scope)
    if variable.property.type?.optionality == .implicitlyUnwrapped { type.mayBeNil = false }
    if variable.property.type == nil, !type.isCollection { type.info = program.inferredType(of: variable) }
    return types.coerce(Library(run: run).member(variable.property.name, of: receiver), to: type)
  }

  private func writeUnobserved(_ variable: Variable, of receiver: Value, _ value: Value) -> Value? {
    guard let attribute = program.wrapperAttribute(of: variable) else { return store(variable, of: receiver, value) }
    if let model = model(of: attribute) {
      return model.write(wrapped(variable, attribute, in: receiver), value, Actions(run: run))
    }
    guard let wrapper = declaredWrapper(variable, attribute, in: receiver) else {
      return store(variable, of: receiver, value)
    }
    guard let changed = Members(run: run).write(Names.wrappedValue, of: wrapper, value) else { return nil }
    let name = program.backingName(of: variable)
    if let record = receiver.record { return .record(record.setting(name, to: changed)) }
    holder(of: variable, in: receiver).map { storage.write(name, of: $0, changed) }
    return nil
  }

  /// A router works its queue off by what is in it, so a route that it is given is settled at once, as a step would be.
  private func settleQueue(_ value: Value, in id: ObjectID) -> Bool {
    guard let item = value.list?.items.last, item.place?.span.line == run.stack.appPlace.span.line,
      let method = run.stack.frames.last?.method,
      program.role(of: run.state.heap[id].type) == nil,
      program.mayNavigate(run.state.heap[id].type) || run.state.heap[id].type.declaration?.generics.isEmpty == false,
      program.relevance.distances(of: method).toSite ?? .max <= 4, run.description == nil,
      case let routes = Properties.cases(in: item.value), !routes.isEmpty
    else { return true }
    guard run.commit() else { return false }
    for route in routes { _ = run.resolve(route) }
    return run.isLive
  }

  /// The parts of the value that are cases of the app's enumerations.
  private static func cases(in value: Value, depth: Int = 0) -> [Value] {
    let alternatives = value.alternatives
    let own = alternatives.allSatisfy { $0.caseName != nil && $0.record?.type != nil } ? [value] : []
    return own + (depth < 2 ? value.record?.fields ?? [] : []).flatMap { cases(in: $0.value, depth: depth + 1) }
  }

  private func holder(of variable: Variable, in receiver: Value) -> ObjectID? {
    guard variable.scope.type == nil || variable.property.marks.contains(.isStatic) else { return receiver.object }
    return storage.statics(of: variable.scope.type ?? program.index.globals)
  }

  /// What a model fills in after a wait is the app's data. A description shows it, though that work may not be followed.
  private func loadedValue(of variable: Variable, in id: ObjectID, inPlaceOf initial: Value) -> Value? {
    let property = variable.property
    guard property.marks.contains(.mutable), initial.unknown == nil, initial.object == nil, initial.closure == nil,
      program.mutations.isLoadedLater(variable),
      run.state.heap[id].fields.contains(where: { $0.name == property.name && $0.place == property.place })
    else { return nil }
    var loaded = unknown(variable, of: .object(id))
    if let data = loaded.unknown, let list = initial.list {
      loaded = .list(ListValue(list.items, rest: data, isDictionary: list.isDictionary))
    }
    storage.overwrite(property.name, of: id, loaded)
    return loaded
  }

  /// A description has to learn of writes to an unknown object too.
  private func observedStandIn(for receiver: Value, reading variable: Variable) -> ObjectID? {
    guard run.description != nil, variable.scope.type?.kind == .class, receiver.unknown != nil,
      program.stateNames.contains(variable.property.name)
    else { return nil }
    return storage.materialize(receiver)
  }

  private func written(_ variable: Variable, of receiver: Value) -> Value? {
    holder(of: variable, in: receiver).flatMap { storage.read(variable.property.name, of: $0) }
      ?? receiver.record?[variable.property.name]
  }

  private func initialize(_ variable: Variable, of receiver: Value, in id: ObjectID) -> Value {
    let property = variable.property
    let origin = run.state.heap[id].origin
    let isOpen =
      (origin.unknown != nil || origin.isLasting && holdsData(variable)) && property.marks.contains(.mutable)
      && !property.marks.contains(.lazy)
    let isFilledByOthers =
      property.accessors.initial == nil && !property.attributes.isEmpty && program.isOutlet(variable)
    // A structure's property also changes through an assignment to one of its own.
    let mayHaveChanged =
      isOpen
      && (run.state.heap[id].type.isValueType || program.relevance.isAssigned(property.name)
        || program.writtenType(of: variable)?.shape == .list)
    guard !isFilledByOthers, !mayHaveChanged else {
      return unknown(variable, of: receiver)
    }
    // An initial value that refers to itself finds this.
    storage.overwrite(property.name, of: id, Library(run: run).member(property.name, of: receiver))
    let value = asWhenMade(id) { initial(variable, of: receiver) ?? unknown(variable, of: receiver) }
    let isWeak = !property.marks.isDisjoint(with: [.weak, .unowned])
    storage.overwrite(property.name, of: id, value, strength: isWeak ? .weak : .strong, at: property.place)
    return value
  }

  /// An optional or a collection of what the app stores or fetches. What a long-lived object has of it is not known.
  private func holdsData(_ variable: Variable) -> Bool {
    let type = types.resolve(program.writtenType(of: variable), in: variable.scope)
    if case .expression(.bool)? = variable.property.accessors.initial?.body.first, let owner = variable.scope.type {
      // A service's flags are set by work that is not followed.
      return variable.property.attributes.isEmpty && owner.declaration?.attributes.isEmpty == true
        && program.role(of: owner) == nil
        && !program.callbacks(of: owner).contains { $0.cause == .event }
        && !owner.allMethods.contains { program.relevance.distances(of: $0).toSite == 0 }
    }
    guard variable.property.attributes.isEmpty, variable.scope.type?.declaration?.attributes.isEmpty != false,
      program.writtenType(of: variable) != nil, type.mayBeNil || type.isCollection,
      let content = type.element ?? type.info
    else { return false }
    guard content.isAppsOwn else {
      return Names.dataTypes.contains(content.name)
        || type.isCollection && program.role(of: content) == nil && !Names.isToken(content.name)
    }
    // A router's queue is worked off by code that is followed.
    if type.isCollection, variable.property.marks.contains(.isPrivate),
      variable.scope.type.map(program.mayNavigate) == true
    {
      return false
    }
    return (content.kind == .struct || content.kind == .class) && program.role(of: content) == nil
      && !program.mayNavigate(content)
  }

  /// Runs an initial value under the path and the guess on which its object was made.
  private func asWhenMade(_ id: ObjectID, _ body: () -> Value) -> Value {
    let (path, guess, dataDepth) = (run.path, run.stack.guess, run.stack.dataDepth)
    run.resume(run.state.heap[id].origin.path)
    (run.stack.guess, run.stack.dataDepth) = (run.state.heap[id].origin.assumption, 0)
    let value = body()
    run.resume(path)
    (run.stack.guess, run.stack.dataDepth) = (guess, dataDepth)
    return value
  }

  private func model(of attribute: Attribute) -> WrapperModel? {
    attribute.name.flatMap { program.table.handlers[$0.number]?.wrapper }
  }

  private func wrapped(_ variable: Variable, _ attribute: Attribute, in receiver: Value) -> WrappedProperty {
    WrappedProperty(owner: receiver, variable: variable, attribute: attribute, place: run.stack.appPlace)
  }

  /// The instance of a wrapper that the app declares.
  private func declaredWrapper(_ variable: Variable, _ attribute: Attribute, in receiver: Value) -> Value? {
    guard let type = program.declaredType(at: attribute.type.path, in: variable.scope) else { return nil }
    let name = program.backingName(of: variable)
    let id = holder(of: variable, in: receiver)
    if let known = id.flatMap({ storage.read(name, of: $0) }) ?? receiver.record?[name] { return known }
    func make() -> Value {
      let first = (written(variable, of: receiver) ?? initial(variable, of: receiver)).map {
        [Labeled(Names.wrappedValue, $0)]
      }
      let rest = attribute.arguments.map {
        Labeled($0.label, Expressions(run: run).evaluate($0.value, in: variable.scope))
      }
      let takesValue = type.methods[Names.initializer]?.contains {
        $0.function.parameters.first?.label == Names.wrappedValue
      }
      return Construction(run: run).make(type, (takesValue ?? true ? first ?? [] : []) + rest)
    }
    guard let id else { return make() }
    let wrapper = asWhenMade(id, make)
    storage.overwrite(name, of: id, wrapper, at: variable.property.place)
    return wrapper
  }

  private static func isList(_ initial: Function) -> Bool {
    if case .expression(.list)? = initial.body.first { true } else { false }
  }
}

extension Types {
  /// Also for a property whose type follows from its initial value.
  fileprivate func coerce(_ value: Value, to written: TypeName?, in scope: Scope, orLike variable: Variable) -> Value {
    guard written == nil, let type = run.program.inferredType(of: variable) else {
      return coerce(value, to: written, in: scope)
    }
    return coerce(value, to: StaticType(type))
  }
}
