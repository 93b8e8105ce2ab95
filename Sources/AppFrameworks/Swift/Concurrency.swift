import AppAnalysis
import AppSource

/// Tasks, the main actor and continuations.
enum Concurrency {
  private static let running: Name = "$the running task"
  /// Sequences that go on for as long as the app does.
  private static let endless: Set<Name> = ["notifications", "values", "updates"]

  static func describe(in table: inout LibraryTable) {
    table.construct(["Task"]) { call, app in start(call, isDetached: false, app) }
    table.call("detached") { call, app in isTask(call.receiver) ? start(call, isDetached: true, app) : nil }
    table.call("run", "assumeIsolated") { call, app in
      guard call.receiver?.type?.name == "MainActor" else { return nil }
      let value = app.on(.main) { app.apply(call.closure("body")) }
      return value.unknown == nil ? value : .null
    }
    table.read("isCancelled") { property, app in
      guard isTask(property.receiver) || property.receiver.object != nil else { return nil }
      return .bool(app.isCancelled(property.receiver.object ?? app.job.handle))
    }
    table.call("checkCancellation") { call, app in
      guard isTask(call.receiver) else { return nil }
      app.logic.under(app.isCancelled(app.job.handle)) { app.raise(app.unknown()) }
      return .null
    }
    table.call("cancel", "invalidate") { call, app in
      guard let handle = call.receiver?.object else { return nil }
      app.cancel(handle)
      SystemHolds.release(handle, app)
      return .null
    }
    table.call("for await") { call, app in
      if let task = app.job.handle, call.receiver?.unknown?.name.map(endless.contains) == true, let body = call.first {
        app.memory.write("$body", of: task, body)
        SystemHolds.hold(task, by: running, app)
      }
      return nil
    }
    table.call("endless loop") { call, app in
      if let task = app.job.handle, let body = call.first {
        app.memory.write("$body", of: task, body)
        SystemHolds.hold(task, by: running, app)
      }
      return .null
    }
    table.call(
      "withCheckedContinuation", "withCheckedThrowingContinuation", "withUnsafeContinuation",
      "withUnsafeThrowingContinuation", does: waitForContinuation)
    table.call("resume") { call, app in
      guard let id = call.receiver?.object, app.state.heap[id].type.name == "CheckedContinuation" else { return nil }
      app.memory.write("$result", of: id, call["returning"] ?? app.unknown())
      guard var rest = app.memory.read("$rest", of: id)?.native?.content as? Job else { return .null }
      rest.timing = .soon
      app.post(rest)
      return .null
    }
    table.call("withTaskGroup", "withThrowingTaskGroup", "withDiscardingTaskGroup", "withThrowingDiscardingTaskGroup") {
      call, app in
      app.apply(call.closure("body"), [app.unknown(app.index.libraryType("TaskGroup"))])
      return app.result(of: call)
    }
    table.call("addTask", "addTaskUnlessCancelled") { call, app in
      call.closure("operation").map { app.post($0, .soon, on: .unknown) }.map { .null }
    }
    table.call("withTaskCancellationHandler") { call, app in app.apply(call.closure("operation")) }
    table.follow(["resume"])
  }

  private static func isTask(_ value: Value?) -> Bool { value?.type?.name == "Task" }

  /// A task that is not detached stays with its actor, which may or may not be the main one.
  private static func start(_ call: LibraryCall, isDetached: Bool, _ app: Actions) -> Value? {
    guard let body = call.closure("operation") else { return nil }
    let task = app.memory.allocate("Task")
    let isOnMain = body.closure?.function.marks.contains(.mainActor) == true
    var job = Job(.soon, at: call.place, held: [body, .object(task)]) { $0.apply(body) }
    job.thread = isOnMain ? .main : isDetached ? .background(call.place.span) : .unknown
    job.handle = task
    if app.isWorthRunning(body) { app.post(job) }
    return .object(task)
  }

  /// If the body shows a screen, the task goes on only when that screen's code resumes it.
  private static func waitForContinuation(_ call: LibraryCall, _ app: Actions) -> Value? {
    let (continuation, steps) = (app.memory.allocate("CheckedContinuation"), app.stepCount)
    app.apply(call.trailing ?? call.first, [.object(continuation)])
    guard app.stepCount > steps else { return app.result(of: call) }
    app.suspend { rest in
      app.memory.overwrite(
        "$rest", of: continuation, .native(NativeValue(rest, key: call.place.symbol.number, held: rest.held)), .possible
      )
    }
    return app.memory.read("$result", of: continuation) ?? .null
  }
}
