import AppSource

/// What can own objects in one state. It is computed on demand, once for all the references that are checked.
final class StateOwners {
  let state: AppState

  init(_ state: AppState) { self.state = state }

  /// The references that pending asynchronous work has.
  private(set) lazy var pendingEdges: [References.Edge] = (state.jobs + state.heldBack).flatMap(\.held)
    .flatMap(References(state).edges(in:))

  /// The window's screens and the static properties, without what the system retains.
  private(set) lazy var roots: [ObjectID] = state.stage.roots + state.roots.filter { !state.isSystemRegistry($0) }

  /// The screens that have left, and the coordinators whose screens all have. What only they own is meant to be freed.
  private(set) lazy var finishedOwners: [ObjectID] = state.heap.ids.filter { id in
    guard !state.stage.isScreen(id) else { return hasLeft(id) }
    let screens = state.heap[id][Names.screens]?.list?.items.compactMap(\.value.object) ?? []
    return screens.contains(where: hasLeft) && !screens.contains { state.stage.level(of: $0) != nil }
  }

  private lazy var marks: [Bool] = References(state).reachable(from: roots + pendingEdges.map(\.held), atLeast: .strong)

  /// True if the roots or pending work retain `object`, with every reference as strong as it is today.
  func isRetained(_ object: ObjectID) -> Bool {
    !state.heap[object].isFreed && !state.heap[object].isLeaked && marks[Int(object.index)]
  }

  private func hasLeft(_ screen: ObjectID) -> Bool {
    state.stage[screen].openedAt != nil && state.stage.level(of: screen) == nil
  }
}
