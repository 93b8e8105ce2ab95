extension Expression {
  /// The expressions right inside this one. Closures and statements have none.
  package func forEachPart(_ visit: (Expression) -> Void) {
    switch self {
    case .member(let part, _), .prefix(_, let part), .cast(let part, _, _, _), .isType(let part, _),
      .tried(let part, _), .awaited(let part, _), .inOut(let part):
      visit(part)
    case .call(let call):
      visit(call.callee)
      for argument in call.arguments { visit(argument.value) }
    case .element(let base, let arguments):
      visit(base)
      for argument in arguments { visit(argument.value) }
    case .interpolation(let parts), .list(let parts), .dictionary(let parts), .opaque(let parts):
      for part in parts { visit(part) }
    case .tuple(let arguments):
      for argument in arguments { visit(argument.value) }
    case .binary(_, let left, let right):
      visit(left)
      visit(right)
    case .assignment(let assignment):
      visit(assignment.target)
      visit(assignment.value)
    case .ternary(let condition, let then, let otherwise):
      for part in [condition, then, otherwise] { visit(part) }
    default:
      break
    }
  }

  /// This expression and all inside it, at any depth.
  package func walk(_ visit: (Expression) -> Void) {
    visit(self)
    switch self {
    case .closure(let function): function.body.walk(visit)
    case .statement(let statement): [statement].walk(visit)
    default: forEachPart { $0.walk(visit) }
    }
  }
}

extension Condition {
  package var expression: Expression? {
    switch self {
    case .holds(let value), .matches(_, let value): value
    case .available: nil
    }
  }
}

extension [Statement] {
  /// Every expression, at any depth.
  package func walk(_ visit: (Expression) -> Void) {
    for statement in self {
      switch statement {
      case .expression(let value), .throw(let value):
        value.walk(visit)
      case .variable(_, _, let value, _), .return(let value):
        value?.walk(visit)
      case .function(let function):
        function.body.walk(visit)
      case .branch(let conditions, let then, let otherwise):
        for condition in conditions { condition.expression?.walk(visit) }
        (then + otherwise).walk(visit)
      case .require(let conditions, let body), .repeating(let conditions, let body, _):
        for condition in conditions { condition.expression?.walk(visit) }
        body.walk(visit)
      case .select(let subject, let cases):
        subject.walk(visit)
        cases.flatMap(\.body).walk(visit)
      case .loop(_, let sequence, _, let body, _):
        sequence.walk(visit)
        body.walk(visit)
      case .attempt(let body, let catches):
        (body + catches.flatMap(\.body)).walk(visit)
      case .deferred(let body):
        body.walk(visit)
      case .break, .continue, .fallthrough:
        break
      }
    }
  }
}

extension Expression {
  /// The location of a call, assignment, cast, wait or closure.
  package var place: SourcePlace? {
    switch self {
    case .call(let call): call.place
    case .assignment(let assignment): assignment.place
    case .cast(_, _, _, let place), .awaited(_, let place): place
    case .closure(let function): function.place
    default: nil
    }
  }

  /// `model` for `model`, `model.delegate` and `self.model.delegate`. Nil unless the expression is such a path.
  package var rootName: Name? {
    switch self {
    case .name(let name), .member(.name(Expression.selfName), let name): name
    case .member(let base, _), .cast(let base, _, _, _), .element(let base, _): base.rootName
    default: nil
    }
  }

  private static let selfName: Name = "self"
}

extension Function {
  /// The first expression in the body, closures included, whose span satisfies `matches`.
  package func findExpression(where matches: (Span) -> Bool) -> Expression? {
    var found: Expression?
    body.walk { if found == nil, let span = $0.place?.span, matches(span) { found = $0 } }
    return found
  }
}

extension Declaration {
  /// This declaration and those nested in it, at any depth.
  package var allDeclarations: [Declaration] { [self] + nested.flatMap(\.allDeclarations) }

  /// Its methods, and the initial values and accessors of its properties.
  package var allFunctions: [Function] {
    functions
      + properties.map(\.accessors).flatMap { [$0.initial, $0.getter, $0.setter, $0.willSet, $0.didSet] }
      .compactMap(\.self)
  }
}
