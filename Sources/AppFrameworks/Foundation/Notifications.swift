import AppAnalysis
import AppSource

/// The notification centre. It holds a block until its token is removed, but never an observer with a selector.
enum Notifications {
  private static let center: Name = "NotificationCenter"
  private static let observers: Name = "$observers"
  private static let senderField: Name = "$sender"

  static func describe(in table: inout LibraryTable) {
    table.construct(["Name"]) { call, _ in (call["rawValue"] ?? call.first)?.string.map(Value.string) }
    table.call("addObserver") { call, app in
      guard let name = call["forName"] ?? call["name"] else { return nil }
      let (block, selector) = (call.closure("using"), call["selector"])
      let token = observe(name, from: call["object"], keeping: block, at: call.place, app)
      app.memory.write("$target", of: token, call.first ?? .null, .weak)
      app.memory.write("$selector", of: token, selector ?? .null, .weak)
      app.memory.write("$queue", of: token, call["queue"] ?? .null, .weak)
      noteRepeat(of: token, app)
      let handler =
        block?.closure?.methods.first ?? selector.flatMap { Selectors.method($0, of: call.first ?? .null, app) }
      if let handler, key(of: name, app).caseName == nil, app.mayNavigate(handler) {
        var trigger = Trigger(.event, "the observer", at: call.place) { deliver($0.unknown(), to: token, $0) }
        trigger.dormancy = (handler, "post")
        app.offer(trigger)
      }
      if block != nil { SystemHolds.hold(token, by: "$the notification centre", app) }
      return .object(token)
    }
    table.call("removeObserver") { call, app in
      guard let observer = call.first, call["forKeyPath"] == nil else { return nil }
      app.logic.each(observer) { observer in
        remove(observer, named: call["name"], from: call["object"], app)
        return .null
      }
      return .null
    }
    table.call("post") { call, app in
      let made = call.first?.record ?? nil
      guard let name = call["name"] ?? made?["name"] else { return nil }
      let sender = call["object"] ?? made?["object"] ?? .null
      let fields = [
        Labeled("name", name), Labeled("object", sender),
        Labeled("userInfo", call["userInfo"] ?? made?["userInfo"] ?? .null),
      ]
      app.logic.each(name) { name in
        _ = app.memory.read(repeatMark(key(of: name, app)), of: app.memory.shared(center), default: .truth(false))
        for token in tokens(app) where app.state.heap[token]["$name"]?.key == key(of: name, app).key {
          app.logic.under(matchesFilter(app.state.heap[token][senderField], sender, app)) {
            deliver(.record(Record(.tuple, type: nil, fields: fields)), to: token, app)
          }
        }
        return .null
      }
      return .null
    }
    table.construct(["Notification"]) { call, _ in
      call["name"] == nil ? nil : .record(Record(.tuple, type: nil, fields: call.arguments))
    }
    table.follow(["addObserver", "removeObserver", "post"])
  }

  /// Gives the token. A name that the app does not declare is the system's, and may be posted at any time.
  /// With a `sender`, only the notifications that are posted with that object are delivered.
  static func observe(
    _ name: Value, from sender: Value? = nil, keeping block: Value?, at place: SourcePlace, _ app: Actions
  ) -> ObjectID {
    let (token, key) = (app.memory.allocate("NSObjectProtocol"), key(of: name, app))
    app.memory.write("$name", of: token, key, .weak)
    app.memory.write(senderField, of: token, sender ?? .null, .weak)
    app.memory.write("$block", of: token, block ?? .null)
    app.memory.overwrite("$isActive", of: token, .bool(app.logic.path), .weak)
    app.memory.append(.object(token), to: observers, of: app.memory.shared(center), .possible)
    guard let systemName = key.caseName else { return token }
    var trigger = Trigger(.event, systemName.text, at: place) { app in deliver(app.unknown(), to: token, app) }
    (trigger.words, trigger.firesWhenCovered) = ("the system posts \(systemName)", true)
    if systemName.text.lowercased().contains("textdid") {
      (trigger.cause, trigger.words, trigger.firesWhenCovered) = (.callback, "edit the text", false)
    }
    app.offer(trigger)
    return token
  }

  /// A state in which one observer is added twice has to be explored again, and posting reads this to say so.
  private static func repeatMark(_ key: Value) -> Name { Name("$is observed twice \(key.key)") }

  private static func noteRepeat(of token: ObjectID, _ app: Actions) {
    let new = app.state.heap[token]
    let isRepeat = tokens(app).contains { id in
      let old = app.state.heap[id]
      return id != token && old.origin.place == new.origin.place
        && ["$name", "$target", "$block", senderField].allSatisfy { old[$0]?.key == new[$0]?.key }
    }
    if isRepeat, let key = new["$name"] {
      app.memory.overwrite(repeatMark(key), of: app.memory.shared(center), .truth(true))
    }
  }

  /// A nil `filter` matches every sender.
  private static func matchesFilter(_ filter: Value?, _ sender: Value, _ app: Actions) -> Formula {
    guard let filter, !filter.isNil else { return .always }
    return (!app.logic.isPresent(filter)).or(app.logic.equal(app.memory.current(filter), sender))
  }

  private static func tokens(_ app: Actions) -> [ObjectID] {
    app.memory.peek(observers, of: app.memory.shared(center))?.list?.items.compactMap(\.value.object) ?? []
  }

  private static func key(of name: Value, _ app: Actions) -> Value {
    let explained = app.coerce(name, to: StaticType(app.index.libraryType("Name"), mayBeNil: false))
    return explained.constantName.map { .enumCase($0) } ?? explained
  }

  private static func deliver(_ notification: Value, to token: ObjectID, _ app: Actions) {
    app.logic.under(app.logic.truth(of: app.memory.read("$isActive", of: token))) {
      let field = { (name: Name) in app.memory.read(name, of: token) ?? .null }
      _ = Selectors.send(field("$selector"), to: field("$target"), [notification], app)
      let thread = field("$queue").isNil ? app.thread : Queues.thread(of: field("$queue"), at: app.place)
      _ = app.on(thread) { app.apply(field("$block"), [notification]) }
    }
  }

  private static func remove(_ observer: Value, named name: Value?, from sender: Value?, _ app: Actions) {
    // A token of which nothing is known may be any of them.
    for token in tokens(app) where observer.unknown != nil && app.state.heap[token]["$block"]?.closure != nil {
      app.logic.under(app.logic.equal(observer, .object(token))) { SystemHolds.release(token, app) }
    }
    for token in tokens(app)
    where token == observer.object || app.state.heap[token]["$target"]?.key == observer.key && !observer.isNil {
      guard name.map({ $0.isNil || key(of: $0, app).key == app.state.heap[token]["$name"]?.key }) ?? true else {
        continue
      }
      guard !matchesFilter(sender, app.state.heap[token][senderField] ?? .null, app).isNever else { continue }
      app.memory.write("$isActive", of: token, .truth(false), .weak)
      SystemHolds.letGo(of: token, app)
      app.memory.remove(from: observers, of: app.memory.shared(center)) { $0.value.object == token }
    }
  }
}
