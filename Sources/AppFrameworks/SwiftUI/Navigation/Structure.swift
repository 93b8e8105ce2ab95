import AppAnalysis
import AppSource

/// Decides what a screen is: which view it goes by, or which stack or tab view it has become.
struct Structure {
  let screen: ObjectID
  let ledger: Ledger
  let app: Actions

  private var state: ScreenState? { app.state.screenState(screen) }

  /// Messages need a name before the screen's branches are settled.
  func nameProvisionally() {
    guard let state, app.stage[screen].role == .screen else { return }
    let containerOwner = state.declared.containers.first?.part.source.context.owner
    name(
      after: state.declared.faces.last { $0.element.condition.isAlways }?.part ?? state.declared.faces.first?.part
        ?? containerOwner)
  }

  /// True if it has changed something.
  func settle(_ reconciler: Reconciler) -> Bool {
    guard let state, app.stage[screen].role != .alert else { return false }
    let declared = state.declared
    let candidates = declared.containers.map(\.element) + declared.faces.reversed().map(\.element)
    let alternatives =
      candidates.reduce(1) { $0.mixed(with: $1.id).mixed(with: Value.bool($1.condition).key) } as UInt64
    guard alternatives != state.structure?.alternatives else { return fill(reconciler) }
    let isOnly = candidates.count == 1 && declared.containers.isEmpty
    let current = candidates.filter { $0.id == state.structure?.chosen && state.container != nil }
    let chosen = (current + candidates).first { isOnly || app.logic.decide($0.condition) }?.id ?? 0
    guard app.isLive else { return false }
    app.changeScreen(screen) { $0.structure = (chosen, alternatives) }
    guard chosen != state.structure?.chosen else { return fill(reconciler) }
    guard state.structure != nil else { return become(chosen, reconciler) }
    let place = reconciler.changes.last?.place ?? candidates.first { $0.id == chosen }?.place ?? state.content.place
    app.at(place) { app.steps.transform(screen) { _ = become(chosen, reconciler) } }
    return true
  }

  /// Instances of a screen that agree on this are explored once. A control that is new makes it another.
  func noteShape() {
    guard let state else { return }
    let offered = state.declared.controls.map(\.element) + state.declared.presenters.map(\.element)
    let new = Set(offered.map(\.place.symbol.number)).subtracting(state.known)
    guard !new.isEmpty || app.stage[screen].shape == nil else { return }
    app.changeScreen(screen) { $0.known.formUnion(new) }
    ruleOutBarItems(state)
    guard !app.isProbe || app.stage[screen].shape == nil else { return }
    let given = state.content.arguments.reduce(state.content.context.environment.shape) { $0 &+ $1.shape(depth: 0) }
    let chosen = UInt64(app.stage[screen].type?.number ?? 0).mixed(with: state.structure?.chosen ?? 0)
    let shape = state.known.union(new).reduce(
      given &+ chosen &+ state.declared.given &+ app.state.surroundings(of: screen), &+)
    app.changeNode(screen) { $0.shape = shape }
  }

  func followSelection(_ reconciler: Reconciler) -> Bool {
    guard let state, let (element, container) = state.container,
      case .tabs(let tabs, let binding?, let value) = container.kind, value.key != state.followed
    else { return false }
    let chosen = tabs.firstIndex { app.logic.decide($0.content.condition.and(app.logic.equal(value, $0.tag))) }
    guard app.isLive else { return false }
    app.changeScreen(screen) { $0.followed = value.key }
    guard let chosen, chosen != app.stage[screen].selected else { return false }
    app.at(reconciler.writer(of: binding.field(app))?.place ?? element.place) { app.steps.select(chosen, in: screen) }
    app.changeScreen(screen) { $0.selected = app.stage.shownChildren(of: screen).first }
    return true
  }

  func writeBackSelection() {
    guard app.stage[screen].role == .tabs, let state, let shown = app.stage.shownChildren(of: screen).first,
      shown != state.selected, case .tabs(let tabs, let binding, _)? = state.container?.part.kind,
      tabs.indices.contains(app.stage[screen].selected)
    else { return }
    let tab = tabs[app.stage[screen].selected]
    app.logic.require(tab.content.condition)
    // The binding may refuse the tab, so it is looked at again.
    app.changeScreen(screen) { ($0.selected, $0.followed) = (shown, nil) }
    if tab.tag.unknown == nil {
      binding?.set(tab.tag, app)
    } else {
      app.changeScreen(screen) { $0.followed = state.followed }
    }
  }

  private func ruleOutBarItems(_ state: ScreenState) {
    guard !app.stage.ancestors(of: screen).contains(where: { app.stage[$0].role == .stack }) else { return }
    for (_, control) in state.declared.controls where control.isInBar && control.doubt == nil {
      guard case .run(.closure(let action)) = control.effect else { continue }
      app.ruleOut(action.function, because: "its button is a bar item, and no bar shows it")
    }
  }

  private func name(after type: TypeInfo?) {
    guard let state else { return }
    var type = type
    if case .part = state.opener { type = type ?? state.content.context.owner }
    let own = app.state.heap[screen].type
    let name = type == nil && !own.isAppsOwn ? state.fallbackName : nil
    app.changeNode(screen) { ($0.type, $0.name, $0.place) = (type, name, state.content.place) }
  }

