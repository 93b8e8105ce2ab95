import AppAnalysis
import AppSource

/// Where a tree of views starts: the app's window, a hosting controller, or a picture that is rendered.
struct Hosting {
  let ledger: Ledger

  static let controller: Name = "UIHostingController"
  private static let rootView: Name = "$rootView"

  func describe(in table: inout LibraryTable) {
    table.follow([Hosting.controller, "UIHostingConfiguration", "ImageRenderer", "rootView"])
    table.call("init") { call, app in
      guard let view = call["rootView"], let screen = hostingController(call.receiver, app) else { return nil }
      host(view, in: screen, at: call.place, app)
      return .null
    }
    table.read("rootView") { property, app in
      hostingController(property.receiver, app).flatMap { app.memory.peek(Hosting.rootView, of: $0) }
    }
    table.write("rootView") { property, view, app in
      guard let screen = hostingController(property.receiver, app), !app.isProbe else { return false }
      guard var content = app.state.screenState(screen)?.content else {
        host(view, in: screen, at: property.place, app)
        return true
      }
      app.memory.write(Hosting.rootView, of: screen, view)
      content.view = .either(app.logic.path, view, content.view)
      if Reconciler(ledger: ledger, app: app).refresh(screen, with: content) { app.setNeedsUpdate() }
      return true
    }
    table.construct(["UIHostingConfiguration"]) { call, app in
      guard let builder = call.closure("content"), let screen = app.job.screen else { return nil }
      let isShown = app.stage[screen].embedded.contains { app.state.screenState($0)?.content.place == call.place }
      if !isShown, app.logic.commit() {
        let cell = app.newScreen(showing: content(builder, at: call.place), for: .host, named: "a cell")
        app.steps.embed(cell, in: screen)
      }
      return app.result(of: call)
    }
    table.construct(["ImageRenderer"]) { call, app in
      guard let view = call["content"], !app.observation.isDescribing, app.logic.commit() else { return nil }
      let picture = app.newScreen(showing: content(view, at: call.place), for: .host, named: "a picture")
      app.load(picture)
      Faults(ledger: ledger, app: app).report(in: picture)
      return app.result(of: call)
    }
  }

  func launch(_ launch: Launch, _ app: Actions) -> Bool {
    let types = app.index.declaredTypes.filter {
      $0.isAppsOwn && $0.kind == .struct && $0.inherits(from: "App")
        && $0.allProperties.contains { $0.property.name == "body" }
    }
    let marked = app.index.declaredTypes.filter { $0.declaration?.attributes.contains { $0.name == "main" } == true }
    guard let type = types.first(where: marked.contains) ?? types.first, let place = type.declaration?.place,
      marked.contains(type) || !marked.contains(where: { $0.inherits(from: "UIApplicationDelegate") }),
      !app.index.product.isExtension
    else { return false }
    app.at(place) {
      let view = app.make(type)
      var content = Content(view: view, context: ViewContext(Environment()), place: place)
      for delegate in installDelegates(of: type, launch, app) {
        content.context.environment.provide(delegate, at: place, app)
      }
      content.context.environment.isPresented = false
      app.steps.setRoot(app.newScreen(showing: content, for: .host, named: type.name.text))
    }
    return true
  }

  /// A view that nothing is known to show may be given anything, and inherit anything.
  func unopenedScreen(of type: TypeInfo, _ app: Actions) -> ObjectID? {
    guard let place = type.declaration?.place, ledger.renderedWithin[type] ?? type === type else { return nil }
    ledger.unopened = type
    var view = Value.record(Record(.partialStructure(app.unknown().key), type: type, fields: [], origin: place))
    let doubt = Assumption(.unknownCaller, at: place.span, "nothing is injected")
    if type.inherits(from: "ViewModifier") {
      let call = LibraryCall(.list(of: []), "modifier", [Labeled(nil, view)], at: place)
      view = ViewCall(kind: .modifier, call: call, isKnown: true).value(app)
    }
    let content = Content(view: view, context: ViewContext(Environment(doubt: doubt)), place: place)
    return app.newScreen(showing: content, for: .host, named: type.qualifiedName)
  }

  /// A hosting controller inside a representable has the environment of the views around it.
  func inheritEnvironment(_ screen: ObjectID, _ app: Actions) {
    guard case .host? = app.state.screenState(screen)?.opener else { return }
    let outer = app.stage.ancestors(of: screen).lazy.compactMap { app.state.heap[$0][Representable.host]?.object }.first
    guard let environment = outer.flatMap(app.state.viewNode)?.context.environment else { return }
    app.changeScreen(screen) { $0.content.context.environment = environment }
  }

  private func hostingController(_ value: Value?, _ app: Actions) -> ObjectID? {
    value?.object.flatMap { app.state.heap[$0].type.inherits(from: Hosting.controller) ? $0 : nil }
  }

  private func content(_ view: Value, at place: SourcePlace) -> Content {
    Content(view: view, context: ViewContext(Environment(origin: place)), place: place)
  }

  private func host(_ view: Value, in screen: ObjectID, at place: SourcePlace, _ app: Actions) {
    let state = ScreenState(
      content: content(view, at: place), opener: .host, since: app.state.move, fallbackName: Hosting.controller.text)
    app.setScreen(screen, to: state)
    app.memory.write(Hosting.rootView, of: screen, view)
    let base = sequence(first: view) { ViewCall.of($0).flatMap { $0.kind == .modifier ? $0.call.receiver : nil } }
    let type = base.lazy.compactMap { $0.record?.type }.first
    app.changeNode(screen) { ($0.type, $0.followsState) = (type, true) }
  }

  /// The app's delegate, and the scene's if that names one. SwiftUI puts both into the environment.
  private func installDelegates(of type: TypeInfo, _ launch: Launch, _ app: Actions) -> [Value] {
    let adapted = adaptedDelegate(of: type, app)
    let delegate = adapted.flatMap { launch.install($0, on: app.memory.singleton(Windows.application), app) }
    delegate.map { launch.finishLaunching($0, app) }
    let named = (adapted?.allMethods ?? []).flatMap(\.function.mentions.free)
    let scene = app.index.declaredTypes.first {
      $0.kind == .class && $0.inherits(from: "UISceneDelegate")
        && (named.contains($0.name) || $0.name == app.index.product.launch.sceneDelegate)
    }
    return [delegate, scene.flatMap { launch.install($0, on: Windows.scene(app), app) }].compactMap(\.self)
  }

  private func adaptedDelegate(of type: TypeInfo, _ app: Actions) -> TypeInfo? {
    for variable in type.allProperties {
      guard let attribute = variable.property.attributes.first(where: { $0.name == "UIApplicationDelegateAdaptor" })
      else { continue }
      let named = attribute.arguments.first.flatMap { app.evaluate($0.value, in: variable.scope).type }
      return named ?? app.type(variable.property.type, in: variable.scope).info
    }
    return nil
  }
}
