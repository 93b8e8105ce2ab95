import AppAnalysis
import AppSource

/// `present`, `dismiss` and `show`.
enum Presenting {
  static let controllerType: Name = "UIPopoverPresentationController"
  static let controller: Name = "$presentation"
  static let style: Name = "modalPresentationStyle"

  private static let hidingStyles: Set<Name> = ["fullScreen", "currentContext"]

  static func describe(in table: inout LibraryTable) {
    table.site(["present"]) { $0.labels?.starts(with: [nil, "animated"]) == true }
    table.site(["dismiss"], closes: true) { $0.labels?.first == "animated" }
    table.site(["show", "showDetailViewController"]) { $0.labels == [nil, "sender"] }
    table.call("present", "presentViewController") { call, app in
      guard let value = call.first, call["animated"] != nil else { return nil }
      if case .missing(let missing)? = call.receiver {
        failToPresent(value, from: missing, app)
        return .null
      }
      guard !isAbsent(call.receiver, app) else { return nil }
      let isExpected = app.steps.layers.expectsPresentation(ofAlert: app.role(of: value) == .alert)
      guard app.logic.commit(expecting: isExpected), let target = app.steps.screen(from: value) else { return .null }
      if present(target, from: call.receiver, animated: isAnimated(call, app), app) {
        app.post(call.closure("completion"), .afterAnimation)
      }
      return .null
    }
    table.call("dismiss", "dismissViewController") { call, app in
      guard call.arguments.first?.label == "animated", let receiver = call.receiver else { return nil }
      if case .missing(let missing) = receiver {
        app.steps.stacks.failWithoutStack(.dismiss, nil, from: missing.screen)
        return .null
      }
      dismiss(from: receiver, animated: isAnimated(call, app), app)
      app.post(call.closure("completion"), .afterAnimation)
      return .null
    }
    table.call("show", "showDetailViewController") { call, app in
      guard call["sender"] != nil, let value = call.first, let receiver = call.receiver else { return nil }
      guard app.logic.commit(), let target = app.steps.screen(from: value) else { return .null }
      show(target, from: receiver, asDetail: call.name != "show", app)
      return .null
    }
    table.read("presentationController", "popoverPresentationController", "sheetPresentationController") {
      property, app in
      guard let screen = app.memory.materialize(property.receiver) else { return nil }
      if property.name == "popoverPresentationController", isNoPopoverYet(screen, app) { return .null }
      return .object(app.memory.part(controller, of: screen, type: controllerType))
    }
    table.write(
      style, "isModalInPresentation", "hidesBottomBarWhenPushed", "transitioningDelegate", "sourceView", "sourceItem",
      "barButtonItem"
    ) { property, value, app in
      guard let id = app.memory.materialize(property.receiver) else { return false }
      app.memory.write(
        property.name, of: id, value, .weak, old: property.name == style ? .enumCase("automatic") : .null)
      return true
    }
    table.follow(["popoverPresentationController", "presentationController", "isModalInPresentation", style])
  }

  static func isAnimated(_ call: LibraryCall, _ app: Actions) -> Bool { !app.logic.truth(of: call["animated"]).isNever }

  @discardableResult
  static func present(
    _ target: ObjectID, from receiver: Value?, animated: Bool, style given: Name? = nil, _ app: Actions
  ) -> Bool {
    let source = receiver.flatMap { app.steps.isPlaced($0) ? $0.object : nil }
    // A tab bar controller loads as soon as it is made, so its tabs are in the window with it.
    for screen in app.stage.everything where app.stage[screen].role == .tabs { app.load(screen) }
    let written = app.memory.read(style, of: target).map(app.logic.resolve)
    var style = written.map(\.constantName) ?? given ?? "automatic"
    if style == "automatic" { style = given ?? style }
    // A transition of the app's own, or a style that is not known, may come with a gesture that closes it.
    if style == nil || app.memory.read("transitioningDelegate", of: target)?.isNil == false {
      app.changeNode(target) { $0.mayCloseItself = true }
    }
    let isAlert = app.stage[target].role == .alert
    let isShown = app.steps.layers.present(
      target, from: source, style: isAlert ? "overFullScreen" : style,
      hidesPresenter: !isAlert && style.map(hidingStyles.contains) == true, animated: animated)
    if isShown { Popovers.checkAnchor(of: target, style: style, app) }
    // Only now is it known that this object of a library's is a screen.
    if isShown, app.role(of: .object(target)) == nil, let delegate = app.memory.read("delegate", of: target)?.object {
      Delegates.offerCallbacks(of: delegate, on: target, app)
    }
    return isShown
  }

