import AppSource

/// Reads and writes properties, the app's own and the libraries'.
struct Members {
  unowned(unsafe) let run: Evaluation

  private var program: Program { run.program }
  private var storage: Storage { Storage(run: run) }
  private var types: Types { Types(run: run) }

  /// `from` is the class to look in, for `super`.
  func read(_ name: Name, of receiver: Value, from start: TypeInfo? = nil) -> Value {
    if case .choice = receiver { return run.each(receiver) { read(name, of: $0, from: start) } }
    let receiver = storage.current(receiver)
    if name == Names.`self` { return receiver }
    if case .null = receiver { return .null }
    if let record = receiver.record, let part = builtIn(name, of: record) { return part }
    if let member = lookUp(name, in: receiver, from: start) {
      if let value = read(member, name, of: receiver) { return value }
    } else if let value = readWrapper(name, of: receiver) {
      return value
    }
    if let type = receiver.type, name == Names.allCases, let cases = type.declaration?.cases, !cases.isEmpty {
      return .list(of: cases.map { .record(Record(.enumCase($0.name), type: type, fields: [])) })
    }
    return Library(run: run).read(name, of: receiver)
  }

  /// Returns the receiver as it is afterwards, if it is a value that has changed.
  func write(_ name: Name, of receiver: Value, _ value: Value, from start: TypeInfo? = nil) -> Value? {
    if case .choice = receiver {
      var hasChanged = false
      let changed = run.each(receiver) { alternative in
        guard let new = write(name, of: alternative, value, from: start) else { return alternative }
        hasChanged = true
        return new
      }
      return hasChanged ? changed : nil
    }
    let receiver = storage.current(receiver)
    if receiver.isNil { return nil }
    let variables = lookUp(name, in: receiver, from: start)?.variables ?? []
    guard let variable = Members.storing(variables), !variable.property.marks.contains(.requirement) else {
      if let record = receiver.record, record.kind == .tuple || record.type != nil {
        return .record(record.setting(name, to: value))
      }
      Library(run: run).write(name, of: receiver, value)
      for observer in variables { observe(observer.property.accessors.didSet, of: observer, receiver, with: value) }
      return nil
    }
    return Properties(run: run).write(variable, observers: variables, of: receiver, value)
  }

  /// What the name means in the receiver's type, or else in the app's extensions of a library's type.
  func lookUp(_ name: Name, in receiver: Value, from start: TypeInfo? = nil) -> Program.Member? {
    let isStatic = receiver.type != nil || receiver.unknown?.type.isMetatype == true
    let type = start ?? receiver.type ?? types.type(of: receiver)
    if let type {
      let member = program.member(name, of: type, isStatic: isStatic)
      if !member.isEmpty { return member }
    }
    guard start == nil, !isStatic, type.map(program.hasKnownLineage) != true else { return nil }
    return program.extensionMember(name)
  }

  /// The declaration that gives the value. An override that only observes does not.
  static func storing(_ variables: [Variable]) -> Variable? {
    variables.first { !$0.property.marks.contains(.override) || $0.property.accessors.getter != nil }
  }

  func observe(_ observer: Function?, of variable: Variable, _ receiver: Value, with value: Value) {
    guard let observer else { return }
    _ = Calls(run: run).call(Method(observer, in: variable.scope), on: receiver, [Labeled(nil, value)])
  }

  private func read(_ member: Program.Member, _ name: Name, of receiver: Value) -> Value? {
    if let variable = Members.storing(member.variables) {
      guard variable.property.marks.contains(.requirement) else {
        return Properties(run: run).read(variable, of: receiver)
      }
      if let written = receiver.object.flatMap({ storage.read(name, of: $0) }) { return written }
      let known = Dispatch(run: run).overConformers(of: receiver, name) { read(name, of: $0) }
      return known
        ?? types.coerce(Library(run: run).member(name, of: receiver), to: variable.property.type, in: variable.scope)
    }
    if let found = member.enumCase, found.payload.isEmpty {
      return .record(Record(.enumCase(name), type: receiver.type, fields: []))
    }
    if let nested = member.nestedType { return .type(nested) }
    // A property of the library's may share its name with the app's methods, as `tableView` does.
    guard let first = member.methods.first, member.variables.isEmpty, !program.isLibraryCallback(first) else {
      return nil
    }
    let captures = [Local(name: Names.`self`, value: receiver)]
    return .closure(Closure(member.methods, captures: captures, place: run.stack.place, isMethod: true))
  }

  /// `$name` and `_name`.
  private func readWrapper(_ name: Name, of receiver: Value) -> Value? {
    guard let (plain, isProjection) = program.wrappedName(name),
      let variable = lookUp(plain, in: receiver).flatMap({ Members.storing($0.variables) })
    else { return nil }
    return Properties(run: run).wrapper(of: variable, in: receiver, projected: isProjection)
  }

  private func builtIn(_ name: Name, of record: Record) -> Value? {
    switch record.kind {
    case .tuple:
      if let labelled = record[name] { return labelled }
      let position = Int(name.text) ?? program.tupleLabels.position(of: name, among: record.fields.count)
      return position.flatMap { $0 < record.fields.count ? record.fields[$0].value : nil }
    case .enumCase(let own) where name == Names.rawValue:
      guard let declaration = record.type?.declaration, record.type?.properties[name] == nil,
        let position = declaration.cases.firstIndex(where: { $0.name == own })
      else { return nil }
      return Members.rawValue(at: position, of: declaration)
    default:
      return nil
    }
  }

  static func rawValue(at position: Int, of declaration: Declaration) -> Value? {
    let found = declaration.cases[position]
    if case .string(let text)? = found.rawValue { return .string(text) }
    if case .integer(let number)? = found.rawValue { return .integer(number) }
    guard found.rawValue == nil else { return nil }
    if declaration.inherited.first?.path == ["String"] { return .string(found.name) }
    return position == 0 ? .integer(0) : rawValue(at: position - 1, of: declaration)?.integer.map { .integer($0 &+ 1) }
  }
}
