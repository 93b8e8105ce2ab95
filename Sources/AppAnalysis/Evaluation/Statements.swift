import AppSource

/// Runs statements. Both arms of a branch on unknown data run, one after the other, each under its condition.
struct Statements {
  unowned(unsafe) let run: Evaluation

  private var expressions: Expressions { Expressions(run: run) }
  private var loops: Loops { Loops(run: run) }
  private var tests: Tests { Tests(run: run) }

  /// With `isTail`, a lone expression is returned, also from the arms of a lone `if` or `switch`.
  func execute(_ block: [Statement], isTail: Bool = false) {
    let frame = run.stack.top
    let outer = frame.locals.count
    var deferred: [(path: Formula, body: [Statement])] = []
    for statement in block {
      if run.stack.steps > 5 * run.stack.stepLimit, run.isLive { run.cutShort() }
      guard run.isLive else { break }
      if case .deferred(let body) = statement {
        deferred.append((run.path, body))
      } else {
        execute(statement, in: block, isTail: isTail && block.count == 1)
      }
    }
    for (path, body) in deferred.reversed() {
      let end = run.path
      run.resume(path)
      execute(body)
      run.resume(end)
    }
    frame.locals.removeLast(frame.locals.count - outer)
  }

  /// The value of an `if` or a `switch`.
  func value(of statement: Statement) -> Value {
    let (frame, entry) = (run.stack.top, run.path)
    let outer = (frame.result, frame.returned, frame.collected)
    (frame.result, frame.collected) = (nil, nil)
    execute([statement], isTail: true)
    let value = frame.result ?? .null
    (frame.result, frame.returned, frame.collected) = outer
    run.resume(entry)
    return value
  }

  /// `try` and `try?`. A call that is not followed may throw, which matters only if something catches.
  func attempt(_ operand: Expression, isCaught: Bool) -> Value {
    let (entry, outer) = (run.path, run.stack.thrown)
    if isCaught { (run.stack.thrown, run.stack.catchDepth) = (.never, run.stack.catchDepth + 1) }
    let value = expressions.evaluate(operand)
    guard isCaught else {
      if let unknown = value.unknown, run.stack.catchDepth > 0 || isCancelled(after: operand) {
        let throwing = isCancelled(after: operand) ? .always : run.test(unknown.key.mixed(with: 15), is: 1)
        let rest = run.path.and(!throwing)
        run.path = run.path.and(throwing)
        if run.isLive { raise(.unknown(Unknown(key: unknown.key.mixed(with: 16), type: StaticType(mayBeNil: false)))) }
        run.resume(rest)
      }
      return value
    }
    let thrown = run.stack.thrown
    (run.stack.thrown, run.stack.catchDepth) = (outer, run.stack.catchDepth - 1)
    run.resume(entry)
    return .either(run.simplified(thrown), .null, value)
  }

  private func isCancelled(after operand: Expression) -> Bool {
    guard case .awaited = operand, let handle = run.job.handle else { return false }
    return run.state.heap[handle][Names.isCancelled].map { tests.truth(of: $0).isAlways } ?? false
  }

  private func execute(_ statement: Statement, in block: [Statement], isTail: Bool) {
    let frame = run.stack.top
    switch statement {
    case .expression(let expression) where frame.collected != nil:
      let value = expressions.evaluate(expression)
      let condition = run.path.added(to: frame.entry.key)
      if run.isLive, !value.isNil { frame.collected?.append(ListValue.Item(value, if: condition)) }
    case .expression(let expression) where !isTail:
      _ = expressions.evaluate(expression)
    case .expression(let expression), .return(let expression?):
      leave(with: expressions.evaluate(expression, as: frame.method.function.header.result))
    case .return(nil):
      leave(with: .null)
    case .variable(let pattern, let type, let initial, let marks):
      declare(pattern, type, initial, marks)
    case .function(let function):
      declare(function, in: block)
    case .branch(let conditions, let then, let otherwise):
      branch(conditions, then: then, else: otherwise, isTail: isTail)
    case .require(let conditions, let otherwise):
      require(conditions, else: otherwise)
    case .select(let subject, let cases):
      select(expressions.evaluate(subject), cases, isTail: isTail)
    case .loop(let pattern, let sequence, let filter, let body, let wait):
      let arm = SwitchCase(patterns: [pattern], filter: filter, body: body)
      let elements = expressions.evaluate(sequence)
      wait == nil ? loops.loop(over: elements, arm) : loops.stream(elements, arm)
    case .repeating(let conditions, let body, let runsFirst):
      loops.loop(while: conditions, body, runsFirst: runsFirst)
    case .attempt(let body, let catches):
      attempt(body, catches: catches)
    case .throw(let error):
      raise(expressions.evaluate(error))
    case .break:
      jump(&frame.broke)
    case .continue:
      jump(&frame.continued)
    case .deferred, .fallthrough:
      break
    }
  }

