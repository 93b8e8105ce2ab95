import AppAnalysis
import AppSource

/// What a controller knows of those around it.
enum Hierarchy {
  private static let containers: [Name: (role: Role, type: Name)] = [
    "navigationController": (.stack, "UINavigationController"), "tabBarController": (.tabs, "UITabBarController"),
    "splitViewController": (.split, "UISplitViewController"),
  ]

  static func describe(in table: inout LibraryTable) {
    for (name, container) in containers {
      table.read(name) { property, app in around(property, container.role, app.index.libraryType(container.type), app) }
    }
    read("parent", in: &table) { screen, app in .optional(app.stage[screen].parent ?? app.stage[screen].formerStack) }
    read("presentedViewController", in: &table) { screen, app in
      // One that is sliding away is still there.
      guard let level = app.stage.level(of: screen), level < app.stage.layers.count else { return .null }
      let layer = app.stage.layers[level]
      return .optional(!layer.isDismissing || layer.isAnimated && app.job.lifecycle == nil ? layer.root : nil)
    }
    read("presentingViewController", in: &table) { screen, app in
      let level = app.stage.level(of: app.stage[screen].formerStack ?? screen)
      if level == nil, app.hasJustLeft(screen) {
        return .missing(Missing(app.index.libraryType("UIViewController"), of: screen))
      }
      return .optional(level.flatMap { $0 > 0 ? app.stage.roots[$0 - 1] : nil })
    }
    for name: Name in ["viewControllers", "children", "childViewControllers"] {
      read(name, in: &table) { screen, app in
        if app.stage[screen].role == .tabs { app.load(screen) }
        let node = app.stage[screen]
        let shown = node.isCollapsed || node.role == .pages ? app.stage.shownChildren(of: screen) : node.children
        return .list(of: (shown + (name == "viewControllers" ? [] : node.embedded)).map(Value.object))
      }
    }
    read("topViewController", in: &table) { screen, app in .optional(app.stage[screen].children.last) }
    read("visibleViewController", in: &table) { screen, app in
      guard let level = app.stage.level(of: screen), level < app.stage.topLevel else {
        return .optional(app.stage[screen].children.last)
      }
      let root = app.stage.layers[level].root
      return .object(app.stage[root].role == .stack ? app.stage[root].children.last ?? root : root)
    }
    read("selectedViewController", in: &table) { screen, app in
      app.load(screen)
      return .optional(app.stage.shownChildren(of: screen).first)
    }
    read("selectedIndex", in: &table) { screen, app in
      app.stage[screen].role == .tabs ? .integer(app.stage[screen].selected) : nil
    }
    read("isCollapsed", in: &table) { _, app in .bool(Devices.isCompact(app)) }
    read("isViewLoaded", in: &table) { screen, app in .truth(app.stage[screen].isLoaded) }
    read("isBeingDismissed", in: &table) { screen, app in
      .truth(app.stage.layers.contains { $0.root == screen && $0.isDismissing })
    }
    read("isBeingPresented", in: &table) { screen, app in
      .truth(app.stage.layers.contains { $0.root == screen && $0.isAppearing })
    }
    for name: Name in ["isMovingFromParent", "isMovingFromParentViewController"] {
      read(name, in: &table) { screen, app in
        .truth(
          app.stage[screen].openedAt != nil && app.stage[screen].parent == nil && !app.stage.roots.contains(screen))
      }
    }
    read("isMovingToParent", in: &table) { screen, app in
      .truth(app.stage[screen].parent != nil && app.stage[screen].openedInMove == app.state.move)
    }
    table.read("next", "nextResponder", "superview") { property, app in
      guard let id = property.receiver.object, app.role(of: property.receiver) != nil else { return nil }
      if app.stage.isScreen(id) { return .optional(app.stage[id].parent) }
      guard app.state.screen(holding: id) != nil else {
        return property.name == "superview" ? nil : app.job.screen.map(Value.object)
      }
      return app.state.heap[id].holder.flatMap {
        property.name == "superview" && app.stage.isScreen($0) ? nil : .object($0)
      }
    }
    // A walk to the topmost screen looks for children's views among these.
    table.read("subviews") { property, app in
      guard let id = property.receiver.object, let screen = app.state.heap[id].holder,
        app.steps.isPlaced(.object(screen))
      else { return nil }
      let views = app.stage[screen].embedded.compactMap { app.memory.peek("view", of: $0) }
      return .list(ListValue((app.memory.peek("$parts", of: id)?.list?.items ?? []) + views.map { ListValue.Item($0) }))
    }
    describeTransitions(in: &table)
  }

  private static func describeTransitions(in table: inout LibraryTable) {
    read("transitionCoordinator", in: &table) { screen, app in
      let stack = app.stage[screen].role == .stack ? screen : app.stage.nearest(.stack, around: screen) ?? screen
      guard app.job.lifecycle != nil || app.stepCount > 0 else { return .null }
      return .object(app.memory.part("$transition", of: stack, type: "UIViewControllerTransitionCoordinator"))
    }
    table.call("viewController") { call, app in
      guard let key = call["forKey"]?.constantName,
        let stack = call.receiver?.object.flatMap({ app.state.heap[$0].holder }),
        app.stage.isScreen(stack)
      else { return nil }
      return .optional(key == "from" ? app.stage[stack].formerTop : app.stage[stack].children.last)
    }
  }

  /// Only for a screen whose place is known.
  private static func read(_ name: Name, in table: inout LibraryTable, _ body: @escaping (ObjectID, Actions) -> Value?)
  {
    table.read(name) { property, app in
      guard let id = property.receiver.object else { return nil }
      if app.state.heap[id].type.name == Presenting.controllerType, let presented = app.state.heap[id].holder {
        return name == "presentedViewController" ? .object(presented) : body(presented, app)
      }
      return app.steps.isPlaced(property.receiver) && (!app.stage[id].isOpaque || name.text.hasPrefix("present"))
        ? body(id, app) : nil
    }
  }

  private static func around(_ property: LibraryProperty, _ role: Role, _ type: TypeInfo, _ app: Actions) -> Value? {
    if property.receiver.isNil { return .null }
    let unknown = Unknown(
      key: property.receiver.key.mixed(with: type.name.number), type: StaticType(type), base: property.receiver,
      name: property.name)
    guard let screen = property.receiver.object, app.steps.isPlaced(property.receiver) else {
      return property.receiver.object.flatMap { app.memory.read(property.name, of: $0) } ?? .unknown(unknown)
    }
    var ancestors = app.stage.ancestors(of: screen)
    ancestors += ancestors.last.flatMap { app.stage[$0].formerStack }.map(app.stage.ancestors) ?? []
    if let found = ancestors.dropFirst().first(where: { app.stage[$0].role == role }) { return .object(found) }
    // A library's container may put its children in anything.
    let isWrapped = ancestors.dropFirst().contains {
      app.stage[$0].mayCloseItself && app.stage[$0].role == .screen
        && !UIKitTypes.blank.contains(UIKitTypes.libraryBase(of: app.state.heap[$0].type))
    }
    let isLost = app.stage[screen].openedAt == nil && app.state.heap[screen].origin.move != app.state.move
    return isWrapped || isLost ? .unknown(unknown) : .missing(Missing(type, of: screen))
  }
}
