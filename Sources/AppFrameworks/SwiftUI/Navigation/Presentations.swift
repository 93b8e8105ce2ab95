import AppAnalysis
import AppSource

/// Opens and closes the sheets, alerts and destinations of one screen as their state changes.
struct Presentations {
  let screen: ObjectID
  let reconciler: Reconciler

  private var app: Actions { reconciler.app }
  private var state: ScreenState? { app.state.screenState(screen) }

  /// Clears the state of what has been closed in another way. A new value that code has just written stays.
  func writeBack(forcing: Bool) {
    for (id, opened) in state?.opened.sorted(by: { $0.key < $1.key }) ?? [] where !app.state.isShowing(opened.screen) {
      app.changeScreen(screen) { $0.opened[id] = nil }
      let presenter = opened.presenter
      if let binding = presenter.binding, forcing || isSame(binding.get(app), presenter.value) {
        binding.set(presenter.cleared, app)
      } else {
        app.changeScreen(screen) { $0.seen[id] = 0 }
      }
      app.post(presenter.onDismiss, .soon)
    }
  }

  /// True if it has changed something.
  func close() -> Bool {
    guard let state else { return false }
    var hasChanged = false
    for (id, opened) in state.opened.sorted(by: { $0.key < $1.key }) where app.state.isShowing(opened.screen) {
      let entry = state.declared.presenters.first { $0.element.id == id }
      if let (element, presenter) = entry, stays(opened, element, presenter) {
        var content = app.state.screenState(opened.screen)?.content ?? presenter.content
        if !presenter.takesItem, presenter.content.arguments.isEmpty { content.view = presenter.content.view }
        app.changeScreen(screen) {
          $0.seen[id] = key(element, presenter)
          $0.opened[id]?.presenter = presenter
        }
        hasChanged = reconciler.refresh(opened.screen, with: content) || hasChanged
        continue
      }
      guard app.isLive else { return false }
      let place = reconciler.writer(of: opened.presenter.field)?.place ?? opened.presenter.content.place
      app.at(place) { Dismissal.remove(opened.screen, app) }
      app.changeScreen(screen) { ($0.opened[id], $0.seen[id]) = (nil, 0) }
      app.post(opened.presenter.onDismiss, .soon)
      hasChanged = true
    }
    return hasChanged
  }

  /// Opens one screen at most. True if it has.
  func open() -> Bool {
    guard let state else { return false }
    for (element, presenter) in state.declared.presenters where state.opened[element.id] == nil {
      let (id, key) = (element.id, key(element, presenter))
      let isNew = key != state.seen[id] ?? Presentations.inactive
      guard isNew || state.waiting.contains(id) && !isCovered else { continue }
      let isActive = element.condition.and(presenter.isActive)
      // State that is not known may open it at any time, which spares a run for each subset.
      let isUndecided =
        state.seen[id] == nil && reconciler.changes.allSatisfy { $0.name != presenter.field?.name }
        || state.undecided.contains(id) && !app.logic.simplified(presenter.isActive).isAlways
      // So may an alert that only some data brings up on the way to another screen.
      let isAside = presenter.style.isAlert && app.stepCount > 0 && !app.logic.isRuledOut(isActive)
      let isOnOffer = (isUndecided || isAside) && !app.logic.simplified(isActive).isAlways
      app.changeScreen(screen) {
        $0.seen[id] = key
        $0.waiting.remove(id)
        if isOnOffer { $0.undecided.insert(id) } else { $0.undecided.remove(id) }
      }
      guard !isOnOffer, !isAnsweredElsewhere(presenter),
        app.logic.decide(isActive, expecting: app.steps.layers.expectsPresentation(ofAlert: presenter.style.isAlert))
      else { continue }
      if show(element, presenter, isNew: isNew) { return true }
    }
    return false
  }

  /// False if it has to wait, or fails.
  @discardableResult
  func show(_ element: Element, _ presenter: Presenter, isNew: Bool) -> Bool {
    guard app.logic.commit() else { return false }
    if presenter.style != .push, isCovered || app.stage.layers.last.map({ $0.isAppearing && !$0.isDismissing }) == true
    {
      app.changeScreen(screen) { $0.waiting.insert(element.id) }
      if !isCovered { reconciler.post(.soon) } else if isNew { reportCover(element, presenter) }
      return false
    }
    var content = presenter.content
    let item = presenter.takesItem ? app.logic.resolve(app.logic.unwrapped(presenter.value)) : .null
    if presenter.takesItem { content.arguments = [item] }
    guard app.isLive else { return false }
    let guess = presenter.binding == nil ? Assumption(.unknownValue, at: element.place.span, "this state is set") : nil
    let target = app.guessing(guess) {
      app.reach(element.place)
      return app.at(element.place) { makeAndShow(content, element, presenter) }
    }
    guard let target else { return false }
    noteWaysOut(of: target, element, presenter)
    app.changeScreen(screen) {
      $0.opened[element.id] = ScreenState.Opened(screen: target, presenter: presenter, item: item)
    }
    return true
  }

  private static let inactive: UInt64 = Value.truth(false).key

  private var isCovered: Bool { app.stage.level(of: screen).map { $0 < app.stage.topLevel } ?? true }

