import AppSource

/// The heap, for a framework's model. Its own fields have names that start with `$`.
package struct Memory {
  unowned(unsafe) let run: Evaluation

  private var storage: Storage { Storage(run: run) }

  package func allocate(_ type: TypeInfo) -> ObjectID { storage.allocate(type) }
  package func allocate(_ type: Name) -> ObjectID { storage.allocate(run.program.index.type(named: type)) }
  /// An object whose properties are unknown until they are written.
  package func allocate(_ type: TypeInfo, standingFor unknown: Unknown) -> ObjectID {
    storage.allocate(type, standingFor: unknown)
  }
  /// Says that the unknown value is this object.
  package func identify(_ unknown: Unknown, with id: ObjectID) { run.state.standIns[unknown.key] = id }
  package func materialize(_ value: Value?) -> ObjectID? { value.flatMap { storage.materialize(storage.current($0)) } }
  package func current(_ value: Value) -> Value { storage.current(value) }
  package func loadWeak(_ value: Value) -> Value { storage.loadWeak(storage.current(value)) }

  /// The one object that stands for the library's type itself, and lives as long as the app.
  package func shared(_ type: Name) -> ObjectID { storage.statics(of: run.program.index.libraryType(type)) }

  /// The one instance of a library's type.
  package func singleton(_ type: Name) -> ObjectID { part("$instance", of: shared(type), type: type) }

  package func read(_ name: Name, of id: ObjectID) -> Value? {
    let value = storage.read(name, of: id)
    if let value, run.logsReads, value.list != nil || value.isData { run.log.reads.append(.field(id, name, value)) }
    return value
  }

  /// For a field that need not be there. A state in which it has been written is another.
  package func read(_ name: Name, of id: ObjectID, default initial: Value) -> Value {
    if let value = read(name, of: id) { return value }
    if run.logsReads { run.log.reads.append(.field(id, name, initial)) }
    return initial
  }

  /// The field as it is stored. The move's outcome is not taken to depend on it.
  package func peek(_ name: Name, of id: ObjectID) -> Value? { run.state.heap[id][name] }

  /// `old` is what it reads as where the path does not hold.
  package func write(_ name: Name, of id: ObjectID, _ value: Value, _ strength: Strength = .strong, old: Value? = nil) {
    storage.write(name, of: id, value, strength: strength) { old }
    if case .bool = value { storage.noteFlag(name, of: id, value) }
  }

  /// Whatever the path.
  package func overwrite(_ name: Name, of id: ObjectID, _ value: Value, _ strength: Strength = .strong) {
    storage.overwrite(name, of: id, value, strength: strength)
  }

  package func append(_ value: Value, to name: Name, of id: ObjectID, _ strength: Strength = .strong) {
    storage.append(value, to: name, of: id, strength: strength)
  }

  /// Takes items out of the list in a field.
  package func remove(from name: Name, of id: ObjectID, where matches: (ListValue.Item) -> Bool) {
    guard let field = run.state.heap[id].fields.first(where: { $0.name == name }), let list = field.value.list else {
      return
    }
    let items = list.items.compactMap { item -> ListValue.Item? in
      guard matches(item) else { return item }
      var kept = item
      (kept.condition, kept.mayBeRemoved) = (item.condition.and(!run.path), true)
      return run.path.isAlways ? nil : kept
    }
    storage.overwrite(name, of: id, .list(list.with(items)), strength: field.strength)
    run.state.needsCollection = true
    run.stack.effects += 1
  }

  /// The part of an object that the library makes on first use, such as a screen's view.
  package func part(_ name: Name, of id: ObjectID, type: Name) -> ObjectID {
    if let known = storage.read(name, of: id).flatMap({
      run.simplified($0).alternatives.lazy.compactMap(\.object).first
    }) {
      return known
    }
    let path = run.path
    run.resume(run.state.heap[id].origin.path)
    let part = allocate(type)
    run.path = run.ending == nil ? path : .never
    run.state.heap[part].holder = id
    storage.overwrite(name, of: id, .object(part))
    return part
  }

  /// The value of a wrapped property as if it had no wrapper.
  package func stored(_ property: WrappedProperty) -> Value {
    Properties(run: run).stored(property.variable, of: property.owner)
  }

  @discardableResult
  package func store(_ property: WrappedProperty, _ value: Value) -> Value? {
    Properties(run: run).store(property.variable, of: property.owner, value)
  }

  package func unknown(_ property: WrappedProperty) -> Value {
    Properties(run: run).unknown(property.variable, of: property.owner)
  }

  /// Keeps the object for as long as the app runs.
  package func keep(_ id: ObjectID) { run.state.roots.append(id) }
}
