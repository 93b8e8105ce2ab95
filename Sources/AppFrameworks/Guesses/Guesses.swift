import AppAnalysis
import AppSource

/// All that is inferred from names, for libraries that have no model.
struct Guesses: FrameworkModel {
  let name: String = "other"

  private static let suffixes: [(suffix: String, superclass: Name)] = [
    ("NavigationController", "UINavigationController"), ("TabBarController", "UITabBarController"),
    ("ViewController", "UIViewController"), ("VC", "UIViewController"), ("PanelController", "UIViewController"),
    ("MenuController", "UIViewController"), ("SheetController", "UIViewController"),
    ("DrawerController", "UIViewController"), ("Button", "UIButton"), ("Cell", "UIView"),
    ("View", "UIView"), ("Control", "UIControl"), ("TextField", "UIControl"), ("Label", "UIView"),
    ("GestureRecognizer", "UIGestureRecognizer"), ("BarButtonItem", "UIBarButtonItem"),
  ]
  private static let singletons: Set<Name> = ["shared", "sharedInstance", "default", "standard", "current", "main"]
  /// They pass their receiver to the closure at once.
  private static let configurators: Set<Name> = ["then", "with", "apply", "also", "configure", "configured", "do"]
  private static let successes: Set<Name> = [
    "completion", "completionHandler", "completionBlock", "completed", "success", "onSuccess", "callback",
    "onCompletion",
  ]
  private static let failures: Set<Name> = ["failure", "onFailure", "onError", "failed", "error"]
  /// Alamofire's and Moya's, whose completions follow a request.
  private static let requests: Set<Name> = [
    "request", "response", "responseJSON", "responseData", "responseString", "responseDecodable",
  ]
  private static let errands: [String] = [
    "load", "fetch", "save", "send", "signin", "signup", "signout", "login", "logout", "upload", "download", "submit",
    "verify", "delete", "create",
  ]
  private static let blockingWords: [String] = ["hud", "loading", "progress", "activity"]
  private static let presentingVerbs: Set<String> = ["present", "show", "display"]
  private static let overlayVerbs: Set<String> = presentingVerbs.union(["start", "begin", "make", "set", "add"])
  /// The labels of an argument that a call is about, and does not show, as in `displayName(for:)`.
  private static let prepositions: Set<Name> = ["for", "of", "about", "from", "in", "on", "over"]

  func superclass(ofLibraryType name: Name) -> Name? {
    let text = name.text
    guard text != "UIMenuController" else { return nil }
    return Guesses.suffixes.first { text.hasSuffix($0.suffix) && text != $0.suffix }?.superclass
  }

  func describe(in table: inout LibraryTable) {
    table.anyRead { property, app in
      singleton(property.name, of: property.receiver) ?? owningScreen(property, app)
        ?? Devices.guess(property.name, app)
    }
    table.anyCall { call, app in
      noteOverlay(call, app)
      return call.receiver.flatMap { call.arguments.isEmpty ? singleton(call.name, of: $0) : nil } ?? configure(
        call, app) ?? runInScope(call, app) ?? showScreen(call, app) ?? complete(call, app) ?? resolve(call, app)
    }
  }

  private func singleton(_ name: Name, of receiver: Value) -> Value? {
    guard let type = receiver.type, type.isLibrary, Guesses.singletons.contains(name) else { return nil }
    return .unknown(
      Unknown(
        key: type.name.number.mixed(with: name.number), type: StaticType(type, mayBeNil: false), base: receiver,
        name: name))
  }

  /// A library tells the rows and sections that it drives which screen they are in.
  private func owningScreen(_ property: LibraryProperty, _ app: Actions) -> Value? {
    guard property.name == "viewController", let id = property.receiver.object, app.state.heap[id].isAdopted else {
      return nil
    }
    return (app.state.screen(holding: id) ?? app.job.screen).map(Value.object)
  }

  private func configure(_ call: LibraryCall, _ app: Actions) -> Value? {
    guard Guesses.configurators.contains(call.name), let receiver = call.receiver, app.role(of: receiver) != nil,
      call.arguments.count == 1, let body = call.first, body.closure != nil
    else { return nil }
    app.apply(body, [receiver])
    return receiver
  }

  /// `withDependencies { }` and its like run their closure at once.
  private func runInScope(_ call: LibraryCall, _ app: Actions) -> Value? {
    guard let body = call["operation"] ?? call.trailing, body.closure?.function.parameters.isEmpty == true,
      call.name.text.hasPrefix("with")
    else { return nil }
    app.escape(call.arguments.filter { $0.value.key != body.key }, named: call.name)
    return app.apply(body)
  }

