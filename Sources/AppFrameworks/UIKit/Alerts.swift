import AppAnalysis
import AppSource

/// Alerts and action sheets. An alert holds its actions, and each of them its handler.
enum Alerts {
  private static let actions: Name = "$actions"

  static func describe(in table: inout LibraryTable) {
    table.follow(["UIAlertController", "UIAlertAction", "UIActivityViewController"])
    table.call("init") { call, app in
      guard let id = call.receiver?.object,
        app.stage[id].role == .alert || app.state.heap[id].type.inherits(from: "UIAlertAction")
      else { return nil }
      for name: Name in ["title", "message", "preferredStyle", "style"] {
        call[name].map { app.memory.overwrite(name, of: id, $0) }
      }
      call.closure("handler").map { app.memory.overwrite("$handler", of: id, $0) }
      guard app.stage.isScreen(id) else { return .null }
      if call.arguments.isEmpty, app.state.heap[id].type.isLibrary {
        app.memory.overwrite("preferredStyle", of: id, .enumCase("actionSheet"))
      }
      let kind = app.state.heap[id]["preferredStyle"]?.constantName == "actionSheet" ? "action sheet" : "alert"
      app.changeNode(id) { $0.name = call["title"]?.words.map { "\(kind) \"\($0)\"" } ?? kind }
      return .null
    }
    table.construct(["UIAlertAction"]) { call, app in
      let action = Value.object(app.memory.allocate(call.name))
      app.send("init", to: action, call.arguments)
      return action
    }
    table.call("addAction") { call, app in
      guard let given = call.first, let receiver = app.memory.materialize(call.receiver) else { return nil }
      let type: Name = app.stage[receiver].role == .alert ? "UIAlertAction" : "UIAction"
      let value = app.coerce(given, to: StaticType(app.index.libraryType(type)))
      guard app.stage[receiver].role == .alert else {
        Controls.hold(value, in: receiver, app)
        value.object.map { Controls.repeatAction($0, on: receiver, app) }
        return app.role(of: value) == .view ? .null : nil
      }
      return app.logic.each(value) { action in
        app.memory.materialize(action.record == nil ? action : app.unknown()).map { add($0, to: receiver, app) }
        return .null
      }
    }
    // A library's way to add a button may be any call that it adds to the alert.
    table.anyCall { call, app in
      guard let alert = call.receiver?.object, app.stage[alert].role == .alert, call.name != "addTextField",
        call.name != "setValue"
      else { return nil }
      app.changeNode(alert) { $0.mayCloseItself = true }
      return nil
    }
  }

  static func isActionSheet(_ alert: ObjectID, _ app: Actions) -> Formula {
    app.memory.read("preferredStyle", of: alert).map { app.logic.equal($0, .enumCase("actionSheet")) } ?? .never
  }

  /// A tap beside an action sheet is a tap on its cancel button. False if it has none.
  static func cancel(_ alert: ObjectID, _ app: Actions) -> Bool {
    let all = app.state.heap[alert][actions]?.list?.items.compactMap(\.value.object) ?? []
    guard let action = all.first(where: { app.state.heap[$0]["style"]?.constantName == "cancel" }) else { return false }
    choose(action, in: alert, app)
    return true
  }

  private static func add(_ action: ObjectID, to alert: ObjectID, _ app: Actions) {
    app.attach(action, to: alert)
    app.memory.append(.object(action), to: actions, of: alert)
    let title = app.state.heap[action]["title"]?.words
    let handler = app.state.heap[action]["$handler"]?.closure
    var trigger = Trigger(.tap, title ?? "button", at: handler?.place ?? app.state.heap[action].origin.place) {
      choose(action, in: alert, $0)
    }
    (trigger.control, trigger.owner, trigger.title, trigger.isRepeatable) = (action, alert, title, false)
    app.offer(trigger)
  }

  /// The handler runs once the alert has gone.
  private static func choose(_ action: ObjectID, in alert: ObjectID, _ app: Actions) {
    guard let level = app.stage.level(of: alert), level > 0 else { return }
    app.steps.layers.close(from: level - 1, source: alert, animated: true)
    app.post(app.memory.read("$handler", of: action), .afterAnimation, arguments: [.object(action)])
  }
}
