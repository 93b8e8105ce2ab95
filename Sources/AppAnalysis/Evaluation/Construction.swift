import AppSource

/// Makes instances, and runs their initializers.
struct Construction {
  unowned(unsafe) let run: Evaluation

  private var program: Program { run.program }

  func make(_ type: TypeInfo, _ arguments: [Labeled], generics: [TypeName] = []) -> Value {
    guard run.isLive else { return .null }
    if meansLibrarys(type, arguments) { return makeLibrarys(program.index.libraryType(type.name), arguments) }
    let bound = zip(type.declaration?.generics ?? [], generics).compactMap { parameter, written in
      Types(run: run).resolve(written, in: run.stack.top.scope).info.map { Labeled(parameter.name, .type($0)) }
    }
    switch type.kind {
    case .class, .actor:
      guard isWorthMaking(type) else { return .null }
      let id = Storage(run: run).allocate(type)
      for field in bound { Storage(run: run).overwrite(field.label ?? Names.value, of: id, field.value) }
      return initialize(.object(id), arguments, from: type)
    case .struct:
      let empty = Record(.structure, type: type, fields: bound, origin: run.stack.appPlace)
      // `Layout { … }` calls the new value, if no initializer can take the closure.
      if let last = arguments.last, last.isTrailing, !mayTakeClosure(type) {
        let made = initialize(.record(withObjects(empty)), arguments.dropLast(), from: type)
        return Calls(run: run).send(Names.callAsFunction, to: made, [last])
      }
      return initialize(.record(withObjects(empty)), arguments, from: type)
    case .enum:
      return initialize(.unknown(derived(type, arguments)), arguments, from: type)
    case .protocol:
      return .unknown(run.freshUnknown(StaticType(type, mayBeNil: false)))
    default:
      run.stack.writtenGenerics = generics.map { Types(run: run).resolve($0, in: run.stack.top.scope).info }
      return makeLibrarys(type, arguments)
    }
  }

  /// Runs an initializer on an instance that exists, and gives the instance, or nil if it fails.
  func initialize(_ receiver: Value, _ arguments: [Labeled], from start: TypeInfo?) -> Value {
    if let type = receiver.type { return make(type, arguments) }
    if let unknown = receiver.unknown, unknown.type.isMetatype || start == nil && unknown.type.info == nil {
      return .unknown(run.freshUnknown(StaticType(unknown.type.info, mayBeNil: false)))
    }
    guard let type = start ?? Types(run: run).type(of: receiver) else { return receiver }
    let declared = program.member(Names.initializer, of: type, isStatic: false).methods
    let running = run.stack.frames.filter { $0.receiver?.key == receiver.key }.map(\.method.function)
    guard
      let method = Overloads(run: run).choose(from: declared.filter { !running.contains($0.function) }, for: arguments)
    else { return initializeImplicitly(receiver, of: type, arguments) }
    let result = Calls(run: run).call(method, on: receiver, arguments)
    let made = run.stack.changes.first { $0.position < 0 }?.value ?? receiver
    if result.unknown != nil, let record = made.record {
      let partial = Record(.partialStructure(derived(type, arguments).key), type: type, fields: record.fields)
      return keeping(.record(partial))
    }
    return keeping(made)
  }

  /// A menu makes one of many screens, and opens it afterwards. Settling which one now spares making the others.
  private func isWorthMaking(_ type: TypeInfo) -> Bool {
    guard !run.path.isAlways, run.cause == .tap, run.stack.loading == nil, program.role(of: type)?.isScreen == true
    else { return true }
    run.stack.undecidedScreens += 1
    return run.stack.undecidedScreens <= 2 || run.commit()
  }

  /// `self.init` in a structure's initializer replaces `self`.
  private func keeping(_ made: Value) -> Value {
    run.stack.changes =
      made.object == nil && run.stack.frames.last?.method.function.name == Names.initializer && isDelegating(to: made)
      ? [(-1, made)] : []
    return made
  }

  private func isDelegating(to made: Value) -> Bool {
    Types(run: run).type(of: made) === run.stack.top.scope.type
  }

  private func initializeImplicitly(_ receiver: Value, of type: TypeInfo, _ arguments: [Labeled]) -> Value {
    if type.kind == .enum { return keeping(withRawValue(arguments.first?.value, of: type) ?? receiver) }
    guard var record = receiver.record else {
      let result = Library(run: run).call(LibraryCall(receiver, Names.initializer, arguments, at: run.stack.appPlace))
      return receiver.object == nil && !result.isNil ? keeping(result) : receiver
    }
    var unset = type.allProperties.filter {
      $0.property.accessors.getter == nil && !$0.property.marks.contains(.isStatic)
    }[...]
    for argument in arguments {
      let position = unset.firstIndex { argument.label == nil ? takesClosure($0) : $0.property.name == argument.label }
      guard let position else { continue }
      let variable = unset[position]
      unset = unset[(position + 1)...]
      record = record.setting(variable.property.name, to: memberwise(argument.value, for: variable))
    }
    return keeping(.record(record))
  }

