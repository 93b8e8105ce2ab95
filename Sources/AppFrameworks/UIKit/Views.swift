import AppAnalysis
import AppSource

/// Views, cells and animations, as far as they hold objects or run code.
struct Views {
  let storyboards: Storyboards

  /// Calls that keep their object or closure strongly for as long as their receiver lives.
  private static let holdingCalls: [Name] = [
    "addSubview", "addArrangedSubview", "insertSubview", "insertArrangedSubview", "addGestureRecognizer",
  ]
  private static let dataSources: [Name] = ["UITableViewDiffableDataSource", "UICollectionViewDiffableDataSource"]
  private static let makers: Set<Name> = [
    "dequeueReusableCell", "dequeueReusableHeaderFooterView", "dequeueReusableSupplementaryView", "loadNibNamed",
    "instantiate", "first",
  ]

  func describe(in table: inout LibraryTable) {
    table.read("view", "viewIfLoaded", "tableView", "collectionView") { property, app in
      guard let screen = property.receiver.object, app.steps.isPlaced(property.receiver) else { return nil }
      if property.name == "viewIfLoaded", !app.stage[screen].isLoaded { return .null }
      app.load(screen)
      let type = app.state.heap[screen].type
      let isList = type.inherits(from: "UITableViewController") || type.inherits(from: "UICollectionViewController")
      guard isList || property.name.text.hasPrefix("view") else { return nil }
      return .object(
        app.memory.part(
          "view", of: screen,
          type: type.inherits(from: "UITableViewController") ? "UITableView" : isList ? "UICollectionView" : "UIView"))
    }
    table.call("loadViewIfNeeded") { call, app in
      call.receiver?.object.map(app.load)
      return .null
    }
    table.read("contentView", "configuration", "userContentController") { property, app in
      guard let id = property.receiver.object,
        app.state.heap[id].origin.unknown == nil || app.role(of: property.receiver) == .view
      else { return nil }
      return .object(
        app.memory.part(property.name, of: id, type: property.name == "contentView" ? "UIView" : "NSObject"))
    }
    table.call(Views.holdingCalls) { call, app in
      guard let value = call.first, let parent = app.memory.materialize(call.receiver) else { return nil }
      add(value, to: parent, app)
      return .null
    }
    table.call("removeFromSuperview") { call, app in
      guard let view = call.receiver?.object, let parent = app.state.heap[view].holder else { return .null }
      app.memory.remove(from: "$parts", of: parent) { $0.value.object == view }
      if app.job.cause == .tap { app.memory.overwrite(Touches.isAway, of: view, .truth(true)) }
      return .null
    }
    table.anyWrite { property, value, app in
      let parts = value.alternatives.flatMap { $0.list?.items.map(\.value) ?? [$0] }.filter { $0.object != nil }
      guard let first = parts.first, app.role(of: first) == .view,
        !Delegates.isWeakProperty(property.name),
        let holder = app.memory.materialize(property.receiver),
        first.object.map({ app.state.holders(of: holder).contains($0) }) == false
      else { return false }
      Controls.hold(value, in: holder, as: property.name, app)
      return true
    }
    table.follow(["dequeueReusableCell", "UICollectionViewCompositionalLayout"] + Views.dataSources)
    table.refine(makeView)
    describeCells(in: &table)
    describeHolders(in: &table)
    describeAnimations(in: &table)
  }

  /// A view's own actions work wherever it ends up.
  func didCreate(_ view: ObjectID, _ app: Actions) {
    app.adopt(view)
    Wiring(storyboards: storyboards).loadOwnNib(of: view, app)
  }

  private func add(_ value: Value, to parent: ObjectID, _ app: Actions) {
    guard let view = value.object, let child = app.state.heap[view].holder, app.stage.isScreen(child),
      app.state.heap[child]["view"]?.object == view
    else {
      value.object.map { Touches.noteShown($0, app) }
      return Controls.hold(value, in: parent, app)
    }
    // A controller whose view is added without `addChild` shows all the same.
    guard app.stage[child].parent == nil, app.stage.level(of: child) == nil,
      let host = app.state.screen(holding: parent)
    else { return }
    app.steps.embed(child, in: host)
  }