  private func leave(with value: Value) {
    guard run.isLive else { return }
    let frame = run.stack.top
    frame.result = frame.result.map { .either(run.path.added(to: frame.entry.key), value, $0) } ?? value
    jump(&frame.returned)
  }

  func raise(_ error: Value) {
    run.stack.error = run.stack.thrown.isNever ? error : .either(run.path, error, run.stack.error)
    // `jump` reads the stack, so it cannot be given a part of it to change.
    var thrown = run.stack.thrown
    jump(&thrown, isWithinFrame: false)
    run.stack.thrown = thrown
  }

  /// A throw leaves the frame, so it needs the whole path. The other jumps need only what the frame has added.
  private func jump(_ paths: inout Formula, isWithinFrame: Bool = true) {
    paths = paths.or(isWithinFrame ? run.path.added(to: run.stack.top.entry.key) : run.path)
    run.stack.exits += 1
    run.path = .never
  }

  private func declare(_ pattern: Pattern, _ written: TypeName?, _ initial: Expression?, _ marks: Marks) {
    let value = initial.map { expressions.evaluate($0, as: written) } ?? .null
    guard case .binding(let name) = pattern else {
      _ = tests.match(pattern, value, marks: marks)
      return
    }
    let isAssignedLater = initial == nil || marks.contains(.mutable)
    let type =
      isAssignedLater ? Types(run: run).resolve(written, in: run.stack.top.scope).info ?? value.record?.type : nil
    Variables(run: run).declare(name, value, marks: marks, type: type)
  }

  /// A local function may call those that are declared after it.
  private func declare(_ function: Function, in block: [Statement]) {
    let frame = run.stack.top
    for case .function(let later) in block.reversed()
    where later === function || later.place.span > function.place.span && function.mentions.free.contains(later.name) {
      let storage: Local.Storage = later.marks.contains(.computed) ? .computed : .strong
      frame.locals.append(
        Local(name: later.name, value: .closure(Variables(run: run).closure(later)), storage: storage))
    }
  }

  /// Narrows the path to where all hold, and gives that condition.
  func satisfy(_ conditions: [Condition]) -> Formula {
    var all = Formula.always
    for condition in conditions where run.isLive {
      let formula: Formula =
        switch condition {
        case .holds(let expression): tests.truth(of: expressions.evaluate(expression))
        case .matches(let pattern, let expression): tests.match(pattern, expressions.evaluate(expression))
        case .available(let version, let isNegated): Availability(run: run).test(version, isNegated: isNegated)
        }
      guard run.isLive else { break }
      let holds = run.simplified(run.simplified(formula).bounded)
      (all, run.path) = (all.and(holds), run.path.and(holds))
    }
    return all
  }

  private func branch(_ conditions: [Condition], then: [Statement], else otherwise: [Statement], isTail: Bool) {
    let (frame, entry, exits) = (run.stack.top, run.path, run.stack.exits)
    let outer = frame.locals.count
    let holds = satisfy(conditions)
    let isCertain = holds.isNever ? false : Statements.crashes(otherwise)
    if isCertain { run.resume(entry) }
    if !Statements.crashes(then) { execute(then, isTail: isTail) }
    frame.locals.removeLast(frame.locals.count - outer)
    let thenEnd = run.path
    run.resume(entry)
    run.path = isCertain ? .never : run.path.and(run.simplified(!holds))
    execute(otherwise, isTail: isTail)
    rejoin([thenEnd, run.path], entry: entry, exits: exits)
  }

  /// The app would not ship if the check failed, so a `guard` that ends in a crash is taken to hold.
  private func require(_ conditions: [Condition], else otherwise: [Statement]) {
    let (frame, entry) = (run.stack.top, run.path)
    let outer = frame.locals.count
    let holds = satisfy(conditions)
    if !holds.isNever, Statements.crashes(otherwise) { return run.resume(entry) }
    guard !holds.isAlways else { return }
    let (bound, rest) = (frame.locals[outer...], run.path)
    frame.locals.removeLast(bound.count)
    run.resume(entry)
    run.path = run.path.and(run.simplified(!holds))
    execute(otherwise)
    if run.isLive { jump(&frame.returned) }
    frame.locals += bound
    run.resume(rest)
  }

