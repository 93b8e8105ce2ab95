/// The names that a function uses, in its closures too. They tell what it may do without reading its body.
package struct Mentions: Sendable {
  /// Names that stand alone and that it does not declare, `self` among them.
  package var free: [Name] = []
  /// Names after `self.`, `Self.` or `super.`.
  package var own: [Name] = []
  /// Names after any other dot, in a selector or a key path, and those of the types that it writes.
  package var members: [Name] = []
  /// For each call, `callKey` of its name and its first label. These numbers have no text.
  package var calls: [UInt64] = []
  /// The last names of what it assigns to or passes as `inout`.
  package var assigned: [Name] = []
  /// The names that its closures and local functions take from around them.
  package var captured: [Name] = []
  /// How many expressions it has.
  package var size: Int32 = 0

  package init() {}

  /// All that it names, wherever they stand.
  package var names: [Name] { free + own + members }

  package static func callKey(_ name: Name, firstLabel: Name?) -> UInt64 {
    name.number.mixed(with: firstLabel?.number ?? 0)
  }

  init(of function: Function) {
    var collector = MentionCollector(bound: function.parameters.map(\.name) + function.header.captures.map(\.name))
    for parameter in function.parameters { parameter.defaultValue.map { collector.visit($0) } }
    collector.visit(function.body)
    self = collector.mentions
  }
}

private struct MentionCollector {
  private static let receivers: [Name] = ["self", "Self", "super"]

  var bound: [Name]
  var mentions: Mentions = Mentions()

  mutating func visit(_ block: [Statement]) {
    let outer = bound.count
    for case .function(let function) in block { bound.append(function.name) }
    for statement in block { visit(statement) }
    bound.removeLast(bound.count - outer)
  }

  mutating func visit(_ expression: Expression) {
    mentions.size += 1
    switch expression {
    case .name(let name):
      if !bound.contains(name) { mentions.free.add(name) }
    case .member(.name(let base), let name) where MentionCollector.receivers.contains(base):
      visit(.name(base))
      mentions.own.add(name)
    case .member(_, let name), .implicitMember(let name):
      mentions.members.add(name)
      expression.forEachPart { visit($0) }
    case .selector(let name, _):
      mentions.members.add(name)
    case .keyPath(let names):
      for name in names { mentions.members.add(name) }
    case .closure(let function):
      include(function)
    case .statement(let statement):
      visit([statement])
    default:
      note(expression)
      expression.forEachPart { visit($0) }
    }
  }

  private mutating func note(_ expression: Expression) {
    switch expression {
    case .call(let call):
      guard let name = call.callee.lastName else { return }
      mentions.calls.add(Mentions.callKey(name, firstLabel: call.arguments.lazy.compactMap(\.label).first))
    case .assignment(let assignment):
      var target = assignment.target
      while case .element(let collection, _) = target { target = collection }
      target.lastName.map { mentions.assigned.add($0) }
    case .inOut(let target): target.lastName.map { mentions.assigned.add($0) }
    case .cast(_, let type, _, _), .isType(_, let type), .type(let type): visit(type)
    default: break
    }
  }

  private mutating func visit(_ type: TypeName) {
    for name in type.path { mentions.members.add(name) }
    for argument in type.arguments { visit(argument) }
  }

  private mutating func include(_ function: Function) {
    for capture in function.header.captures { visit(capture.value) }
    let inner = function.mentions
    for name in inner.free {
      mentions.captured.add(name)
      if !bound.contains(name) { mentions.free.add(name) }
    }
    for name in inner.own { mentions.own.add(name) }
    for name in inner.members { mentions.members.add(name) }
    for name in inner.assigned { mentions.assigned.add(name) }
    for key in inner.calls { mentions.calls.add(key) }
    mentions.size += inner.size
  }

  private mutating func visit(_ statement: Statement) {
    let outer = bound.count
    switch statement {
    case .expression(let value), .throw(let value), .return(let value?):
      return visit(value)
    case .variable(let pattern, let type, let value, _):
      type.map { visit($0) }
      value.map { visit($0) }
      return visit(pattern)
    case .function(let function):
      return include(function)
    case .require(let conditions, let otherwise):
      visit(otherwise)
      return visit(conditions)
    case .branch(let conditions, let then, let otherwise):
      visit(otherwise)
      visit(conditions)
      visit(then)
    case .select(let subject, let cases):
      visit(subject)
      visit(cases)
    case .loop(let pattern, let sequence, let filter, let body, _):
      visit(sequence)
      visit([SwitchCase(patterns: [pattern], filter: filter, body: body)])
    case .repeating(let conditions, let body, _):
      visit(conditions)
      visit(body)
    case .attempt(let body, let catches):
      visit(body)
      visit(catches)
    case .deferred(let body):
      visit(body)
    case .return(nil), .break, .continue, .fallthrough:
      break
    }
    bound.removeLast(bound.count - outer)
  }

  private mutating func visit(_ cases: [SwitchCase]) {
    for arm in cases {
      let outer = bound.count
      for pattern in arm.patterns { visit(pattern) }
      arm.filter.map { visit($0) }
      visit(arm.body)
      bound.removeLast(bound.count - outer)
    }
  }

  private mutating func visit(_ conditions: [Condition]) {
    for condition in conditions {
      switch condition {
      case .holds(let value):
        visit(value)
      case .matches(let pattern, let value):
        visit(value)
        visit(pattern)
      case .available:
        break
      }
    }
  }

  private mutating func visit(_ pattern: Pattern) {
    switch pattern {
    case .anything: break
    case .binding(let name): bound.append(name)
    case .tuple(let parts), .enumCase(_, let parts): for part in parts { visit(part) }
    case .present(let inner): visit(inner)
    case .equal(let value): visit(value)
    case .typed(let inner, let type):
      visit(type)
      visit(inner)
    }
  }
}

extension Array where Element: Equatable {
  fileprivate mutating func add(_ element: Element) {
    if !contains(element) { append(element) }
  }
}