  /// A cell that is dequeued, a view from a nib and an outlet are objects of their declared class.
  private func makeView(_ unknown: Unknown, _ type: TypeInfo, _ app: Actions) -> Value? {
    guard type.isLibrary || type.isAppsOwn && type.kind == .class, app.role(of: type) == .view else { return nil }
    if type.isAppsOwn, unknown.name == nil, app.job.cause == .callback, app.running.count == 1, app.functionName == "" {
      return makeCell(of: type, standingFor: unknown, app)
    }
    guard let name = unknown.name,
      let base = unknown.base
    else { return nil }
    let isOutlet = app.variable(name, of: base)?.property.attributes.contains { $0.name == "IBOutlet" } == true
    let isOwnView = name == "view" && base.object != nil
    guard
      isOutlet && (type.isAppsOwn || base.object != nil)
        || type.isAppsOwn && (isOwnView || Views.makers.contains(name) || name.text.hasPrefix("dequeue"))
    else { return nil }
    let view = app.memory.allocate(type)
    app.memory.identify(unknown, with: view)
    var holder = app.memory.materialize(name == "first" || name == "instantiate" ? nil : base)
    // The list that a data source is handed is its screen's, which so holds the cells.
    if name.text.hasPrefix("dequeue"), holder.flatMap(app.state.screen) == nil { holder = app.job.screen ?? holder }
    holder.map { Controls.hold(.object(view), in: $0, app) }
    Wiring(storyboards: storyboards).awaken(view, isFromCode: !isOutlet, app)
    return .object(view)
  }

  private func describeHolders(in table: inout LibraryTable) {
    table.call("init") { call, app in
      guard let source = call.receiver?.object, Views.dataSources.contains(where: app.state.heap[source].type.inherits),
        let provider = call.closure("cellProvider"), let list = call["tableView"] ?? call["collectionView"]
      else { return nil }
      app.memory.write("$cellProvider", of: source, provider)
      var trigger = Trigger(.callback, "cellProvider", at: call.place) { $0.apply(provider, [list]) }
      trigger.control = app.memory.materialize(list)
      app.offer(trigger)
      app.adopt(source)
      return .null
    }
    table.call("dequeueConfiguredReusableCell") { call, app in
      guard let registration = call["using"]?.object, let handler = app.memory.read("$handler", of: registration) else {
        return nil
      }
      let cell = app.coerce(app.result(of: call), to: StaticType(app.state.heap[registration]["$cell"]?.type))
      app.apply(handler, [cell, app.unknown(), call["item"] ?? app.unknown()])
      return cell
    }
    table.construct(["CellRegistration", "SupplementaryRegistration"]) { call, app in
      guard let handler = call.closure("handler") else { return nil }
      let registration = app.memory.allocate(call.name)
      app.memory.write("$handler", of: registration, handler)
      app.writtenGenerics.first?.map { app.memory.overwrite("$cell", of: registration, .type($0)) }
      return .object(registration)
    }
    table.construct(["UICollectionViewCompositionalLayout"]) { call, app in
      guard let provider = call.closure("sectionProvider") else { return nil }
      let layout = app.memory.allocate(call.name)
      app.memory.write("$sectionProvider", of: layout, provider)
      app.escape([Labeled("sectionProvider", provider)])
      return .object(layout)
    }
    table.call("list") { call, app in
      guard call.receiver?.type?.name == "UICollectionViewCompositionalLayout",
        let configuration = call["using"]?.object
      else { return nil }
      let layout = app.memory.allocate("UICollectionViewCompositionalLayout")
      app.memory.write("$configuration", of: layout, .object(configuration))
      return .object(layout)
    }
    table.write("collectionViewLayout") { property, layout, app in
      guard layout.object != nil, let list = app.memory.materialize(property.receiver) else { return false }
      app.memory.write(property.name, of: list, layout)
      return true
    }
    table.call("init", "setCollectionViewLayout") { call, app in
      guard let layout = call.name == "init" ? call["collectionViewLayout"] : call.first, layout.object != nil else {
        return nil
      }
      app.write("collectionViewLayout", of: call.receiver ?? .null, layout)
      return nil
    }
    table.construct(["WKWebViewConfiguration", "WKUserContentController"]) { call, app in
      .object(app.memory.allocate(call.name))
    }
    table.write("userContentController") { property, value, app in
      property.receiver.object.map { app.memory.write(property.name, of: $0, value) }
      return true
    }
    table.call("add", "addScriptMessageHandler") { call, app in
      guard let name = call["name"], let handler = call.first?.object,
        let controller = app.memory.materialize(call.receiver)
      else { return nil }
      let entry = app.memory.allocate("WKScriptMessageHandler")
      app.memory.write("$handler", of: entry, .object(handler))
      app.memory.overwrite("$name", of: entry, name)
      app.memory.append(.object(entry), to: "$scripts", of: controller)
      app.adopt(handler)
      return .null
    }
    table.call("removeScriptMessageHandler", "removeAllScriptMessageHandlers") { call, app in
      guard let controller = call.receiver?.object else { return nil }
      app.memory.remove(from: "$scripts", of: controller) { item in
        call["forName"].map {
          !app.logic.equal($0, item.value.object.flatMap { app.state.heap[$0]["$name"] } ?? $0).isNever
        } ?? true
      }
      return .null
    }
    table.follow(["userContentController", "WKUserContentController"])
  }

