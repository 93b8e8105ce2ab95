import AppSource

/// Works out types from what is written, and lets a declared type explain a value.
struct Types {
  unowned(unsafe) let run: Evaluation

  private static let array: Name = "Array"
  private static let string: Name = "String"

  private var program: Program { run.program }

  /// The type whose members the value has.
  func type(of value: Value) -> TypeInfo? {
    switch value {
    case .object(let id): run.state.heap[id].type
    case .record(let record): record.type
    case .unknown(let unknown): unknown.type.isCollection ? program.index.libraryType(Types.array) : unknown.type.info
    case .missing(let missing): missing.type
    case .native(let native): native.type
    case .list: program.index.libraryType(Types.array)
    case .string: program.index.libraryType(Types.string)
    default: nil
    }
  }

  /// Generic parameters are looked up in the frame at hand.
  func resolve(_ written: TypeName?, in scope: Scope, depth: Int = 0) -> StaticType {
    guard let written, depth < 6 else { return StaticType() }
    var type = StaticType(mayBeNil: written.optionality != .none)
    switch written.shape {
    case .named:
      guard let last = written.path.last else { break }
      type.info = named(written.path, in: scope)
      if type.info == nil, written.path.count == 1, let alias = program.alias(last, in: scope) {
        var meant = resolve(alias.type, in: alias.scope, depth: depth + 1)
        meant.mayBeNil = meant.mayBeNil || type.mayBeNil
        return meant
      }
    case .list, .dictionary:
      type.isCollection = true
      type.element = resolve(written.arguments.last, in: scope, depth: depth + 1).info
    case .function:
      type.isFunction = true
    case .metatype:
      type.isMetatype = true
      type.info = resolve(written.arguments.first, in: scope, depth: depth + 1).info
    case .composition:
      let parts = written.arguments.compactMap { resolve($0, in: scope, depth: depth + 1).info }
      type.info = parts.first(where: \.isAppsOwn) ?? parts.first
    case .tuple:
      break
    }
    return type
  }

  /// Nil for `Any`, for an alias of something that has no name, and for a generic parameter that is not known.
  func named(_ path: [Name], in scope: Scope) -> TypeInfo? {
    guard let first = path.first, let last = path.last else { return nil }
    if let base = first == Names.selfType ? selfType : generic(first) {
      return path.dropFirst().reduce(base as TypeInfo?) { outer, name in
        outer.flatMap { program.member(name, of: $0, isStatic: true).nestedType }
      }
    }
    if let declared = program.declaredType(at: path, in: scope) { return declared }
    if let parameter = genericParameter(first, in: scope) {
      guard path.count == 1, let bound = parameter.constraints.first, bound.path != path else { return nil }
      return named(bound.path, in: scope)
    }
    if Names.anyTypes.contains(last) || program.alias(last, in: scope) != nil { return nil }
    return program.index.libraryType(last)
  }

  var selfType: TypeInfo? {
    guard let frame = run.stack.frames.last else { return nil }
    let own = frame.receiver.flatMap { $0.type ?? type(of: run.simplified($0)) } ?? frame.scope.type
    guard own?.kind == .protocol else { return own }
    // `where Self == Push`, on the extension or on the function.
    let written =
      frame.scope.requirements
      + frame.method.function.header.generics.filter { $0.name == Names.selfType }.flatMap(\.constraints)
    return written.lazy.compactMap { program.declaredType(at: $0.path, in: frame.scope) }.first { $0.kind != .protocol }
      ?? own
  }

  /// What a generic parameter of the function at hand, or of its receiver, stands for.
  func generic(_ name: Name) -> TypeInfo? {
    guard let frame = run.stack.frames.last else { return nil }
    if let position = frame.position(of: name) { return frame.locals[position].value.type }
    guard let owner = frame.scope.type, owner.declaration?.generics.contains(where: { $0.name == name }) == true
    else { return nil }
    switch frame.receiver {
    case .object(let id)?: if let bound = run.state.heap[id][name]?.type { return bound }
    case .record(let record)?: if let bound = record[name]?.type { return bound }
    default: break
    }
    return selfType.flatMap { program.argument(for: name, of: owner, in: $0) }
  }

  /// The value as one of the declared type: `.shared` becomes that member, and an unknown value gets the type.
  func coerce(_ value: Value, to written: TypeName?, in scope: Scope) -> Value {
    guard let written, needsType(value) else { return value }
    return coerce(value, to: resolve(written, in: scope))
  }

  func coerce(_ value: Value, to type: StaticType) -> Value {
    switch value {
    case .choice where needsType(value):
      return run.each(value) { coerce($0, to: type) }
    case .unknown(let unknown):
      return refine(unknown, to: type)
    case .list(let list) where type.element != nil && needsType(value):
      var items = list.items
      for position in items.indices {
        items[position].value = coerce(items[position].value, to: StaticType(type.element))
      }
      return .list(ListValue(items, rest: list.rest?.typed(type), isDictionary: list.isDictionary))
    case .record(let record) where record.type == nil:
      return explain(record, by: type) ?? value
    default:
      return value
    }
  }

