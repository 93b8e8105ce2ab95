import AppSource

/// What a framework's model can do in a run. Everything happens under the path at hand.
package struct Actions {
  unowned(unsafe) let run: Evaluation

  package var index: Index { run.program.index }
  package var state: AppState { _read { yield run.state } }
  package var stage: Stage { _read { yield run.state.stage } }
  package var steps: Steps { Steps(run: run) }
  package var memory: Memory { Memory(run: run) }
  package var logic: Logic { Logic(run: run) }
  package var observation: Observation { Observation(run: run) }
  /// The functions that are running, the innermost last.
  package var running: [Method] { run.stack.frames.map(\.method) }
  /// Where the code at hand is written.
  package var scope: Scope? { run.stack.frames.last?.scope }
  /// The run only finds out what a trigger writes. What it reports is dropped.
  package var isProbe: Bool { run.isProbe }
  /// How many jobs the move has run so far.
  package var jobCount: Int { run.log.jobCount }
  /// The call or assignment at hand, in the app's own code.
  package var place: SourcePlace { run.stack.appPlace }
  package var job: Job { run.job }
  package var thread: ThreadKind { run.stack.thread }
  /// The generic arguments that the type of the construction at hand is written with.
  package var writtenGenerics: [TypeInfo?] { run.stack.writtenGenerics }
  /// The name of the function or property whose code is running.
  package var functionName: Name? { run.stack.frames.last?.method.function.name }
  package var isLive: Bool { run.isLive }
  /// The objects whose methods are running, the innermost first.
  package var callers: [ObjectID] { run.stack.receivers }
  /// The `self` of the code at hand.
  package var receiver: Value? { run.stack.frames.last?.receiver }

  package func type(of value: Value) -> TypeInfo? { Types(run: run).type(of: memory.current(value)) }
  package func role(of type: TypeInfo) -> Role? { run.program.role(of: type) }
  package func role(of value: Value?) -> Role? { value.flatMap(type).flatMap(role) }

  package func type(_ written: TypeName?, in scope: Scope) -> StaticType { Types(run: run).resolve(written, in: scope) }
  package func coerce(_ value: Value, to type: StaticType) -> Value { Types(run: run).coerce(value, to: type) }
  /// The type that the value of the call at hand is declared to have.
  package var expectedType: TypeInfo? { run.stack.expectedType }

  // MARK: Running the app's code

  package func read(_ name: Name, of receiver: Value) -> Value { Members(run: run).read(name, of: receiver) }

  @discardableResult
  package func write(_ name: Name, of receiver: Value, _ value: Value) -> Value? {
    Members(run: run).write(name, of: receiver, value)
  }

  @discardableResult
  package func send(_ name: Name, to receiver: Value, _ arguments: [Labeled] = []) -> Value {
    Calls(run: run).send(name, to: receiver, arguments)
  }

  /// The app's methods of that name on the receiver.
  package func methods(_ name: Name, of receiver: Value) -> [Method] {
    type(of: receiver).map { run.program.member(name, of: $0, isStatic: false).methods }?.filter {
      !$0.function.marks.contains(.requirement)
    } ?? []
  }

  package func variable(_ name: Name, of receiver: Value) -> Variable? {
    type(of: receiver).flatMap { Members.storing(run.program.member(name, of: $0, isStatic: false).variables) }
  }

  /// Calls the method with these labels on each alternative that has it. Parameters beyond the arguments are unknown.
  @discardableResult
  package func tell(_ receiver: Value, _ name: Name, labels: [Name?], _ arguments: [Value] = []) -> Value? {
    var isAnswered = false
    let value = run.each(receiver) { receiver in
      guard let method = methods(name, of: receiver).first(where: { $0.function.parameters.map(\.label) == labels })
      else { return .null }
      isAnswered = true
      return call(method, on: receiver, arguments)
    }
    return isAnswered ? value : nil
  }

  @discardableResult
  package func call(_ method: Method, on receiver: Value, _ arguments: [Value] = [], asBuilder: Bool = false) -> Value {
    if run.stack.dataDepth > 0, !method.scope.isStub {
      return Calls(run: run).call(
        method, on: receiver, arguments.map { Labeled(nil, $0) }, isPositional: true, asBuilder: asBuilder)
    }
    guard run.isLive, Invocation(run: run).mayEnter(method, matters: true) else { return .null }
    return Invocation(run: run).invoke(
      method, locals: [Local(name: Names.`self`, value: receiver, birth: run.path.key)],
      arguments.map { Labeled(nil, $0) },
      isPositional: true, asBuilder: asBuilder)
  }

  /// Calls a method as a library does, which shows what it returns.
  package func callBack(_ method: Method, on receiver: ObjectID, _ arguments: [Value] = []) {
    let result = call(method, on: .object(receiver), arguments)
    for id in result.alternatives.compactMap({ memory.current($0).object }) where run.state.heap[id].holder == nil {
      guard !stage.isScreen(id) else { continue }
      let screen = run.state.screen(holding: receiver) ?? run.job.screen
      attach(id, to: screen)
      // A menu is gone once it has closed, but a header or a cell stays.
      if let screen, run.state.heap[id].type.isAppsOwn, role(of: run.state.heap[id].type) == .view {
        memory.append(.object(id), to: "$parts", of: screen)
      }
      adopt(id)
    }
  }

  @discardableResult
  package func apply(_ callee: Value?, _ arguments: [Value] = []) -> Value {
    callee.map { Calls(run: run).apply($0, arguments.map { Labeled(nil, $0) }) } ?? .null
  }

  package func make(_ type: TypeInfo, _ arguments: [Labeled] = []) -> Value {
    Construction(run: run).make(type, arguments)
  }

  package func evaluate(_ expression: Expression, in scope: Scope) -> Value {
    Expressions(run: run).evaluate(expression, in: scope)
  }

  /// True if running the closure may navigate.
  package func mayNavigate(_ closure: Closure) -> Bool {
    closure.methods.contains(where: run.program.relevance.mayNavigate)
  }
  /// True for a closure that is a few calls from navigating, or that has captured a screen.
  package func leadsToScreen(_ value: Value) -> Bool { Following(run: run).leadsToScreen(value) }

  /// Runs the body for each item under its condition. False if the rest were left out, since they only cost work.
  @discardableResult
  package func forEach(_ items: [ListValue.Item], _ body: (ListValue.Item) -> Void) -> Bool {
    let start = run.stack.steps
    for (count, item) in items.enumerated() {
      guard !Loops(run: run).isWasteful(after: count, since: start) else { return false }
      run.under(item.condition) { body(item) }
    }
    return true
  }

  /// True if running the closure may navigate, set something, or call a closure that it has captured.
  package func matters(_ closure: Closure) -> Bool {
    closure.methods.contains { matters($0) || !$0.function.mentions.assigned.isEmpty }
      || closure.captures.contains { $0.value.closure != nil }
  }
  package func mayNavigate(_ method: Method) -> Bool { run.program.relevance.mayNavigate(method) }
  package func matters(_ method: Method) -> Bool { run.program.relevance.matters(method) }
  package func isCalled(_ method: Method) -> Bool { run.program.relevance.isCalled(method) }
  package func isAssigned(_ name: Name) -> Bool { run.program.relevance.isAssigned(name) }
  package func isMentioned(_ name: Name) -> Bool { run.program.relevance.isMentioned(name) }

  /// Runs the body as if the code at hand stood at the place.
  package func at<Result>(_ place: SourcePlace, _ body: () -> Result) -> Result {
    let outer = run.stack.place
    run.stack.place = place
    defer { run.stack.place = outer }
    return body()
  }

  package func on<Result>(_ thread: ThreadKind, _ body: () -> Result) -> Result {
    let outer = run.stack.thread
    run.stack.thread = thread
    defer { run.stack.thread = outer }
    return body()
  }

  /// Loads the screen's view, unless it is loaded.
  package func load(_ screen: ObjectID) {
    guard !stage[screen].isLoaded, steps.prepare(screen) else { return }
    run.state.stage[screen].isLoaded = true
    let outer = run.stack.loading
    run.stack.loading = screen
    for model in run.program.models { model.screen(screen, does: .load, self) }
    run.stack.loading = outer
  }

  // MARK: Errors

  /// True inside a `do` or a `try?` of the app's.
  package var isCatching: Bool { run.stack.catchDepth > 0 }

  package func raise(_ error: Value) { Statements(run: run).raise(error) }

  /// Runs the body, and gives the condition under which it throws.
  @discardableResult
  package func catching(_ body: () -> Void) -> Formula {
    let (entry, outer) = (run.path, run.stack.thrown)
    run.stack.thrown = .never
    body()
    defer { run.stack.thrown = outer }
    run.resume(entry)
    return run.stack.thrown
  }

  // MARK: Values that are not known

  package func unknown(_ type: TypeInfo? = nil, mayBeNil: Bool = false, salt: UInt64 = 0) -> Value {
    .unknown(run.freshUnknown(StaticType(type, mayBeNil: mayBeNil), salt: salt))
  }

  /// What the call gives if nothing is known about it.
  package func result(of call: LibraryCall, type: StaticType = StaticType()) -> Value {
    Library(run: run).result(of: call, type: type)
  }

  /// Leaves the arguments to a library, which may keep them and call them at any time.
  package func escape(_ arguments: [Labeled], to receiver: Value? = nil, named name: Name? = nil) {
    Library(run: run).escape(arguments, to: receiver, named: name)
  }

  package func items(of sequence: Value) -> [ListValue.Item] { Subscripts(run: run).items(of: sequence) }
  package func element(of list: ListValue, at index: Value) -> Value? {
    Subscripts(run: run).element(of: list, at: index)
  }
  package func isEmpty(_ collection: Unknown) -> Formula { Subscripts(run: run).isEmpty(collection) }

  /// Changes an `inout` argument of the call at hand.
  package func setArgument(_ position: Int, to value: Value) { run.stack.argumentChanges.append((position, value)) }

  // MARK: Later work

  package func post(_ job: Job) {
    guard run.isLive else { return }
    var job = job
    (job.condition, job.assumption, job.cause) = (run.path, run.stack.guess, job.cause ?? run.job.cause)
    job.screen = job.screen ?? run.job.screen
    job.dataDepth = run.stack.dataDepth
    if job.held.first.map({ $0.closure == nil || Following(run: run).leadsToScreen($0) }) ?? true {
      run.stack.effects += 1
    }
    run.state.jobs.append(job)
  }

  /// False for what is no closure, and for one deep in the data layer that cannot lead back to a screen.
  package func isWorthRunning(_ closure: Value) -> Bool {
    closure.alternatives.contains { $0.closure.map { Following(run: run).isWorthRunning($0) } ?? false }
  }

  /// Posts a call of the closure, if there is one.
  package func post(
    _ closure: Value?, _ timing: Job.Timing, on thread: ThreadKind = .main, arguments: [Value] = [],
    handle: ObjectID? = nil
  ) {
    guard let closure, isWorthRunning(closure) else { return }
    var job = Job(timing, at: place, held: [closure] + arguments) { app in
      app.logic.under(!app.isCancelled(handle)) { app.apply(closure, arguments) }
    }
    (job.thread, job.handle) = (thread, handle)
    post(job)
  }

  /// Whether the work that the object stands for has been cancelled.
  package func isCancelled(_ handle: ObjectID?) -> Formula {
    logic.truth(of: handle.flatMap { memory.read(Names.isCancelled, of: $0) })
  }

  package func cancel(_ handle: ObjectID) {
    memory.write(Names.isCancelled, of: handle, .truth(true), old: .truth(false))
  }

  /// The object is cancelled as soon as the property that holds it lets go.
  package func cancelOnRelease(_ handle: ObjectID) { memory.overwrite(Names.endsOnRelease, of: handle, .null, .weak) }

  package func offer(_ trigger: Trigger) { Triggers(run: run).add(trigger) }

  /// Replaces an earlier trigger that calls a like closure, since menus are built again and again.
  package func offer(_ trigger: Trigger, calling closure: Value) {
    var trigger = trigger
    trigger.identity = trigger.identity.mixed(with: Shapes(run.state).shape(of: closure, depth: 3))
    Triggers(run: run).add(trigger, isToldApartByCaller: false)
  }

  /// Takes back the triggers that match.
  package func withdraw(where matches: (Trigger) -> Bool) {
    run.state.triggers = run.state.triggers.compactMap { shared in
      guard matches(shared.trigger) else { return shared }
      var kept = shared.trigger
      kept.condition = kept.condition.and(!run.path)
      return run.path.isAlways ? nil : SharedTrigger(kept)
    }
  }

  /// Lets libraries call the object's methods from now on. `keeps` chooses among them.
  package func adopt(_ object: ObjectID, keeping keeps: (inout Trigger, Method) -> Bool = { _, _ in true }) {
    Triggers(run: run).adopt(object, keeping: keeps)
  }

  /// Makes a view or a control part of another, or of a screen.
  package func attach(_ part: ObjectID, to holder: ObjectID?) { Triggers(run: run).attach(part, to: holder) }

  /// Says what an object is part of, though it is no control.
  package func setHolder(of part: ObjectID, to holder: ObjectID) { run.state.heap[part].holder = holder }

  /// The local variable `name` of the code at hand, for `$name`.
  package func local(projectedAs projection: Name) -> Value? {
    guard run.description != nil || run.job.cause == .tap, let frame = run.stack.frames.last,
      let name = run.program.projectedName(projection), let position = frame.position(of: name)
    else { return nil }
    return Variables(run: run).read(frame.locals[position])
  }

  /// Stops the job here. `park` is given the rest of it, to post when the wait is over.
  package func suspend(_ park: @escaping (Job) -> Void) { Waits(run: run).wait(at: place, park: park) }

  /// True if the move has taken the screen out of the window, and has not waited since.
  package func hasJustLeft(_ screen: ObjectID) -> Bool { !run.log.hasWaited && run.log.departed.contains(screen) }

  /// How many steps the move has made so far.
  package var stepCount: Int { run.log.steps.count }

  package func setNeedsUpdate() {
    run.stack.effects += 1
    run.state.needsUpdate = true
  }

  package func changeNode(_ screen: ObjectID, _ body: (inout ScreenNode) -> Void) { body(&run.state.stage[screen]) }

  // MARK: Doubt

  package func assume(_ assumption: Assumption) { run.assume(assumption) }

  /// What the body navigates or sets up rests on the guess.
  package func guessing<Result>(_ assumption: Assumption?, _ body: () -> Result) -> Result {
    run.guessing(assumption, body)
  }

  /// Says that the effect of a declarative site is part of this run.
  package func reach(_ site: SourcePlace) { run.coverage.reach(site, in: run) }
  /// Says that the user cannot run the function, so its sites are no ways out that may have been missed.
  package func ruleOut(_ function: Function, because reason: String) { run.coverage.ruleOut(function, because: reason) }

  /// The site at hand counts as assumed.
  package func doubt(because reason: String) { run.coverage.noteDoubt(place, because: reason) }
  /// The site at hand counts as unread.
  package func giveUp(because reason: String) { run.coverage.noteNotUnderstood(place, because: reason) }
}
