import AppAnalysis
import AppSource

/// Targets and actions, bar items, menus and gesture recognizers. A control holds its actions, but not its targets.
enum Controls {
  private static let barItems: [Name] = [
    "leftBarButtonItem", "rightBarButtonItem", "leftBarButtonItems", "rightBarButtonItems", "toolbarItems",
    "leadingItemGroups", "centerItemGroups", "trailingItemGroups", "pinnedTrailingGroup",
  ]
  private static let setters: [Name: Name] = [
    "setLeftBarButton": "leftBarButtonItem", "setRightBarButton": "rightBarButtonItem",
    "setLeftBarButtonItems": "leftBarButtonItems",
    "setRightBarButtonItems": "rightBarButtonItems", "setToolbarItems": "toolbarItems", "setItems": "items",
    "setHidesBackButton": "hidesBackButton", "setNavigationBarHidden": "isNavigationBarHidden",
  ]

  static func describe(in table: inout LibraryTable) {
    Touches.describe(in: &table)
    table.follow(
      barItems + setters.keys + [
        "addTarget", "addAction", "hidesBackButton", "interactivePopGestureRecognizer", "addGestureRecognizer",
      ])
    table.follow([
      "UIBarButtonItem", "UIAction", "UIContextualAction", "UITableViewRowAction", "UIKeyCommand",
      "UITapGestureRecognizer",
    ])
    table.call("init") { call, app in
      guard let control = call.receiver?.object, app.role(of: call.receiver) == .view else { return nil }
      configure(control, call, app)
      return .null
    }
    table.call("addTarget") { call, app in
      guard let selector = call["action"], let control = app.memory.materialize(call.receiver) else { return nil }
      connect(control, to: call.first ?? .null, selector, app)
      return .null
    }
    table.call("removeTarget") { call, app in
      guard let control = call.receiver?.object else { return nil }
      app.withdraw { $0.control == control && (call["action"]?.selectorName?.text ?? $0.name) == $0.name }
      return .null
    }
    table.call("setTitle") { call, app in
      guard let title = call.first, title.words != nil, let control = app.memory.materialize(call.receiver) else {
        return .null
      }
      app.memory.overwrite("title", of: control, title)
      return .null
    }
    table.write("action") { property, selector, app in
      guard selector.selectorName != nil, let control = app.memory.materialize(property.receiver) else { return false }
      connect(control, to: nil, selector, app)
      return true
    }
    table.call("sendAction") { call, app in
      guard let selector = call.first, selector.selectorName != nil else { return nil }
      let sender = call["from"]?.object.map(app.state.holders) ?? []
      let responders = (sender + app.stage.front.reversed() + Windows.delegates(app)).map(Value.object)
      let targets = call["to"].flatMap { $0.isNil ? nil : [$0] } ?? responders
      return .truth(targets.contains { Selectors.send(selector, to: $0, [call["from"] ?? .null], app) != nil })
    }
    table.call("creatingFixedGroup", "creatingMovableGroup", "creatingOptionalGroup") { call, _ in call.receiver }
    table.follow(["sendAction"])
    table.parameter(barItems + ["setLeftBarButton", "setRightBarButton", "backBarButtonItem"], is: "UIBarButtonItem")
    table.parameter(["primaryAction", "children", "backAction"], is: "UIAction")
    table.parameter(["menu"], is: "UIMenu")
    table.parameter(["action", "selector", "perform"], is: "Selector")
    describeBars(in: &table)
    // A library's control that takes a target and an action is a control too.
    table.anyCall { call, app in
      guard let selector = call.arguments.first(where: { $0.value.selectorName != nil })?.value,
        let target = call["target"] ?? call.arguments.first(where: { $0.value.object != nil })?.value
      else { return nil }
      let control = app.memory.allocate("UIControl")
      app.attach(control, to: app.memory.materialize(call.receiver?.type == nil ? call.receiver : nil))
      connect(control, to: target, selector, app)
      return call.name == "init" ? .null : .object(control)
    }
  }

  /// Without a target, the one in the control's `target`, or else the responder chain.
  static func connect(_ control: ObjectID, to target: Value?, _ selector: Value, _ app: Actions) {
    guard let name = selector.selectorName else { return }
    let method = target.flatMap { Selectors.method(selector, of: $0, app) }
    var trigger = Trigger(.tap, name.text, at: method?.function.place ?? app.place) { app in
      if let method, lacksBar(control, app) {
        return app.ruleOut(method.function, because: "its button is a bar item, and no bar shows it")
      }
      let receiver = app.memory.loadWeak(target ?? app.memory.read("target", of: control) ?? .null)
      guard Selectors.send(selector, to: receiver, [.object(control)], app) == nil, target?.object == nil else {
        return
      }
      let screens = (app.state.screen(holding: control) ?? app.stage.top).map(app.stage.ancestors) ?? []
      _ = (app.state.holders(of: control) + screens).first {
        Selectors.send(selector, to: .object($0), [.object(control)], app) != nil
      }
    }
    (trigger.control, trigger.title) = (control, title(of: control, app))
    app.offer(trigger)
  }

