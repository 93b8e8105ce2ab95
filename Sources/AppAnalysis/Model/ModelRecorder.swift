import AppSource

/// Collects the screens, transitions and references that the runs show.
final class ModelRecorder {
  private let program: Program
  let screens: ScreenRecorder = ScreenRecorder()
  let transitions: TransitionRecorder
  private var partial: AppModel
  private var references: Set<ModelReference> = []
  private var reached: Set<TypeInfo> = []
  private var explored: Set<TypeInfo> = []
  private var described: Set<TypeInfo> = []

  init(program: Program) {
    (self.program, partial) = (program, AppModel(product: program.index.product.name))
    transitions = TransitionRecorder(screens: screens, lifecycleNames: program.table.lifecycleNames)
  }

  var model: AppModel {
    var model = partial
    (model.screens, model.transitions) = (screens.all, transitions.results)
    return model
  }

  func isReached(_ type: TypeInfo) -> Bool { reached.contains(type) }
  /// True if moves were made in a state that has it, and that rests on no guess but how a screen was opened.
  func isExplored(_ type: TypeInfo) -> Bool { explored.contains(type) }

  func noteExplored(_ state: AppState) {
    guard state.assumptions.count < 2, state.assumptions.allSatisfy({ Unopened.context(of: $0) != nil }) else { return }
    for id in state.stage.everything where state.stage[id].isLoaded || state.stage[id].role != .screen {
      explored.formUnion([state.stage[id].type, state.heap[id].type].compactMap(\.self))
    }
  }

  /// Takes in the screens of a state.
  func note(_ state: AppState, history: History) {
    screens.note(state, history: history)

    for id in state.stage.everything {
      let node = state.stage[id]
      for type in [node.type, state.heap[id].type].compactMap(\.self) {
        if state.assumptions.isEmpty { reached.insert(type) }

        if node.isLoaded, type.isAppsOwn, described.insert(type).inserted { noteReferences(from: id, in: state) }
      }
    }
  }

  func record(_ trigger: Trigger, from before: AppState, to outcome: Outcome, history: History, isUnguarded: Bool) {
    let state = outcome.state
    note(state, history: history)
    transitions.record(trigger, from: before, to: outcome, isUnguarded: isUnguarded)
    guard trigger.cause == .launch, !state.assumptions.contains(where: { $0.kind == .unknownCaller }) else { return }
    // An extension starts over a blank host, and a launch may go on to another root.
    let first = outcome.log.steps.first { $0.stage.root != nil }?.stage.root
    let roots = ([first].compactMap(\.self) + state.stage.roots).compactMap { screens.position(of: $0, in: state) }
    if let root = roots.first, !partial.starts.contains(root) { partial.starts.append(root) }
  }

  /// The references among the app's own objects around a screen.
  private func noteReferences(from screen: ObjectID, in state: AppState) {
    var (seen, work): (Set<ObjectID>, ArraySlice<ObjectID>) = ([screen], [screen])
    while let id = work.popFirst(), seen.count < 40 {
      let holder = state.heap[id]
      for field in holder.fields where field.name != Names.screens {
        guard let place = field.place, holder.type.lineage.contains(where: { $0.properties[field.name] != nil }) else {
          continue
        }
        References(state).forEachObject(in: field.value) { held in
          let type = state.heap[held].type
          let matters = { self.program.mayNavigate(type) || References(state).objects(near: held).contains(id) }
          guard type.isAppsOwn, state.stage.isScreen(held) || program.role(of: type) == nil && matters() else { return }
          let reference = ModelReference(
            holder: holder.type.qualifiedName, held: type.qualifiedName, property: field.name.text,
            isWeak: field.strength == .weak, span: place.span)
          if references.insert(reference).inserted { partial.references.append(reference) }
          if seen.insert(held).inserted { work.append(held) }
        }
      }
    }
  }
}
