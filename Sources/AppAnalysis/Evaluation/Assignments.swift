import AppSource

/// Assigns to expressions. A change inside a structure or a collection is written back to where that is kept.
struct Assignments {
  unowned(unsafe) let run: Evaluation

  private var expressions: Expressions { Expressions(run: run) }

  func perform(_ assignment: Assignment) -> Value {
    let outer = run.stack.place
    defer { run.stack.place = outer }
    run.stack.place = assignment.place
    var value = expressions.evaluate(assignment.value)
    if let operation = assignment.operation {
      if let added = value.list {
        value = .list(
          added.with(
            added.items.map { ListValue.Item($0.value, if: $0.condition, key: $0.key, place: run.stack.appPlace) }))
      }
      value = Operators(run: run).apply(operation, expressions.evaluate(assignment.target), value)
      // A probe stands for any number of the same move.
      if run.isProbe, value.alternatives.contains(where: { $0.integer != nil }) { value = .unknown(run.freshUnknown()) }
    }
    run.coverage.watching(assignment.place, in: run) { assign(assignment.target, value) }
    return .null
  }

  func assign(_ target: Expression, _ value: Value) {
    guard run.isLive else { return }
    switch target {
    case .name(Names.wildcard):
      break
    case .name(let name):
      if let position = run.stack.top.position(of: name) { return Variables(run: run).write(at: position, value) }
      guard let receiver = expressions.owner(of: name) ?? expressions.libraryReceiver else { return }
      Members(run: run).write(name, of: receiver, value).map { assign(.name(Names.`self`), $0) }
    case .member(.name(Names.super), let name):
      _ = Members(run: run).write(name, of: expressions.read(Names.`self`), value, from: expressions.superclass)
    case .member(let base, let name):
      Members(run: run).write(name, of: expressions.evaluate(base), value).map { assign(base, $0) }
    case .element(let base, let arguments):
      Subscripts(run: run).write(expressions.evaluate(base), expressions.evaluate(arguments), value).map {
        assign(base, $0)
      }
    case .tuple(let parts):
      for (position, part) in parts.enumerated() { assign(part.value, Tests(run: run).part(position, of: value)) }
    case .inOut(let inner):
      assign(inner, value)
    default:
      break
    }
  }
}
