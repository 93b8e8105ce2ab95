import AppAnalysis
import AppSource

/// Dispatch queues and operation queues.
enum Queues {
  private static let background: Name = "$background"

  static func describe(in table: inout LibraryTable) {
    table.call("global") { call, _ in call.receiver?.type?.name == "DispatchQueue" ? backgroundQueue : nil }
    table.construct(["DispatchQueue", "OperationQueue"]) { call, app in
      call["target"] ?? (call.name == "DispatchQueue" || !app.isMentioned("underlyingQueue") ? backgroundQueue : nil)
    }
    table.construct(["ConcurrentDispatchQueueScheduler", "SerialDispatchQueueScheduler"]) { call, _ in
      call["qos"] == nil ? call["queue"] : backgroundQueue
    }
    table.read("isMainThread") { _, app in .bool(isOnMain(app)) }
    table.construct(["DispatchWorkItem", "BlockOperation"]) { call, app in
      guard let block = call.closure("block") else { return nil }
      let item = app.memory.allocate(call.name)
      app.memory.write("$block", of: item, block)
      return .object(item)
    }
    table.call("async", "asyncAfter", "addOperation", "notify") { call, app in
      guard let work = call.closure("execute") ?? call.first else { return nil }
      let thread = thread(of: call["queue"] ?? call.receiver, at: call.place)
      var timing: Job.Timing = if case .main = thread { .soon } else { .later }
      if call.name == "asyncAfter" { timing = self.timing(of: call["deadline"]) }
      if call.name == "notify" { timing = .afterWait }
      guard let item = work.object else {
        app.post(work, timing, on: thread)
        return work.alternatives.contains { $0.closure != nil } ? .null : nil
      }
      app.post(app.memory.read("$block", of: item), timing, on: thread, handle: item)
      return app.state.heap[item]["$block"] == nil ? nil : .null
    }
    describeSemaphores(in: &table)
    table.call("addOperation", "addOperations") { call, app in
      guard let operations = call.first else { return nil }
      for operation in (operations.list?.items.map(\.value) ?? [operations]) where operation.object != nil {
        let name: Name = app.methods("main", of: operation).isEmpty ? "start" : "main"
        var job = Job(.later, at: call.place, held: [operation]) { $0.send(name, to: operation) }
        job.thread = .unknown
        app.post(job)
      }
      return .null
    }
    table.call("sync", "performAndWait") { call, app in
      guard let work = call.closure("execute") else { return nil }
      guard call.receiver?.constantName == "main" else { return app.apply(work) }
      return app.on(.main) { app.apply(work) }
    }
  }

  /// A thread that waits for the main queue to ask the user goes on only when it is signalled.
  private static func describeSemaphores(in table: inout LibraryTable) {
    table.construct(["DispatchSemaphore"]) { call, app in .object(app.memory.allocate(call.name)) }
    table.call("wait") { call, app in
      guard let semaphore = call.receiver?.object, app.state.heap[semaphore].type.name == "DispatchSemaphore" else {
        return nil
      }
      guard
        app.state.pending.contains(where: { $0.timing == .soon && $0.held.first?.closure.map(app.mayNavigate) == true })
      else { return nil }
      app.suspend {
        app.memory.overwrite(
          "$rest", of: semaphore, .native(NativeValue($0, key: call.place.symbol.number, held: $0.held)), .possible)
      }
      return app.result(of: call)
    }
    table.call("signal") { call, app in
      guard var rest = call.receiver?.object.flatMap({ app.memory.peek("$rest", of: $0) })?.native?.content as? Job
      else { return nil }
      rest.timing = .later
      app.post(rest)
      return .null
    }
    table.follow(["signal"])
  }

  static func thread(of queue: Value?, at place: SourcePlace) -> ThreadKind {
    if queue?.constantName == "main" { return .main }
    return queue?.native?.key == background.number || queue?.record?.kind == .implicitCall("global")
      ? .background(place.span) : .unknown
  }

  /// A delay that is too short for the user to act in is no wait.
  static func timing(of delay: Value?) -> Job.Timing {
    if let unit = delay?.unknown?.base?.record, unit.kind == .implicitCall("milliseconds") {
      return unit.fields.first?.value.integer ?? .max <= 300 ? .later : .afterWait
    }
    let amount = delay?.integer ?? delay?.unknown?.base?.integer
    return amount == 0 || delay?.record != nil ? .later : .afterWait
  }

  private static var backgroundQueue: Value { .native(NativeValue(background, key: background.number)) }

  private static func isOnMain(_ app: Actions) -> Formula {
    if case .background = app.thread { .never } else { .always }
  }
}
