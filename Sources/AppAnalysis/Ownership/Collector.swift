import AppSource

/// Frees what reference counting would, so that weak references become nil and `deinit` runs.
struct Collector {
  let program: Program

  /// One of this size is run in any case, since it may cancel work.
  private static let smallDeinit: Int32 = 24

  /// What is certain to be kept: the screens in the window, and what lives as long as the app.
  static func roots(of state: AppState) -> [ObjectID] { state.stage.roots + state.roots }

  func collect(in outcome: inout Outcome) {
    outcome.state.needsCollection = false
    let freed = unreferenced(in: outcome.state)
    for id in freed { outcome.state.heap[id].isFreed = true }
    for id in freed.reversed() {
      let type = outcome.state.heap[id].type
      guard type.isAppsOwn || type.isStub, outcome.state.heap[id].origin.unknown == nil else { continue }
      for method in program.member(Names.deinitializer, of: type, isStatic: false).methods
      where program.relevance.matters(method) || method.function.mentions.size <= Collector.smallDeinit {
        var job = Job(.now, at: method.function.place) { $0.call(method, on: .object(id)) }
        (job.cause, job.condition) = (.lifecycle, outcome.state.heap[id].origin.path)
        outcome.state.jobs.insert(job, at: 0)
      }
    }
    guard !freed.isEmpty else { return }
    let state = outcome.state
    outcome.state.triggers.removeAll { shared in
      (shared.trigger.control.flatMap({ state.screen(holding: $0) }) ?? shared.trigger.owner).map {
        state.heap[$0].isFreed
      } ?? false
    }
  }

  /// Objects that only a cycle keeps are not among them.
  private func unreferenced(in state: AppState) -> [ObjectID] {
    let references = References(state)
    var roots = Collector.roots(of: state)
    let seen = References.Seen()
    for value in state.escaped + (state.jobs + state.heldBack).flatMap(\.held) {
      references.forEachObject(in: value, seen: seen) { roots.append($0) }
    }
    for shared in state.triggers where shared.trigger.cause != .tap && !shared.trigger.held.isEmpty {
      guard shared.trigger.owner.map({ state.stage.level(of: $0) != nil }) ?? true else { continue }
      for value in shared.trigger.held { references.forEachObject(in: value, seen: seen) { roots.append($0) } }
    }
    let isAlive = references.reachable(from: roots, atLeast: .possible)
    let garbage = state.heap.ids.filter { !isAlive[Int($0.index)] && !state.heap[$0].isFreed }
    var counts = [Int32](repeating: 0, count: state.heap.count)
    for id in garbage { references.forEachHeld(by: id, atLeast: .strong) { counts[Int($0.index)] += 1 } }
    var (work, freed): ([ObjectID], [ObjectID]) = (garbage.filter { counts[Int($0.index)] == 0 }, [])
    while let id = work.popLast() {
      freed.append(id)
      references.forEachHeld(by: id, atLeast: .strong) { held in
        counts[Int(held.index)] -= 1
        if counts[Int(held.index)] == 0, !isAlive[Int(held.index)], !state.heap[held].isFreed { work.append(held) }
      }
    }
    return freed
  }
}
