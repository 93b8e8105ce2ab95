import AppSource

/// Runs loops. One over few known elements is unrolled, and any other runs once.
struct Loops {
  unowned(unsafe) let run: Evaluation

  private static let unrollLimit: Int = 24
  private static let roundLimit: Int = 12

  private var statements: Statements { Statements(run: run) }

  func loop(over sequence: Value, _ arm: SwitchCase) {
    var items = Subscripts(run: run).items(of: sequence)
    if sequence.list?.isDictionary == true {
      for position in items.indices {
        let parts = [Labeled("key", items[position].key ?? .null), Labeled("value", items[position].value)]
        items[position].value = .record(Record(.tuple, type: nil, fields: parts))
      }
    }
    if items.count > 1, items.count > Loops.unrollLimit || run.stack.loopDepth > 1 || run.stack.isSpent {
      let any = Subscripts(run: run).element(of: ListValue(items), at: .unknown(run.freshUnknown()))
      items = any.map { [ListValue.Item($0)] } ?? []
    }
    var remaining = items[...]
    let start = run.stack.steps
    repeatBody(arm.body) {
      guard !isWasteful(after: items.count - remaining.count, since: start), let item = remaining.popFirst() else {
        return nil
      }
      return (item.condition.and(statements.match(arm, item.value)), isLast: remaining.isEmpty)
    }
  }

  /// Costly rounds outside the code of screens do the same for one more account or server.
  func isWasteful(after count: Int, since start: Int) -> Bool {
    guard count >= 2, run.stack.steps - start > max(1_000, 150 * count), let method = run.stack.frames.last?.method
    else { return false }
    return method.scope.type.flatMap(run.program.role) == nil
      && run.program.relevance.distances(of: method).toSite ?? .max > 1
  }

  /// A loop on a condition that is not known runs once.
  func loop(while conditions: [Condition], _ body: [Statement], runsFirst: Bool) {
    var count = 0
    let (start, waits) = (run.path.key, run.waits.count)
    repeatBody(body) {
      count += 1
      if runsFirst, count == 1 { return (.always, isLast: false) }
      let entry = run.path
      let holds = statements.satisfy(conditions)
      run.resume(entry)
      if count > Loops.roundLimit, holds.isAlways, entry.key == start, run.waits.count - waits >= Loops.roundLimit {
        noteEndless()
      }
      return holds.isNever
        ? nil : (holds, isLast: !holds.isAlways || count > Loops.roundLimit || run.stack.loopDepth > 2)
    }
  }

  /// Tells the library that its task goes on for good, with all that its variables hold.
  private func noteEndless() {
    let frames = run.stack.frames
    let holder = Closure([frames[0].method], captures: frames.flatMap(\.locals), place: frames[0].method.function.place)
    _ = Library(run: run).call(
      LibraryCall(nil, Names.endlessLoop, [Labeled(nil, .closure(holder))], at: run.stack.appPlace))
  }

  /// `next` binds the variables of a round, and gives its condition.
  private func repeatBody(_ body: [Statement], next: () -> (Formula, isLast: Bool)?) {
    let (frame, entry) = (run.stack.top, run.path)
    let outer = (frame.broke, frame.continued, frame.locals.count, frame.returned.key, run.stack.thrown.key)
    func remaining() -> Formula {
      entry.and(frame.returned.key == outer.3 ? .always : !frame.returned)
        .and(run.stack.thrown.key == outer.4 ? .always : !run.stack.thrown)
    }
    frame.broke = .never
    run.stack.loopDepth += 1
    while run.isLive, let (condition, isLast) = next() {
      run.path = run.path.and(run.simplified(condition))
      statements.execute(body)
      frame.locals.removeLast(frame.locals.count - outer.2)
      run.resume(remaining().and(!frame.broke))
      if isLast { break }
    }
    run.stack.loopDepth -= 1
    frame.locals.removeLast(frame.locals.count - outer.2)
    run.resume(remaining())
    (frame.broke, frame.continued) = (outer.0, outer.1)
  }

  /// `for await` hands its body to the library, which runs it for each element. The code after it goes on at once.
  func stream(_ sequence: Value, _ arm: SwitchCase) {
    let frame = run.stack.top
    var header = Function.Header(name: "", place: frame.method.function.place)
    (header.parameters, header.marks) = ([Function.Parameter(label: nil, name: Names.value)], .closure)
    let once = Statement.loop(
      arm.patterns[0], over: .list([.name(Names.value)]), filter: arm.filter, body: arm.body, wait: nil)
    let body = Closure(
      [Method(Function(header, body: [once]), in: frame.scope)], captures: frame.locals, place: header.place)
    _ = Library(run: run).call(
      LibraryCall(sequence, Names.forAwait, [Labeled(nil, .closure(body))], at: run.stack.appPlace))
  }
}
