import AppAnalysis
import AppSource

/// Dispatch sources, players, remote commands and Firestore, which keep a block until it is cancelled or removed.
enum KeptClosures {
  static let handler: Name = "$handler"
  private static let observers: Name = "$timeObservers"
  private static let listener: Name = "ListenerRegistration"

  static func describe(in table: inout LibraryTable) {
    table.follow([
      "addSnapshotListener", "setEventHandler", "addPeriodicTimeObserver", "addBoundaryTimeObserver",
      "removeTimeObserver",
    ])
    table.call("setEventHandler") { call, app in
      guard let source = app.memory.materialize(call.receiver) else { return nil }
      app.memory.write(handler, of: source, call.closure("handler") ?? .null)
      return nil
    }
    table.call("addPeriodicTimeObserver", "addBoundaryTimeObserver") { call, app in
      guard let player = app.memory.materialize(call.receiver), let block = call.closure("using") else { return nil }
      let token = app.memory.allocate("AVPlayerTimeObserver")
      app.memory.write(handler, of: token, block)
      app.memory.append(.object(token), to: observers, of: player)
      app.escape([Labeled(nil, block)], named: call.name)
      return .object(token)
    }
    table.call("addSnapshotListener") { call, app in call.closures.last.map { hold($0, by: "$Firestore", call, app) } }
    table.call("remove") { call, app in
      guard call.arguments.isEmpty, let token = call.receiver?.object, app.state.heap[token].type.name == listener
      else { return nil }
      SystemHolds.release(token, app)
      return .null
    }
    table.call("addTarget") { call, app in
      guard call.receiver?.unknown?.name?.text.hasSuffix("Command") == true, !app.isMentioned("removeTarget") else {
        return nil
      }
      return call.closures.last.map { hold($0, by: "$the remote command centre", call, app) }
    }
    table.call("removeTimeObserver") { call, app in
      call.first.map { token in
        app.logic.each(token) { token in
          token.object.map { SystemHolds.release($0, app) }
          return .null
        }
      }
    }
  }

  private static func hold(_ block: Value, by keeper: Name, _ call: LibraryCall, _ app: Actions) -> Value {
    let token = app.memory.allocate(listener)
    app.memory.write(handler, of: token, block)
    SystemHolds.hold(token, by: keeper, app)
    app.escape([Labeled(nil, block)], named: call.name)
    return .object(token)
  }
}
