import AppAnalysis
import AppSource

/// A closure that a screen gives a control each time it appears is added to those that are there, and a tap runs all.
enum RepeatedHandlers {
  private struct Handler { var body: (Actions) -> Void }

  static func areLikely(_ app: Actions) -> Bool { app.job.lifecycle == .willAppear || app.job.lifecycle == .didAppear }

  /// Gives what a tap does.
  static func adding(_ body: @escaping (Actions) -> Void, to control: ObjectID, _ app: Actions) -> (Actions) -> Void {
    guard areLikely(app), app.state.heap[control].origin.unknown == nil else { return body }
    let name = Name("$handlers \(app.place.symbol.number)")
    app.memory.append(
      .native(NativeValue(Handler(body: body), key: UInt64(app.state.move))), to: name, of: control, .weak)
    return { app in
      app.forEach(Array(app.memory.read(name, of: control)?.list?.items.suffix(2) ?? [])) {
        ($0.value.native?.content as? Handler)?.body(app)
      }
    }
  }
}