  static func show(_ target: ObjectID, from receiver: Value, asDetail: Bool, _ app: Actions) {
    if case .missing(let missing) = receiver {
      if missing.type.name == "UINavigationController" {
        app.steps.stacks.failWithoutStack(.push, target, from: missing.screen)
      }
      return
    }
    guard let source = app.steps.isPlaced(receiver) ? receiver.object : Containers.locate(receiver, app) else { return }
    let around = app.stage.ancestors(of: source)
    if asDetail, let split = around.first(where: { app.stage[$0].role == .split }) {
      return Splits.offerDetail(target, to: split, app)
    }
    let isPushable = app.stage[target].role != .stack && app.stage[target].role != .alert && !asDetail
    if isPushable, let stack = around.first(where: { app.stage[$0].role == .stack }) {
      app.send(
        "pushViewController", to: .object(stack), [Labeled(nil, .object(target)), Labeled("animated", .truth(true))])
    } else {
      present(target, from: .object(source), animated: true, app)
    }
  }

  private static func failToPresent(_ value: Value, from missing: Missing, _ app: Actions) {
    let hasLeft = app.stage.level(of: missing.screen) == nil
    guard !hasLeft || app.hasJustLeft(missing.screen), app.logic.commit(), let target = app.steps.screen(from: value)
    else { return }
    let detail =
      hasLeft
      ? "has just been closed, and has nothing around it to present from"
      : "is in no \(missing.type.name) to present from"
    let incident = Incident(
      .presentOutsideWindow, at: app.place, source: app.state.name(of: missing.screen),
      target: app.state.name(of: target), detail: detail)
    app.steps.fail(.present, target, from: missing.screen, incident)
  }

  /// The app's own screen has no popover controller until its style says so.
  private static func isNoPopoverYet(_ screen: ObjectID, _ app: Actions) -> Bool {
    let object = app.state.heap[screen]
    return object.origin.unknown == nil && object.origin.move == app.state.move && object[style] == nil
      && object[controller] == nil && app.stage[screen].openedAt == nil
      && object.type.isAppsOwn && app.stage[screen].role == .screen
      && UIKitTypes.blank.contains(UIKitTypes.libraryBase(of: object.type))
      && Scenes.scene(of: screen, app) == nil && app.variable(style, of: .object(screen)) == nil
      && app.job.lifecycle == nil
  }

  /// True for a container that the screen does not have, and for something that is known to be no screen.
  private static func isAbsent(_ receiver: Value?, _ app: Actions) -> Bool {
    receiver?.isNil != false || receiver?.type != nil
  }

  private static func dismiss(from receiver: Value, animated: Bool, _ app: Actions) {
    if let source = receiver.object, app.steps.isPlaced(receiver) {
      return app.steps.layers.dismiss(from: app.stage[source].formerStack ?? source, animated: animated)
    }
    // Overlays and pickers that are views have a `dismiss(animated:)` too.
    let type = receiver.type ?? app.type(of: receiver)
    if let type, type.kind != .protocol, app.role(of: type)?.isScreen != true { return }
    guard app.logic.commit() else { return }
    guard app.stage.topLevel > 0 else { return app.doubt(because: "which screen it is called on is not known") }
    app.assume(Assumption(.unknownValue, at: app.place.span, "this dismisses the screen on top"))
    app.steps.layers.close(from: app.stage.topLevel - 1, source: app.stage.top, animated: animated)
  }
}

extension Expression {
  /// The labels of a call's arguments.
  var labels: [Name?]? { if case .call(let call) = self { call.arguments.map(\.label) } else { nil } }

  /// The name before the dot of an assignment's target, or an empty one if there is no dot.
  var assignedOwner: Name? {
    guard case .assignment(let assignment) = self else { return nil }
    if case .member(let base, _) = assignment.target { return base.lastName ?? "" }
    return ""
  }
}
