import AppAnalysis
import AppSource

/// Where streams start: constants, requests, notifications, the app's own producers, and what is not known.
struct Sources {
  private static let single: Set<Name> = ["Future", "Single", "Maybe", "Completable", "DataTaskPublisher"]
  private static let endless: Set<Name> = Set(
    Subjects.plain + Subjects.replaying + ["ControlEvent", "ControlProperty"])
  static let typeNames: Set<Name> = single.union(endless).union([
    "AnyPublisher", "Publisher", "Observable", "Infallible", "Driver", "Signal", "SignalProducer", "ReplaySubject",
  ])
  private static let factories: [Name] = [
    "just", "of", "from", "empty", "never", "error", "create", "deferred", "merge", "concat", "combineLatest", "zip",
    "interval", "timer",
  ]

  let subjects: Subjects

  func describe(in table: inout LibraryTable) {
    table.call(Sources.factories) { call, app in
      guard let type = call.receiver?.type, type.isLibrary, Sources.typeNames.contains(type.name) else { return nil }
      return make(call, isSingle: Sources.single.contains(type.name), app)?.value(app)
    }
    let constructors: [(types: [Name], factory: Name)] = [
      (["Just"], "just"), (["Empty"], "empty"), (["Fail"], "error"), (["Deferred"], "deferred"),
      (["Merge", "Merge3", "Merge4", "Merge5", "MergeMany"], "merge"), (["SignalProducer"], "create"),
      (["CombineLatest", "CombineLatest3", "CombineLatest4", "Zip", "Zip3", "Zip4"], "combineLatest"),
    ]
    for (types, factory) in constructors {
      table.construct(types) { call, app in
        let name = call["value"] == nil ? factory : "just"
        return make(LibraryCall(nil, name, call.arguments, at: call.place), isSingle: false, app)?.value(app)
      }
    }
    table.construct(["AnyPublisher", "ControlEvent"]) { call, _ in call.arguments.first?.value }
    table.construct(["Future"]) { call, app in
      guard let body = call.closures.first else { return nil }
      let future = Subjects.make("Future", completes: true, app)
      app.memory.write("$hasCurrent", of: future, .truth(false))
      app.apply(body, [completion(of: future, app)])
      return .object(future)
    }
    table.call("publisher") { call, app in
      guard let subject = call["for"], let receiver = call.receiver else { return nil }
      if subject.record?.kind == .keyPath {
        return Sources.callback(key: app.result(of: call).key, isEndless: true).value(app)
      }
      if app.type(of: receiver)?.name == "NotificationCenter" {
        return Sources.notifications(subject, from: call["object"]).value(app)
      }
      return app.role(of: receiver) == .view
        ? ControlEvents.stream(subject.memberName ?? call.name, of: receiver).value(app) : nil
    }
    table.call("publish") { call, app in
      call["every"] == nil ? nil : Sources.callback(key: call.place.symbol.number, isEndless: true).value(app)
    }
    table.call("dataTaskPublisher") { call, app in
      Sources.reply(after: .afterWait, on: .background(call.place.span), key: app.result(of: call).key).value(app)
    }
  }

  /// Nil for a value that is not known to be a stream.
  func known(_ value: Value, _ app: Actions) -> Stream? {
    if let stream = value.native?.content as? Stream { return stream }
    if let subject = Subjects.id(of: value, app) { return Subjects.stream(of: subject, app) }
    guard let type = app.type(of: value) else { return nil }
    if type.isAppsOwn {
      guard type.inherits(from: app.index.libraryType("Publisher")) else { return nil }
      // The app's own publisher of a control's events.
      let control = value.record?.fields.first { app.role(of: $0.value) == .view }
      return control.map { ControlEvents.stream("event", of: $0.value) }
        ?? Sources.callback(key: value.key, isEndless: false)
    }
    guard Sources.typeNames.contains(type.name) else { return nil }
    if Sources.single.contains(type.name) { return Sources.reply(after: .later, on: .unknown, key: value.key) }
    return Sources.callback(key: value.key, isEndless: Sources.endless.contains(type.name))
  }

  /// For a value that is used as a stream.
  func stream(_ value: Value, _ app: Actions) -> Stream {
    let value = app.memory.current(value)
    if let stream = known(value, app) { return stream }
    if case .choice(let choice) = value {
      let parts = [(choice.condition, stream(choice.then, app)), (!choice.condition, stream(choice.otherwise, app))]
      var either = Joins.merged(parts.map(\.1))
      either.connect = { subscription, observer, app in
        for (condition, part) in parts { app.logic.under(condition) { part.connect(subscription, observer, app) } }
      }
      return either
    }
    if value.isNil { return Sources.constant([], key: 0) }
    let implicit = value.memberName.map { LibraryCall(nil, $0, value.record?.fields ?? [], at: app.place) }
    return implicit.flatMap { make($0, isSingle: false, app) } ?? Sources.callback(key: value.key, isEndless: false)
  }

