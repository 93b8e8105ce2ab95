import AppSource

/// Registers what can be set off later.
struct Triggers {
  unowned(unsafe) let run: Evaluation

  /// How many callbacks from one place are kept, if they are far from navigation.
  private static let alikeLimit: Int = 2

  func add(_ trigger: Trigger, isToldApartByCaller: Bool = true) {
    guard run.isLive else { return }
    if trigger.cause != .callback || trigger.held.allSatisfy({ Following(run: run).leadsToScreen($0) }) {
      run.stack.effects += 1
    }
    var trigger = trigger
    trigger.condition = trigger.condition.and(run.path)
    trigger.assumption = trigger.assumption ?? run.stack.guess
    if trigger.owner == nil {
      trigger.owner = owner(for: trigger)
      trigger.isOwnerGuessed = run.job.isScreenGuessed && trigger.owner == run.job.screen
    }
    guard isToldApartByCaller else {
      let isSame = { (other: SharedTrigger) in
        other.trigger.identity == trigger.identity && other.trigger.owner == trigger.owner
      }
      if trigger.control == nil, let earlier = run.state.triggers.last(where: isSame) {
        trigger.condition = trigger.condition.or(earlier.trigger.condition).bounded
      }
      run.state.triggers.removeAll(where: isSame)
      return run.state.triggers.append(SharedTrigger(trigger))
    }
    // Buttons that one line makes in a loop are told apart by their order.
    trigger.identity = trigger.identity.mixed(with: run.stack.chain)
    if trigger.cause == .callback, trigger.control == nil {
      let alike = run.state.triggers.count {
        $0.trigger.place.symbol == trigger.place.symbol && $0.trigger.owner == trigger.owner
      }
      guard alike < Triggers.alikeLimit || !trigger.isFarFromNavigation else { return }
    }
    let earlier = run.stack.callCounts[trigger.identity] ?? 0
    run.stack.callCounts[trigger.identity] = earlier + 1
    trigger.identity = trigger.identity.mixed(with: UInt64(earlier))
    run.state.triggers.append(SharedTrigger(trigger))
  }

  /// A closure that a library has been given, of which nothing says when it runs.
  func addCallback(_ value: Value, named name: Name?, of receiver: Value?) {
    guard let closure = value.closure else { return }
    let matters = closure.methods.contains {
      run.program.relevance.matters($0) || !$0.function.mentions.assigned.isEmpty
    }
    let inner = closure.captures.compactMap(\.value.closure)
    guard matters || !inner.isEmpty, Following(run: run).isWorthRunning(closure) else { return }
    let depth = run.stack.dataDepth
    let callsEveryClosure = run.job.callsEveryClosure
    var trigger = Trigger(.callback, name?.text ?? "closure", at: closure.place) { app in
      (app.run.stack.thread, app.run.stack.dataDepth) = (.unknown, depth)
      _ = app.apply(value, [])
    }
    trigger.held = [value]
    trigger.control = receiver?.object.flatMap { run.state.screen(holding: $0) == nil || callsEveryClosure ? nil : $0 }
    trigger.isRepeatable = false
    // One request that is made from many places is one callback, as long as it ends in the same code.
    trigger.identity = Shapes(run.state).shape(of: value, depth: 4)
    trigger.isFarFromNavigation = !Following(run: run).leadsToScreen(value)
    add(trigger, isToldApartByCaller: false)
  }

  /// Lets the library call the object's methods from now on. `keeps` chooses among them.
  func adopt(_ id: ObjectID, keeping keeps: (inout Trigger, Method) -> Bool = { _, _ in true }) {
    guard !run.state.heap[id].isAdopted, run.state.heap[id].type.isAppsOwn, run.isLive else { return }
    run.state.heap[id].isAdopted = true
    for (method, cause) in run.program.callbacks(of: run.state.heap[id].type) {
      var trigger = Trigger(cause, Triggers.name(of: method.function), at: method.function.place) { app in
        app.callBack(method, on: id)
      }
      trigger.control = id
      trigger.firesWhenCovered = cause == .event
      let type = run.state.heap[id].type
      let isPart = run.program.role(of: type) != nil || run.state.heap[id].holder != nil
      if !isPart { trigger.identity = trigger.identity.mixed(with: UInt64(type.number)) }
      trigger.isFarFromNavigation =
        cause == .callback && run.program.role(of: type) == .view
        && run.program.relevance.distances(of: method).toSite ?? .max > 3
      if keeps(&trigger, method) { add(trigger, isToldApartByCaller: isPart) }
    }
  }

  func attach(_ id: ObjectID, to holder: ObjectID?) {
    if let holder, !run.state.holders(of: holder).contains(id), !run.state.stage.isScreen(id) {
      run.state.heap[id].holder = holder
    }
    Storage(run: run).write(Names.isAttached, of: id, .truth(true)) { .truth(false) }
  }

  /// `didSelectRowAt` for `tableView(_:didSelectRowAt:)`.
  static func name(of function: Function) -> String {
    let isDelegateShaped = function.parameters.count > 1 && function.parameters[0].label == nil
    return ((isDelegateShaped ? function.parameters[1].label : nil) ?? function.name).text
  }

  private func owner(for trigger: Trigger) -> ObjectID? {
    let stage = run.state.stage
    let screens = run.stack.receivers.filter(stage.isScreen)
    if let new = screens.first(where: {
      stage[$0].openedAt == nil && run.state.heap[$0].origin.move == run.state.move
        && run.state.heap[$0].origin.unknown == nil
    }) {
      return new
    }
    if let loading = run.stack.loading { return loading }
    if run.job.lifecycle != nil || run.isProbe { return run.job.screen }
    return trigger.control == nil && trigger.cause != .event ? nil : screens.first
  }
}