  /// A library's own way to present, or to put one screen inside another.
  private func showScreen(_ call: LibraryCall, _ app: Actions) -> Value? {
    let screens = call.arguments.filter { argument in
      guard let id = argument.value.object, app.stage.isScreen(id), id != call.receiver?.object else { return false }
      return app.stage[id].openedAt == nil && app.stage[id].parent == nil && !app.callers.contains(id)
    }
    guard let screen = screens.first, let target = screen.value.object else { return addToParent(call, app) }
    let isDirectObject = screen.label.map(Guesses.prepositions.contains) != true
    if call.name.text.camelCaseWords.first.map(Guesses.presentingVerbs.contains) == true, isDirectObject,
      app.logic.commit()
    {
      app.changeNode(target) { $0.mayCloseItself = true }
      let message = "\(call.name), which has no model, presents \(app.state.name(of: target))"
      app.guessing(Assumption(.unreadCode, at: call.place.span, message)) {
        _ = app.steps.layers.present(target, from: nil, style: nil, hidesPresenter: false, animated: true)
      }
      app.post(call["completion"], .afterAnimation)
      return app.result(of: call)
    }
    guard let container = call.receiver?.object, app.stage.isScreen(container), app.stage[container].mayCloseItself
    else { return nil }
    for child in screens.compactMap(\.value.object) { app.steps.embed(child, in: container) }
    return app.result(of: call)
  }

  /// `panel.addPanel(toParent: self)`.
  private func addToParent(_ call: LibraryCall, _ app: Actions) -> Value? {
    guard let child = call.receiver?.object, app.stage.isScreen(child), app.stage[child].mayCloseItself,
      app.stage[child].openedAt == nil,
      let parent = call.arguments.first(where: { $0.label?.text.lowercased().contains("parent") == true })?.value
        .object,
      app.stage.isScreen(parent)
    else { return nil }
    app.steps.embed(child, in: parent)
    return .null
  }

  /// A completion handler runs once, after a while. Of a success and a failure only one does.
  private func complete(_ call: LibraryCall, _ app: Actions) -> Value? {
    let isRequest = Guesses.requests.contains(call.name)
    let closures = call.arguments.filter { $0.value.alternatives.contains { $0.closure != nil } }
    guard call.name != "init", app.role(of: call.receiver)?.isScreen != true,
      let success = closures.first(where: {
        $0.label.map(Guesses.successes.contains) ?? (isRequest || isErrand(call, app))
      })
    else { return nil }
    let failure = closures.first { $0.label.map(Guesses.failures.contains) == true }
    let succeeds = failure == nil ? .always : app.logic.test(app.result(of: call).key)
    let timing: Job.Timing = isRequest ? .afterWait : .later
    app.logic.under(succeeds) { app.post(success.value, timing, on: .unknown) }
    app.logic.under(!succeeds) { app.post(failure?.value, timing, on: .unknown) }
    app.escape(
      call.arguments.filter { $0.value.key != success.value.key && $0.value.key != failure?.value.key },
      to: call.receiver, named: call.name)
    return app.result(of: call)
  }

  /// `Auth.signIn(…) { }` in a tap ends once, though its closure has no label to say so.
  private func isErrand(_ call: LibraryCall, _ app: Actions) -> Bool {
    guard app.job.cause == .tap, call.closures.count == 1, call.trailing != nil, app.role(of: call.receiver) == nil
    else { return false }
    let name = call.name.text.lowercased()
    return Guesses.errands.contains(where: name.hasPrefix)
  }

  /// A container or a decoder gives a value of the type that it is passed.
  private func resolve(_ call: LibraryCall, _ app: Actions) -> Value? {
    guard let type = call.arguments.lazy.compactMap(\.value.type).first, type.isAppsOwn,
      !call.name.text.hasPrefix("register"),
      !call.arguments.contains(where: { $0.value.closure != nil })
    else { return nil }
    return app.coerce(app.result(of: call), to: StaticType(type))
  }

  /// Progress overlays take the touches while they show.
  private func noteOverlay(_ call: LibraryCall, _ app: Actions) {
    guard app.job.cause == .tap, let type = call.receiver.flatMap({ $0.type ?? app.type(of: $0) }) else { return }
    // `logActivity` and `trackProgress` show nothing.
    let showsOverlay = call.name.text.camelCaseWords.first.map(Guesses.overlayVerbs.contains) == true
    let words = ((type.isLibrary ? type.name.text : "") + (showsOverlay ? call.name.text : "")).lowercased()
    if !type.name.text.hasPrefix("UI") || app.role(of: type)?.isScreen == true,
      Guesses.blockingWords.contains(where: words.contains)
    {
      app.assume(
        Assumption(.unreadCode, .misses, at: call.place.span, "this call shows an overlay that blocks touches"))
      Touches.block(app)
    }
  }
}