  private func describeAnimations(in table: inout LibraryTable) {
    table.call(
      "animate", "animateKeyframes", "transition", "performWithoutAnimation", "performBatchUpdates",
      "runningPropertyAnimator", "animateAlongsideTransition"
    ) { call, app in
      let closures = call.arguments.filter { $0.value.alternatives.contains { $0.closure != nil } }
      let hasAnimations = call.arguments.contains {
        $0.label == "animations" || $0.label == "alongsideTransition"
          || $0.label == nil && !$0.isTrailing && call.name == "performBatchUpdates"
      }
      let completion = call["completion"] ?? (hasAnimations ? call.trailing : nil)
      for body in closures where body.value.key != completion?.key { app.apply(body.value) }
      app.post(completion, .soon, arguments: [.truth(true)])
      return .null
    }
    table.call("setCompletionBlock", "addCompletion") { call, app in
      app.post(call.first, .soon)
      return .null
    }
  }

  /// The cell that a library hands to a closure.
  private func makeCell(of type: TypeInfo, standingFor unknown: Unknown?, _ app: Actions) -> Value? {
    guard let screen = app.job.screen,
      type.inherits(from: "UITableViewCell") || type.inherits(from: "UICollectionReusableView")
    else { return nil }
    let cell = app.memory.allocate(type)
    unknown.map { app.memory.identify($0, with: cell) }
    Controls.hold(.object(cell), in: screen, app)
    Wiring(storyboards: storyboards).awaken(cell, isFromCode: true, app)
    return .object(cell)
  }

  private func describeCells(in table: inout LibraryTable) {
    table.follow(["contentConfiguration"])
    table.write("contentConfiguration") { property, value, app in
      guard let cell = app.memory.materialize(property.receiver),
        let content = app.tell(value, "makeContentView", labels: [])
      else { return false }
      Controls.hold(content, in: cell, as: "$content", app)
      return true
    }
    // A library that is given a cell's class and a closure makes the cells, and lets the closure configure them.
    table.anyCall { call, app in
      let given = call.arguments.flatMap { [$0.value] + ($0.value.record?.fields.map(\.value) ?? []) }
      guard let type = given.lazy.compactMap(\.type).first, type.isAppsOwn, app.role(of: type) == .view,
        let closure = (call["configure"] ?? call.trailing)?.closure
      else { return nil }
      var trigger = Trigger(.callback, "configure", at: closure.place) { app in
        let position = closure.function.parameters.firstIndex { $0.name == "cell" } ?? 0
        let cell = makeCell(of: type, standingFor: nil, app) ?? app.unknown()
        app.apply(.closure(closure), (0..<position).map { app.unknown(salt: UInt64($0)) } + [cell])
      }
      trigger.held = [.closure(closure)]
      app.offer(trigger)
      app.escape(call.arguments.filter { $0.value.closure !== closure }, to: call.receiver, named: call.name)
      return app.result(of: call)
    }
  }
}