  /// Whether the value is of the type.
  func test(_ value: Value, is target: StaticType) -> Formula {
    switch run.simplified(value) {
    case .null, .missing:
      return .never
    case .choice(let choice):
      return choice.condition.and(test(choice.then, is: target)).or(
        (!choice.condition).and(test(choice.otherwise, is: target)))
    case .type(let type):
      return Formula(target.info.map(type.inherits) ?? true)
    case .unknown(let unknown):
      let exists = Tests(run: run).isPresent(value)
      guard let wanted = target.info, unknown.type.info?.inherits(from: wanted) != true else { return exists }
      if case .object = refine(unknown, to: target) { return .always }
      return exists.and(run.test(unknown.key.mixed(with: wanted.name.number), is: 1, about: unknown))
    case let value:
      guard let wanted = target.info else { return .always }
      guard let own = type(of: value) else { return run.test(value.key.mixed(with: wanted.name.number), is: 1) }
      if own.inherits(from: wanted) { return .always }
      guard mayBe(value, of: own, also: wanted) else { return .never }
      return run.test(value.key.mixed(with: wanted.name.number), is: 1)
    }
  }

  /// True if the value could have a type that is not known to be among its own.
  private func mayBe(_ value: Value, of own: TypeInfo, also wanted: TypeInfo) -> Bool {
    if let id = value.object, run.state.heap[id].origin.unknown != nil {
      return wanted.inherits(from: own) || wanted.kind == .protocol || own.kind == .protocol
    }
    return wanted.isLibrary && program.role(of: wanted) == nil && value.string == nil
  }

  private func needsType(_ value: Value) -> Bool {
    switch value {
    case .unknown(let unknown): unknown.type.info?.isAppsOwn != true || unknown.type.info?.kind != .struct
    case .record(let record): record.type == nil && record.kind != .tuple
    case .choice(let choice): needsType(choice.then) || needsType(choice.otherwise)
    case .list(let list): list.rest != nil || list.items.contains { needsType($0.value) }
    default: false
    }
  }

  private func refine(_ unknown: Unknown, to type: StaticType) -> Value {
    if let id = run.state.standIns[unknown.key] {
      if let info = type.info, info.kind == .class, info.inherits(from: run.state.heap[id].type) {
        run.state.heap[id].type = info
      }
      return .object(id)
    }
    var refined = type
    refined.mayBeNil = type.mayBeNil && unknown.type.mayBeNil
    if let own = unknown.type.info, type.info.map(own.inherits) ?? !type.isCollection { refined.info = own }
    if type.info == nil, !type.isCollection, !type.isFunction {
      (refined.isCollection, refined.element) = (unknown.type.isCollection, unknown.type.element)
    }
    let typed = unknown.typed(refined)
    guard let info = refined.info, !refined.isMetatype else { return .unknown(typed) }
    if let only = onlyInstance(of: info) { return .object(only) }
    for refinement in program.table.refinements {
      if let value = refinement(typed, info, Actions(run: run)) { return value }
    }
    return .unknown(typed)
  }

  /// The router or coordinator that the app makes at one place, once, at its launch.
  private func onlyInstance(of type: TypeInfo) -> ObjectID? {
    guard type.kind == .class, type.isAppsOwn, program.role(of: type) == nil, program.mayNavigate(type),
      program.relevance.users(of: type.name).count(where: { $0.function.mentions.free.contains(type.name) }) == 1
    else { return nil }
    let instances = run.state.heap.instances(of: type).filter { run.state.heap[$0].origin.unknown == nil }
    return instances.count == 1 && run.state.heap[instances[0]].origin.isLasting ? instances[0] : nil
  }

  private func explain(_ record: Record, by type: StaticType) -> Value? {
    if record.kind == .enumCase(Names.none), type.mayBeNil { return .null }
    if record.kind == .implicitCall(Names.some) { return record.fields.first?.value }
    guard let info = type.info else { return nil }
    switch record.kind {
    case .enumCase(let name) where !program.member(name, of: info, isStatic: true).isEmpty:
      return Members(run: run).read(name, of: .type(info))
    case .implicitCall(let name)
    where name == Names.initializer || !program.member(name, of: info, isStatic: true).isEmpty:
      return Calls(run: run).send(name, to: .type(info), record.fields)
    default:
      return nil
    }
  }

  private func genericParameter(_ name: Name, in scope: Scope) -> GenericParameter? {
    for frame in run.stack.frames.reversed().prefix(3) {
      if let found = frame.method.function.header.generics.first(where: { $0.name == name }) { return found }
    }
    var holder = scope.type
    while let type = holder {
      if let found = type.declaration?.generics.first(where: { $0.name == name }) { return found }
      holder = type.outer
    }
    return nil
  }
}