  private func select(_ subject: Value, _ cases: [SwitchCase], isTail: Bool) {
    let (frame, entry, exits) = (run.stack.top, run.path, run.stack.exits)
    let outerBroke = frame.broke
    frame.broke = .never
    let arms = cases.count > 1 ? cases.filter { !Statements.crashes($0.body) } : cases
    let isOpen = arms.contains { arm in arm.patterns.contains { if case .anything = $0 { true } else { false } } }
    let domain = isOpen || arms.contains { $0.filter != nil } ? 0 : arms.reduce(0) { $0 + $1.patterns.count }
    var (unmatched, ends, fallen): (Formula, [Formula], Formula) = (.always, [], .never)
    var isExclusive = true
    for (position, arm) in arms.enumerated() where !unmatched.isNever || !fallen.isNever {
      let outer = frame.locals.count
      run.resume(entry)
      let matches = match(arm, subject, domain: domain)
      let isLast = position == arms.count - 1 && !matches.isNever
      // Cases of one unknown value rule each other out already, which keeps the formulas short.
      isExclusive = isExclusive && !matches.isNegated && matches.node?.test?.subject == subject.key
      run.path = run.path.and(
        run.simplified((isLast ? unmatched : isExclusive ? matches : unmatched.and(matches)).or(fallen)))
      execute(arm.body, isTail: isTail)
      frame.locals.removeLast(frame.locals.count - outer)
      if case .fallthrough? = arm.body.last {
        fallen = fallen.or(matches)
      } else {
        (fallen, ends) = (.never, ends + [run.path])
      }
      unmatched = isLast ? .never : unmatched.and(!matches)
    }
    ends += [entry.and(frame.broke), entry.and(unmatched)]
    let hasOnlyBreaks = frame.returned.isNever && frame.continued.isNever && run.stack.thrown.isNever
    frame.broke = outerBroke
    hasOnlyBreaks ? run.resume(entry) : rejoin(ends, entry: entry, exits: exits)
  }

  func match(_ arm: SwitchCase, _ value: Value, domain: Int = 0) -> Formula {
    let frame = run.stack.top
    var matches = Formula.never
    for pattern in arm.patterns {
      let start = frame.locals.count
      let formula = run.simplified(tests.match(pattern, value, domain: domain))
      if formula.isNever { frame.locals.removeLast(frame.locals.count - start) }
      matches = matches.or(formula)
    }
    guard let filter = arm.filter else { return matches }
    return matches.and(run.under(matches) { tests.truth(of: expressions.evaluate(filter)) } ?? .never)
  }

  private func rejoin(_ ends: [Formula], entry: Formula, exits: Int) {
    guard run.stack.exits != exits else { return run.resume(entry) }
    let live = ends.filter { run.state.decisions.truth(of: $0) != false }
    run.resume(
      live.count < 2 ? live.first ?? .never : entry.and(live.reduce(.never) { $0.or($1.added(to: entry.key)) }))
  }

  private func attempt(_ body: [Statement], catches: [SwitchCase]) {
    guard !catches.isEmpty else { return execute(body) }
    let (frame, entry, exits) = (run.stack.top, run.path, run.stack.exits)
    let outer = run.stack.thrown
    (run.stack.thrown, run.stack.catchDepth) = (.never, run.stack.catchDepth + 1)
    execute(body)
    var (thrown, ends) = (run.stack.thrown, [run.path])
    let error = run.stack.error
    (run.stack.thrown, run.stack.catchDepth) = (outer, run.stack.catchDepth - 1)
    for arm in catches where !thrown.isNever {
      let locals = frame.locals.count
      run.resume(thrown)
      let matches = run.isLive ? match(arm, error) : .never
      run.path = run.path.and(matches)
      execute(arm.body)
      frame.locals.removeLast(frame.locals.count - locals)
      ends.append(run.path)
      thrown = thrown.and(!matches)
    }
    let isAllCaught =
      run.stack.thrown.key == outer.key && frame.returned.isNever && frame.broke.isNever && frame.continued.isNever
    isAllCaught ? run.resume(entry) : rejoin(ends, entry: entry, exits: exits)
  }

  private static func crashes(_ block: [Statement]) -> Bool {
    for statement in block.suffix(2) {
      switch statement {
      case .expression(.call(let call)), .return(.call(let call)?):
        if case .name(let name) = call.callee, Names.fatal.contains(name) { return true }
      default: break
      }
    }
    return false
  }
}