  private func takesClosure(_ variable: Variable) -> Bool {
    variable.property.marks.contains(.resultBuilder)
      || Types(run: run).resolve(variable.property.type, in: variable.scope).isFunction
  }

  private func memberwise(_ value: Value, for variable: Variable) -> Value {
    guard variable.property.marks.contains(.resultBuilder), let closure = value.closure else {
      return Types(run: run).coerce(value, to: variable.property.type, in: variable.scope)
    }
    let builder = Value.closure(closure.asBuilder)
    return variable.property.type?.shape == .function ? builder : Calls(run: run).apply(builder, [])
  }

  /// A structure works out its initial values at each read, so those that are objects have to be made at once.
  private func withObjects(_ empty: Record) -> Record {
    var record = empty
    for variable in empty.type?.allProperties ?? []
    where !variable.property.marks.contains(.isStatic) && variable.property.attributes.isEmpty {
      guard let made = program.inferredType(of: variable), !made.isValueType,
        made.isAppsOwn || program.relevance.matters(variable.accessors[0]),
        let value = Properties(run: run).initial(variable, of: .record(record))
      else { continue }
      record = record.setting(variable.property.name, to: value)
    }
    return record
  }

  private func withRawValue(_ raw: Value?, of type: TypeInfo) -> Value? {
    guard let raw, raw.string != nil || raw.integer != nil, let declaration = type.declaration else { return nil }
    let position = declaration.cases.indices.first { Members.rawValue(at: $0, of: declaration)?.key == raw.key }
    return position.map { .record(Record(.enumCase(declaration.cases[$0].name), type: type, fields: [])) }
  }

  private func makeLibrarys(_ type: TypeInfo, _ arguments: [Labeled]) -> Value {
    let call = LibraryCall(.type(type), type.name, arguments, at: run.stack.appPlace)
    let isExtended = Overloads(run: run).choose(from: type.methods[Names.initializer] ?? [], for: arguments) != nil
    for handler in isExtended && !isInside(type) ? [] : program.table.handlers[type.name.number]?.constructions ?? [] {
      if let value = handler(call, Actions(run: run)) { return value }
    }
    for handler in isExtended ? [] : program.table.fallbacks.constructions {
      if let value = handler(call, Actions(run: run)) { return value }
    }
    let isObject =
      program.role(of: type) != nil || arguments.contains { $0.value.closure != nil || $0.value.object != nil }
    let made = isObject ? Value.object(Storage(run: run).allocate(type)) : .unknown(derived(type, arguments))
    guard isObject || isExtended else { return made }
    let result = initialize(made, arguments, from: type)
    run.stack.changes = []
    return result
  }

  /// A type of the app's may share its name with a library's, and then the arguments tell which is meant.
  private func meansLibrarys(_ type: TypeInfo, _ arguments: [Labeled]) -> Bool {
    guard arguments.last?.isTrailing == true, type.isAppsOwn,
      program.table.handlers[type.name.number]?.constructions.isEmpty == false
    else { return false }
    let declared = program.member(Names.initializer, of: type, isStatic: false).methods
    return Overloads(run: run).choose(from: declared, for: arguments) == nil
      && !type.allProperties.contains(where: takesClosure)
  }

  private func isInside(_ type: TypeInfo) -> Bool { run.stack.frames.last?.scope.type === type }

  /// A library's value without arguments is new each time, as `UUID()` is.
  private func derived(_ type: TypeInfo, _ arguments: [Labeled]) -> Unknown {
    let salt = run.description == nil ? UInt64(run.state.heap.count) : 0
    let seed = type.isLibrary ? run.freshUnknown(salt: salt).key : type.name.number
    let key = arguments.reduce(seed) { $0.mixed(with: $1.value.key) }
    return Unknown(key: key, type: StaticType(type, mayBeNil: !arguments.isEmpty), base: nil, name: nil)
  }

  private func mayTakeClosure(_ type: TypeInfo) -> Bool {
    let parameters = program.member(Names.initializer, of: type, isStatic: false).methods.flatMap(\.function.parameters)
    let written =
      parameters.map(\.type) + type.allProperties.filter { $0.property.accessors.getter == nil }.map(\.property.type)
    return type.declaration?.generics.isEmpty == false || !type.protocols.contains(where: \.isLibrary)
      || type.allProperties.contains(where: takesClosure)
      || written.contains { Types(run: run).resolve($0, in: program.scope(of: type)).isFunction }
      || program.role(of: type) != nil
  }
}