  private func key(_ element: Element, _ presenter: Presenter) -> UInt64 {
    guard !presenter.isActive.isNever else { return Presentations.inactive }
    return Value.bool(element.condition.and(presenter.isActive)).key.mixed(with: presenter.value.key)
  }

  private func isSame(_ one: Value, _ other: Value) -> Bool {
    app.logic.simplified(one).key == app.logic.simplified(other).key
      || one.isBoolean && Value.bool(app.logic.truth(of: one)).key == Value.bool(app.logic.truth(of: other)).key
  }

  /// A new value for an item replaces the screen, unless it is the same item with other data.
  private func stays(_ opened: ScreenState.Opened, _ element: Element, _ presenter: Presenter) -> Bool {
    guard key(element, presenter) != state?.seen[element.id] else { return true }
    guard app.logic.allows(element.condition) else { return false }
    guard presenter.value.key != opened.presenter.value.key || presenter.isActive.isNever else { return true }
    guard app.logic.decide(presenter.isActive) else { return false }
    guard presenter.takesItem else { return true }
    return app.logic.resolve(app.logic.unwrapped(presenter.value)).shape(depth: 1) == opened.item.shape(depth: 1)
  }

  /// State that is not known, or that is computed from other state, may change in ways that no run shows.
  private func noteWaysOut(of target: ObjectID, _ element: Element, _ presenter: Presenter) {
    let model = presenter.field.map { app.state.heap[$0.object].type }.flatMap { $0.isAppsOwn ? $0 : nil }
    app.changeScreen(target) { $0.presentingModel = model }
    let isOpen = presenter.binding == nil || state?.undecided.contains(element.id) == true
    app.changeNode(target) { node in
      node.parts += model.map { [$0] } ?? []
      if presenter.field == nil { node.parts += presenter.content.context.environment.objects.map(\.type) }
      node.mayCloseItself = node.mayCloseItself || isOpen && node.role != .alert
    }
  }

  private func isAnsweredElsewhere(_ presenter: Presenter) -> Bool {
    guard let field = presenter.field else { return false }
    return app.stage.everything.contains { other in
      app.state.screenState(other)?.opened.values.contains { opened in
        opened.presenter.field.map { $0 == field } == true && app.state.isShowing(opened.screen)
          && opened.presenter.value.key == presenter.value.key
          && (presenter.style == .push) == (opened.presenter.style == .push)
      } == true
    }
  }

  private func makeAndShow(_ content: Content, _ element: Element, _ presenter: Presenter) -> ObjectID? {
    let name = "\(presenter.name) in \(content.context.owner?.qualifiedName ?? app.state.name(of: screen))"
    switch presenter.style {
    case .push:
      let place = reconciler.writer(of: presenter.field)?.place
      return Pushing(source: screen, ledger: reconciler.ledger, app: app)
        .push(content, for: .presenter, isDestination: presenter.name != "NavigationLink", writtenAt: place)
    case .layer(let style):
      let target = app.newScreen(showing: content, for: .presenter, named: name)
      app.load(target)
      let isShown = app.steps.layers.present(
        target, from: screen, style: style, hidesPresenter: style == "fullScreen", animated: true)
      return isShown ? target : nil
    case .alert(let isActionSheet):
      let kind = isActionSheet ? "action sheet" : "alert"
      let title = presenter.title.map { "\(kind) \"\($0)\"" } ?? kind
      let target = app.newScreen(showing: content, for: .presenter, named: title, isAlert: true)
      app.memory.overwrite("preferredStyle", of: target, .enumCase(isActionSheet ? "actionSheet" : "alert"))
      presenter.title.map { app.memory.overwrite("title", of: target, .string(Name($0))) }
      app.load(target)
      let isShown = app.steps.layers.present(
        target, from: screen, style: "overFullScreen", hidesPresenter: false, animated: true)
      return isShown ? target : nil
    }
  }

  /// Only a cover that was there before is at fault. The system's own screens may have closed themselves.
  private func reportCover(_ element: Element, _ presenter: Presenter) {
    guard let level = app.stage.level(of: screen), let write = reconciler.writer(of: presenter.field) else { return }
    let cover = app.stage.layers[level].root
    guard app.stage[cover].openedInMove != app.state.move, !app.stage[cover].isOpaque, app.stage[cover].role != .alert,
      app.stage.layers.allSatisfy({ app.stage[$0.root].openedInMove != app.state.move || $0.isDismissing })
    else { return }
    var incident = Incident(
      .presenterCovered, at: write.place, source: app.state.name(of: screen), target: presenter.roughName,
      detail: app.state.name(of: app.stage.top(in: cover)))
    incident.related = [("this \(presenter.name) waits for the state", element.place.span)]
    incident.related += app.stage[cover].openedAt.map { [("\(incident.detail) is presented here", $0.span)] } ?? []
    app.reach(element.place)
    let (screen, id) = (screen, element.id)
    // The rest of the action may yet uncover it.
    app.post(
      Job(.later, at: write.place) { app in
        let isWaiting = app.state.screenState(screen)?.waiting.contains(id) == true && app.state.isShowing(cover)
        if isWaiting { app.at(write.place) { app.steps.fail(.present, nil, from: screen, incident) } }
      })
  }
}

extension Value {
  fileprivate var isBoolean: Bool { if case .bool = self { true } else { false } }
}
