import AppAnalysis
import AppSource

/// The application, its scene and its windows. The stage is the main window.
enum Windows {
  static let application: Name = "UIApplication"
  private static let root: Name = "rootViewController"

  static func describe(in table: inout LibraryTable) {
    table.site([root], closes: true) { $0.assignedOwner != nil }
    table.read("shared") { property, app in
      property.receiver.type?.name == application ? .object(app.memory.singleton(application)) : nil
    }
    table.read("connectedScenes") { _, app in .list(of: [.object(scene(app))]) }
    table.read("windowScene") { _, app in .object(scene(app)) }
    table.read("activationState") { property, app in
      property.receiver.object == scene(app) && app.job.cause != .event ? .enumCase("foregroundActive") : nil
    }
    table.read("keyWindow") { _, app in .object(main(app)) }
    table.read("windows") { _, app in .list(of: [.object(main(app))]) }
    table.read("isKeyWindow") { property, app in property.receiver.object.map { .truth($0 == main(app)) } }
    table.read("window") { property, app in
      guard let screen = property.receiver.object.flatMap({ app.state.screen(holding: $0) }),
        app.steps.isPlaced(.object(screen))
      else {
        return .object(main(app))
      }
      let isShowing =
        app.stage.appeared.contains(screen) && app.job.lifecycle != .willAppear || app.stage[screen].formerStack != nil
      return isShowing ? .object(main(app)) : .null
    }
    table.read(root) { property, app in
      guard let window = property.receiver.object, !isMain(window, app) else { return .optional(app.steps.takeRoot()) }
      return app.memory.read(root, of: window) ?? .null
    }
    table.write(root) { property, value, app in
      // Advertising banners and the like have a property of this name too.
      let lineage = app.type(of: property.receiver)?.lineage
      guard lineage?.contains(where: { $0.name.text.hasSuffix("Window") }) != false else { return false }
      setRoot(of: property.receiver, to: value, app)
      return true
    }
    table.call("makeKeyAndVisible") { call, app in
      guard let window = call.receiver?.object else { return .null }
      if !isMain(window, app), isMadeInPlaceOfMain(window, app) {
        app.memory.overwrite("$main", of: app.memory.shared(application), .object(window))
        app.memory.read(root, of: window).map { setRoot(of: .object(window), to: $0, app) }
      } else if !isMain(window, app) {
        cover(with: window, app)
      } else if let root = app.stage.root, app.stage[root].role == .screen, app.logic.path.isAlways {
        app.load(root)
      }
      return .null
    }
    table.follow(["makeKeyAndVisible"])
    table.construct(["UISceneConfiguration"]) { call, app in
      let configuration = app.memory.allocate("UISceneConfiguration")
      app.memory.overwrite("name", of: configuration, call["name"] ?? .null)
      return .object(configuration)
    }
    table.refine { _, type, app in
      if type.name == "UIWindowScene" { return .object(scene(app)) }
      let isDelegate = type.inherits(from: "UIApplicationDelegate") || type.inherits(from: "UISceneDelegate")
      return isDelegate ? delegates(app).first { app.state.heap[$0].type.inherits(from: type) }.map(Value.object) : nil
    }
  }

  static func scene(_ app: Actions) -> ObjectID { app.memory.singleton("UIWindowScene") }

  static func main(_ app: Actions) -> ObjectID {
    app.memory.peek("$main", of: app.memory.shared(application))?.object ?? app.memory.singleton("UIWindow")
  }

  static func delegates(_ app: Actions) -> [ObjectID] {
    [app.memory.singleton(application), scene(app)].compactMap { app.state.heap[$0]["delegate"]?.object }
  }

  /// The first window to get a root is the main one, until a delegate takes another for its `window`.
  private static func isMain(_ window: ObjectID, _ app: Actions) -> Bool {
    let object = app.state.heap[window]
    return window == main(app) || object.origin.unknown != nil
      || delegates(app).contains { app.state.heap[$0]["window"]?.alternatives.contains { $0.object == window } == true }
  }

  /// A delegate may set up a window of its own first, and only then put it in place of the storyboard's.
  private static func isMadeInPlaceOfMain(_ window: ObjectID, _ app: Actions) -> Bool {
    app.job.cause == .launch && app.state.heap[window].origin.move == app.state.move
      && app.receiver?.object.map(delegates(app).contains) == true
      && app.running.last?.function.mentions.assigned.contains("window") == true
  }

  private static func setRoot(of receiver: Value, to value: Value, _ app: Actions) {
    if let window = receiver.object, !isMain(window, app), app.stage.root != nil,
      app.job.cause != .launch || app.memory.peek("$main", of: app.memory.shared(application)) != nil
    {
      for screen in value.alternatives.compactMap(\.object) {
        app.memory.overwrite("$hasEscaped", of: screen, .truth(true))
      }
      return app.memory.write(root, of: window, value)
    }
    guard app.role(of: receiver)?.isScreen != true, app.logic.commit(), let screen = app.steps.screen(from: value)
    else { return }
    receiver.object.map { app.memory.overwrite("$main", of: app.memory.shared(application), .object($0)) }
    app.steps.setRoot(screen)
  }

  /// Another window lies over the main one like a library's screen: it may go at any time, and blocks nothing.
  private static func cover(with window: ObjectID, _ app: Actions) {
    guard let screen = app.memory.read(root, of: window)?.object, app.stage.isScreen(screen),
      app.state.heap[screen].type.name != "UIViewController",
      app.stage.level(of: screen) == nil, app.logic.commit()
    else { return }
    let frame = app.memory.allocate("UIViewController")
    app.changeNode(frame) { ($0.isOpaque, $0.mayCloseItself, $0.name) = (true, true, "another window") }
    app.steps.embed(screen, in: frame)
    app.steps.layers.cover(with: frame)
  }
}