  /// An action without an identifier replaces no other.
  static func repeatAction(_ action: ObjectID, on control: ObjectID, _ app: Actions) {
    guard RepeatedHandlers.areLikely(app), app.state.heap[action].origin.move == app.state.move,
      app.state.heap[action]["identifier"] == nil, !app.isMentioned("removeAction"),
      let handler = app.state.heap[action]["$handler"], let closure = handler.closure
    else { return }
    app.withdraw { $0.control == action }
    let body = RepeatedHandlers.adding({ $0.apply(handler, [.object(action)]) }, to: control, app)
    var trigger = Trigger(.tap, title(of: control, app) ?? "action", at: closure.place, body)
    (trigger.control, trigger.title) = (control, title(of: control, app))
    app.offer(trigger, calling: handler)
  }

  /// Makes the views, items and actions in the value parts of the holder, which keeps them.
  static func hold(_ value: Value, in holder: ObjectID, as name: Name? = nil, _ app: Actions) {
    for item in app.items(of: value.alternatives.contains { $0.list != nil } ? value : .list(of: [value])) {
      app.logic.under(item.condition) {
        app.logic.each(item.value) { part in
          guard let id = app.memory.current(part).object, !app.stage.isScreen(id) else { return .null }
          app.attach(id, to: holder)
          if name == nil { app.memory.append(.object(id), to: "$parts", of: holder) }
          return .null
        }
      }
    }
    name.map { app.memory.write($0, of: holder, value, old: .null) }
  }

  /// True for an item of a screen that is presented by itself, or of a navigation controller in place of its screen.
  private static func lacksBar(_ control: ObjectID, _ app: Actions) -> Bool {
    guard !app.state.isGuessed, let item = app.state.heap[control].holder,
      app.state.heap[item].type.name == "UINavigationItem",
      let screen = app.state.heap[item].holder, app.stage.layers.contains(where: { $0.root == screen }),
      !app.stage[screen].mayCloseItself, Scenes.scene(of: screen, app) == nil
    else { return false }
    let own = app.state.heap[screen].type.lineage.filter(\.isAppsOwn)
    return !own.flatMap { $0.allMethods + $0.allProperties.flatMap(\.accessors) }.contains {
      $0.function.mentions.names.contains("UINavigationBar")
    }
      && !own.flatMap(\.allProperties).contains { $0.property.type?.path.last?.text.hasSuffix("Bar") == true }
  }

  private static func title(of control: ObjectID, _ app: Actions) -> String? {
    app.state.heap[control]["title"]?.words
  }

  private static func configure(_ control: ObjectID, _ call: LibraryCall, _ app: Actions) {
    let systemItem = (call["barButtonSystemItem"] ?? call["systemItem"])?.constantName.map {
      Value.string(Name($0.text.prefix(1).uppercased() + $0.text.dropFirst()))
    }
    (call["title"] ?? systemItem).map { app.memory.overwrite("title", of: control, $0) }
    if let selector = call["action"], selector.selectorName != nil {
      app.memory.write("target", of: control, call["target"] ?? .null, .weak)
      connect(control, to: call["target"].flatMap { $0.isNil ? nil : $0 }, selector, app)
    }
    let isAction = app.state.heap[control].type.inherits(from: "UIMenuElement")
    if isAction, let handler = call.closure("handler") ?? call["actionHandler"],
      let closure = handler.alternatives.lazy.compactMap(\.closure).first
    {
      app.memory.write("$handler", of: control, handler)
      call["identifier"].map { app.memory.overwrite("identifier", of: control, $0) }
      var trigger = Trigger(.tap, title(of: control, app) ?? "action", at: closure.place) {
        $0.apply(handler, [.object(control)])
      }
      (trigger.control, trigger.title) = (control, title(of: control, app))
      return app.offer(trigger, calling: handler)
    }
    for argument in call.arguments where argument.label != "target" { hold(argument.value, in: control, app) }
    app.escape(call.arguments.filter { $0.value.closure != nil }, to: .object(control))
  }

  private static func describeBars(in table: inout LibraryTable) {
    for (name, type): (Name, Name) in [
      ("navigationItem", "UINavigationItem"), ("navigationBar", "UINavigationBar"),
      ("interactivePopGestureRecognizer", "UIGestureRecognizer"),
    ] {
      table.read(name) { property, app in
        property.receiver.object.flatMap {
          app.stage.isScreen($0) ? .object(app.memory.part(name, of: $0, type: type)) : nil
        }
      }
    }
    for name in barItems {
      table.write(name) { property, value, app in
        guard let holder = app.memory.materialize(property.receiver) else { return false }
        let old = app.memory.read(name, of: holder) ?? .null
        for id in old.alternatives.flatMap({ $0.list?.items.map(\.value) ?? [$0] }).compactMap(\.object) {
          app.memory.write(Touches.isAttached, of: id, .truth(false))
        }
        hold(value, in: holder, as: name, app)
        return true
      }
    }
    table.write("hidesBackButton", "isNavigationBarHidden", "leftItemsSupplementBackButton") { property, value, app in
      app.memory.materialize(property.receiver).map {
        app.memory.write(property.name, of: $0, value, old: .truth(false))
      }
      return true
    }
    table.call(Array(setters.keys)) { call, app in
      guard let receiver = call.receiver, let value = call.first, let name = setters[call.name] else { return nil }
      app.write(name, of: receiver, value)
      return .null
    }
  }
}