  private func become(_ chosen: UInt64, _ reconciler: Reconciler) -> Bool {
    guard let state else { return false }
    if !app.stage[screen].children.isEmpty { app.steps.setChildren(of: screen, to: []) }
    app.changeScreen(screen) { ($0.followed, $0.pathLength, $0.selected, $0.known) = (nil, 0, nil, []) }
    app.changeNode(screen) { ($0.role, $0.shape) = (.screen, nil) }
    guard let (element, container) = state.container else {
      name(after: (state.declared.faces.first { $0.element.id == chosen } ?? state.declared.faces.first)?.part)
      return fill(reconciler)
    }
    var owner = container.source.context.owner
    if case .part = state.opener, owner === state.content.context.owner { owner = nil }
    if case .presenter = state.opener, owner === state.content.context.owner { owner = nil }
    switch container.kind {
    case .stack(let root, _, _): becomeStack(root, element, container, owner: owner)
    case .split(let columns): columns.first.map { becomeStack($0, element, container, owner: owner) }
    case .tabs:
      app.changeNode(screen) { ($0.role, $0.type, $0.place) = (.tabs, owner, element.place) }
      app.changeNode(screen) { $0.name = owner == nil ? container.name.text : nil }
    }
    _ = fill(reconciler)
    return true
  }

  /// The view around the stack names the stack, unless the root needs that name.
  private func becomeStack(_ content: Content, _ element: Element, _ container: Container, owner: TypeInfo?) {
    var content = content
    content.context.owner = owner
    let root = app.newScreen(showing: content, for: .part(0), named: state?.fallbackName ?? "")
    app.load(root)
    let type = app.stage[root].type === owner ? nil : owner
    let name = type == nil ? "\(container.name)(\(app.state.name(of: root)))" : nil
    app.changeNode(screen) { ($0.role, $0.type, $0.name, $0.place) = (.stack, type, name, element.place) }
    app.at(element.place) { app.steps.setChildren(of: screen, to: [root]) }
  }

  /// Keeps the root, the tabs and any further containers as the views now describe them.
  private func fill(_ reconciler: Reconciler) -> Bool {
    guard let state, let (element, container) = state.container else { return false }
    var hasChanged = embedOthers(state, reconciler)
    switch container.kind {
    case .stack(let root, _, _): hasChanged = refreshColumns([root], reconciler) || hasChanged
    case .split(let columns): hasChanged = refreshColumns(columns, reconciler) || hasChanged
    case .tabs(let tabs, _, let value):
      let old = app.stage[screen].children
      let children = tabs.map { tab in part(tab.id, among: old) ?? newTab(tab) }
      for (child, tab) in zip(children, tabs) where reconciler.refresh(child, with: tab.content) { hasChanged = true }
      guard children != old else { return hasChanged }
      let selected = state.selected.flatMap(children.firstIndex) ?? firstTab(of: tabs, selection: value)
      app.at(element.place) { app.steps.setChildren(of: screen, to: children) }
      guard app.isLive, !children.isEmpty else { return false }
      app.changeNode(screen) { $0.selected = selected }
      app.changeScreen(screen) { ($0.selected, $0.followed) = (children[selected], value.key) }
      hasChanged = true
    }
    return hasChanged
  }

  private func refreshColumns(_ columns: [Content], _ reconciler: Reconciler) -> Bool {
    columns.enumerated().count { position, content in
      guard let column = part(UInt64(position), among: app.stage[screen].children) else { return false }
      var content = content
      content.context.owner = app.state.screenState(column)?.content.context.owner
      return reconciler.refresh(column, with: content)
    } > 0
  }

  private func firstTab(of tabs: [Container.Tab], selection: Value) -> Int {
    let named = tabs.indices.filter { app.logic.simplified(app.logic.equal(selection, tabs[$0].tag)).isAlways }
    return (named + tabs.indices).first { app.logic.allows(tabs[$0].content.condition) } ?? 0
  }

  /// A tab is no screen of the model until it has been shown, and it is known what it shows.
  private func newTab(_ tab: Container.Tab) -> ObjectID {
    let child = app.newScreen(showing: tab.content, for: .part(tab.id), named: "tab \"\(tab.title)\"")
    app.changeNode(child) { $0.place?.span.line = 0 }
    return child
  }

  private func part(_ id: UInt64, among screens: [ObjectID]) -> ObjectID? {
    screens.first { if case .part(id)? = app.state.screenState($0)?.opener { true } else { false } }
  }

  /// Containers that show beside the main one are screens inside it.
  private func embedOthers(_ state: ScreenState, _ reconciler: Reconciler) -> Bool {
    guard state.declared.containers.count > 1 || !app.stage[screen].embedded.isEmpty else { return false }
    let others = state.declared.containers.filter {
      $0.element.id != state.structure?.chosen && app.logic.simplified($0.element.condition).isAlways
    }
    var hasChanged = false
    for child in app.stage[screen].embedded {
      guard case .part(let id)? = app.state.screenState(child)?.opener else { continue }
      if !others.contains(where: { $0.element.id == id }) { app.steps.remove(child) }
    }
    for (element, container) in others {
      if let child = part(element.id, among: app.stage[screen].embedded) {
        hasChanged = reconciler.refresh(child, with: container.source) || hasChanged
        continue
      }
      let child = app.newScreen(showing: container.source, for: .part(element.id), named: container.name.text)
      app.load(child)
      app.at(element.place) { app.steps.embed(child, in: screen) }
      hasChanged = true
    }
    return hasChanged
  }
}
