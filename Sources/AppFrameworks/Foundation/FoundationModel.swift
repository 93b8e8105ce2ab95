import AppAnalysis
import AppSource

/// Foundation and Dispatch.
struct FoundationModel: FrameworkModel {
  let name: String = "Foundation"

  func describe(in table: inout LibraryTable) {
    Queues.describe(in: &table)
    Timers.describe(in: &table)
    Notifications.describe(in: &table)
    describeRequests(in: &table)
    describeDefaults(in: &table)
    BackgroundCallbacks.describe(in: &table)
    table.call("observe") { call, app in
      let isRealms = app.scope?.imports.contains("RealmSwift") == true && call.receiver?.unknown != nil
      guard call.first?.record?.kind == .keyPath || isRealms, let handler = call.closure("changeHandler") else {
        return nil
      }
      let observation = app.memory.allocate(isRealms ? "NotificationToken" : "NSKeyValueObservation")
      app.memory.write(KeptClosures.handler, of: observation, handler)
      app.escape([Labeled("observe", handler)])
      return .object(observation)
    }
    table.call("perform") { call, app in
      guard let selector = call.first, selector.selectorName != nil, let receiver = call.receiver else { return nil }
      guard call["afterDelay"] != nil else { return Selectors.send(selector, to: receiver, [], app) ?? .null }
      app.post(
        Job(Queues.timing(of: call["afterDelay"]), at: call.place, held: [receiver]) {
          _ = Selectors.send(selector, to: receiver, [], $0)
        })
      return .null
    }
    table.call("performSelector") { call, app in
      guard let selector = call.arguments.first?.value, selector.selectorName != nil, let receiver = call.receiver
      else { return nil }
      var job = Job(.soon, at: call.place, held: [receiver]) { _ = Selectors.send(selector, to: receiver, [], $0) }
      job.thread = call["inBackground"] == nil ? .main : .background(call.place.span)
      app.post(job)
      return .null
    }
    KeptClosures.describe(in: &table)
    table.call("NSLocalizedString") { call, _ in call["value"] ?? call.first }
    // Each property has a key of its own, so its name stands for that.
    table.call("objc_setAssociatedObject") { call, app in
      guard call.arguments.count == 4, let id = call.first?.object, let name = app.functionName else { return nil }
      let isWeak = call.arguments[3].value.constantName == "OBJC_ASSOCIATION_ASSIGN"
      app.memory.write(Name("$associated \(name)"), of: id, call.arguments[2].value, isWeak ? .weak : .strong)
      return .null
    }
    table.call("objc_getAssociatedObject") { call, app in
      call.first?.object.flatMap { id in app.functionName.flatMap { app.memory.read(Name("$associated \($0)"), of: id) }
      }
    }
    table.follow(["perform", "performSelector", "objc_setAssociatedObject", "objc_getAssociatedObject"])
    table.call("isKind", "isMember", "conforms") { call, app in
      guard let receiver = call.receiver, let type = call.arguments.first?.value.type else { return nil }
      return .bool(app.logic.isInstance(receiver, of: type))
    }
    table.call("isEqual") { call, app in
      call.receiver.flatMap { receiver in call.first.map { .bool(app.logic.equal(receiver, $0)) } }
    }
    table.call("responds") { _, _ in .truth(true) }
  }

  private func describeRequests(in table: inout LibraryTable) {
    table.construct(["URLSession"]) { call, app in
      let session = app.memory.allocate("URLSession")
      app.memory.write("$queue", of: session, call["delegateQueue"] ?? .null)
      if let delegate = call["delegate"]?.object {
        app.memory.write("$delegate", of: session, .object(delegate))
        app.adopt(delegate)
        if call["delegateQueue"]?.isNil == true {
          BackgroundCallbacks.offer("urlSession", of: delegate, at: call.place, app)
        }
      }
      return .object(session)
    }
    table.call("finishTasksAndInvalidate", "invalidateAndCancel") { call, app in
      call.receiver?.object.map { app.memory.write("$delegate", of: $0, .null) }
      return .null
    }
    table.call("dataTask", "uploadTask", "downloadTask") { call, app in
      guard let completion = call.closure("completionHandler"), let session = call.receiver else { return nil }
      let queue = session.object.flatMap { app.memory.read("$queue", of: $0) }
      let isBackground = session.constantName == "shared" || queue?.isNil == true
      let task = app.memory.allocate("URLSessionTask")
      app.post(completion, .afterWait, on: isBackground ? .background(call.place.span) : .unknown, handle: task)
      return .object(task)
    }
  }

  /// What the app has saved in this run is what it reads back.
  private func describeDefaults(in table: inout LibraryTable) {
    table.call("set", "setValue") { call, app in
      guard let key = call["forKey"]?.string, isDefaults(call.receiver, app), let value = call.first else { return nil }
      if case .bool = value { app.memory.write(key, of: app.memory.shared("UserDefaults"), value, old: saved(key)) }
      return .null
    }
    table.call("bool") { call, app in
      guard let key = call["forKey"]?.string, isDefaults(call.receiver, app) else { return nil }
      return app.memory.read(key, of: app.memory.shared("UserDefaults")) ?? saved(key)
    }
    table.call("value", "object") { call, app in
      guard let key = call["forKey"]?.string, isDefaults(call.receiver, app) else { return nil }
      return app.memory.read(key, of: app.memory.shared("UserDefaults"))
    }

  }

  private func isDefaults(_ value: Value?, _ app: Actions) -> Bool { value.flatMap(app.type)?.name == "UserDefaults" }
  private func saved(_ key: Name) -> Value { .unknown(Unknown(key: ~key.number, type: StaticType(mayBeNil: false))) }
}
