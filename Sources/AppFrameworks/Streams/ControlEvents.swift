import AppAnalysis
import AppSource

/// `rx` and `reactive`: the events of controls, binders, and the actions that buttons run.
struct ControlEvents {
  private struct Reactive { var base: Value }
  private struct Binder { var target: Value, body: Value }

  private static let tapWords: [String] = [
    "tap", "touchup", "selected", "pressed", "clicked", "event", "primaryaction",
  ]
  private static let work: Name = "$work"

  let sources: Sources

  func describe(in table: inout LibraryTable) {
    table.read("rx", "reactive") { property, app in
      let (base, type) = (property.receiver, app.index.libraryType("Reactive"))
      return .native(NativeValue(Reactive(base: base), key: ~base.key, held: [base], type: type))
    }
    table.anyRead { property, app in
      guard let base = ControlEvents.base(of: property.receiver) else { return nil }
      if property.name == "base" { return base }
      guard property.name == "disposeBag" else { return ControlEvents.stream(property.name, of: base).value(app) }
      return app.memory.materialize(base).map { .object(app.memory.part("$disposeBag", of: $0, type: "DisposeBag")) }
    }
    table.call("observe", does: call)
    table.anyCall(does: call)
    table.construct(["Binder"]) { call, _ in
      guard let target = call.first, let body = call.closures.first else { return nil }
      return .native(
        NativeValue(Binder(target: target, body: body), key: target.key.mixed(with: body.key), held: [body]))
    }
    table.construct(["Action", "CocoaAction"]) { call, app in
      guard let body = call.closures.last else { return call.first }
      let action = Subjects.make("Action", app)
      app.memory.write(ControlEvents.work, of: action, body)
      return .object(action)
    }
    table.call("execute", "apply") { call, app in
      guard let action = call.receiver, action.object.flatMap({ app.state.heap[$0][ControlEvents.work] }) != nil
      else { return nil }
      execute(action, with: call.first ?? .null, app)
      return app.result(of: call)
    }
    table.read("elements") { property, app in Subjects.id(of: property.receiver, app).map(Value.object) }
    table.write("action", "pressed") { property, action, app in
      guard let control = app.memory.materialize(ControlEvents.base(of: property.receiver)) else { return false }
      app.memory.write("$action", of: control, action)
      var trigger = Trigger(.tap, "action", at: property.place) { app in
        execute(app.memory.read("$action", of: control) ?? .null, with: .null, app)
      }
      trigger.control = control
      app.offer(trigger)
      return true
    }
    table.follow(["rx", "reactive"])
  }

  /// Events that are named like a touch are taps of the control. Others, such as a change of text, are callbacks.
  static func stream(_ name: Name, of base: Value) -> Stream {
    let key = base.key.mixed(with: name.number)
    var stream = Sources.callback(key: key, isEndless: true)
    stream.binding = (base, name)
    let text = name.text.lowercased()
    guard tapWords.contains(where: text.contains), text != "isselected", !text.hasPrefix("selected") else {
      return stream
    }
    stream.connect = { subscription, observer, app in
      guard let control = app.memory.materialize(base.alternatives.first { !$0.isNil }) else { return }
      let observer = subscription.guarding(observer)
      var trigger = Trigger(
        .tap, name.text, at: app.place,
        RepeatedHandlers.adding({ observer(.value($0.unknown()), $0) }, to: control, app))
      (trigger.control, trigger.title) = (control, app.state.heap[control]["title"]?.string?.text)
      app.offer(trigger)
      subscription.keep(in: control, app)
    }
    return stream
  }

  /// Gives the value to a binder, which holds its target weakly.
  static func set(_ target: Value, to value: Value, _ app: Actions) {
    if let binding = (target.native?.content as? Stream)?.binding {
      app.write(binding.property, of: app.memory.loadWeak(binding.target), value)
    } else if let binder = target.native?.content as? Binder {
      app.on(.main) { _ = app.apply(binder.body, [app.memory.loadWeak(binder.target), value]) }
    }
  }

  private static func base(of value: Value?) -> Value? { (value?.native?.content as? Reactive)?.base }

  private func call(_ call: LibraryCall, _ app: Actions) -> Value? {
    guard let base = ControlEvents.base(of: call.receiver) else { return nil }
    if call.name == "notification" || call.name == "notifications", let name = call.arguments.first?.value {
      return Sources.notifications(name, from: call["object"]).value(app)
    }
    if call.name == "setDelegate" || call.name == "setDataSource" {
      app.write("delegate", of: base, call.first ?? .null)
      return app.result(of: call)
    }
    app.escape(call.closures.map { Labeled(nil, $0) }, to: base, named: call.name)
    guard app.role(of: base) != nil || call.name == "observe" else { return app.result(of: call) }
    let event = call.name == "controlEvent" || call.name == "controlEvents" ? call.first?.memberName : nil
    var stream = ControlEvents.stream(event ?? call.name, of: base)
    (stream.key, stream.binding) = (app.result(of: call).key, nil)
    return stream.value(app)
  }

  /// An action is disabled while it runs, so its reply is no wait in which it could be tapped again.
  private func execute(_ action: Value, with input: Value, _ app: Actions) {
    app.logic.each(action) { action in
      guard let id = action.object, let body = app.state.heap[id][ControlEvents.work] else { return .null }
      let stream = sources.stream(app.apply(body, [input]), app)
      var subscription = Subscription(holding: stream.closures, forGood: false, endsWhenFreed: false, app)
      subscription.isInner = true
      let relay: Stream.Observer = { event, app in
        if case .value = event { sources.subjects.send(event, to: id, app) }
      }
      stream.connect(subscription, relay, app)
      return .null
    }
  }
}