  /// A stream of which nothing says when it sends. One that is started for a single value is taken for a request.
  static func callback(key: UInt64, isEndless: Bool) -> Stream {
    Stream(key: key, isEndless: isEndless) { subscription, observer, app in
      if subscription.isInner, !isEndless {
        return reply(after: .later, on: .unknown, key: key).connect(subscription, observer, app)
      }
      let observer = subscription.guarding(observer)
      var trigger = Trigger(.callback, "the subscriber", at: app.place) { app in
        app.on(.unknown) {
          isEndless ? observer(.value(app.unknown(mayBeNil: true)), app) : finish(observer, key: key, app)
        }
      }
      (trigger.isRepeatable, trigger.held) = (false, subscription.endsWhenFreed ? [] : [.object(subscription.id)])
      trigger.isFarFromNavigation = !subscription.leadsToScreen
      app.offer(trigger)
    }
  }

  static func notifications(_ name: Value, from sender: Value?) -> Stream {
    Stream(key: name.key.mixed(with: sender?.key ?? 0), isEndless: true) { subscription, observer, app in
      let observer = subscription.guarding(observer)
      let block = app.closure(key: Value.object(subscription.id).key) { observer(.value($0), $1) }
      subscription.keep(in: Notifications.observe(name, from: sender, keeping: block, at: app.place, app), app)
    }
  }

  private static func reply(after timing: Job.Timing, on thread: ThreadKind, key: UInt64) -> Stream {
    Stream(key: key, isEndless: false) { subscription, observer, app in
      let held: [Value] = subscription.endsWhenFreed ? [] : [.object(subscription.id)]
      var job = Job(timing, at: app.place, held: held) { finish(subscription.guarding(observer), key: key, $0) }
      job.thread = thread
      app.post(job)
    }
  }

  /// Either a value and the end, or a failure.
  private static func finish(_ observer: Stream.Observer, key: UInt64, _ app: Actions) {
    let fails = app.logic.test(app.unknown(salt: ~key).key)
    app.logic.under(!fails) {
      observer(.value(app.unknown(mayBeNil: true, salt: key)), app)
      observer(.finished, app)
    }
    app.logic.under(fails) { observer(.failure(app.unknown(salt: key)), app) }
  }

  private static func constant(_ events: [Stream.Event], key: UInt64) -> Stream {
    let key = events.reduce(key) { $0.mixed(with: $1.content?.key ?? 0) }
    return Stream(key: key, isEndless: false) { _, observer, app in
      for event in events { observer(event, app) }
    }
  }

  private func make(_ call: LibraryCall, isSingle: Bool, _ app: Actions) -> Stream? {
    let (key, values) = (call.place.symbol.number, call.arguments.map(\.value))
    var parts: [Stream] {
      values.filter { $0.closure == nil }.flatMap { $0.list == nil ? [$0] : app.items(of: $0).map(\.value) }
        .map { stream($0, app) }
    }
    switch call.name {
    case "just": return Sources.constant([.value(values.first ?? .null), .finished], key: key)
    case "of": return Sources.constant(values.map { .value($0) } + [.finished], key: key)
    case "from": return Sources.constant([.value(app.unknown()), .finished], key: key)
    case "empty": return Sources.constant([.finished], key: key)
    case "never": return Sources.constant([], key: key)
    case "error": return Sources.constant([.failure(values.last ?? app.unknown())], key: key)
    case "interval": return Sources.callback(key: key, isEndless: true)
    case "timer": return Sources.callback(key: key, isEndless: call["period"] != nil)
    case "merge": return Joins.merged(parts)
    case "concat": return Joins.concatenated(parts)
    case "combineLatest", "zip": return Joins.combined(parts, by: call)
    case "create", "deferred": return call.closures.first.map { produced(by: $0, call, isSingle: isSingle) }
    default: return nil
    }
  }

  private func produced(by body: Value, _ call: LibraryCall, isSingle: Bool) -> Stream {
    Stream(key: body.key, isEndless: false, closures: [body]) { subscription, observer, app in
      if call.name == "deferred" { return stream(app.apply(body), app).connect(subscription, observer, app) }
      let emitter = Subjects.make("AnyObserver", completes: true, app)
      Subjects.stream(of: emitter, app).connect(subscription, observer, app)
      app.apply(body, [isSingle ? completion(of: emitter, app) : .object(emitter)])
    }
  }

  /// The closure that takes a future's one result.
  private func completion(of subject: ObjectID, _ app: Actions) -> Value {
    app.closure(key: Value.object(subject).key, holding: [.object(subject)]) { result, app in
      app.logic.under(!app.isCancelled(subject)) {
        app.cancel(subject)
        Stream.Event.each(in: result, app) { event in
          subjects.send(event, to: subject, app)
          if case .value = event { subjects.send(.finished, to: subject, app) }
        }
      }
    }
  }
}
