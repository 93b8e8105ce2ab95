import AppAnalysis
import AppSource

/// Renders a modifier, and the view that it is applied to.
struct Modifiers {
  let walk: ViewWalk
  let view: ViewCall
  let position: ViewWalk.Position

  private enum Kind {
    case environment, custom, disabled, hitTesting, tabStyle, destination, lock, back, toolbar, receive, change
    case reaction, ignored
  }

  private static let kinds: [Name: Kind] = [
    "environment": .environment, "environmentObject": .environment, "modifier": .custom, "disabled": .disabled,
    "allowsHitTesting": .hitTesting, "tabViewStyle": .tabStyle, "navigationDestination": .destination,
    "interactiveDismissDisabled": .lock, "navigationBarBackButtonHidden": .back, "navigationBarHidden": .back,
    "toolbar": .toolbar, "navigationBarItems": .toolbar, "onReceive": .receive, "onChange": .change,
    "onAppear": .reaction, "task": .reaction, "onDisappear": .reaction, "tag": .ignored, "tabItem": .ignored,
    "commands": .ignored,
  ]

  private var app: Actions { walk.app }
  private var call: LibraryCall { view.call }
  private var action: Value? { call["perform"] ?? call[Vocabulary.action] ?? call.closures.first }

  func render() {
    guard let content = call.receiver else { return }
    var inner = position
    switch Modifiers.kinds[call.name] {
    case .environment: inject(into: &inner.context.environment)
    case .custom:
      if let modifier = call.first, modifier.record?.type != nil {
        return walk.child(modifier, call.place, around: content, at: position)
      }
      if call.first?.unknown?.type.info?.isLibrary != true {
        inner.context.environment.distrust(at: call.place, "this modifier injects nothing")
      }
    case .disabled: inner.isEnabled = inner.isEnabled.and(!app.logic.truth(of: call.first))
    case .hitTesting: inner.isEnabled = inner.isEnabled.and(app.logic.truth(of: call.first))
    case .tabStyle: inner.context.isPaged = isPageStyle
    case nil where !view.isKnown: inner = walk.distrusting(call, at: inner)
    default: break
    }
    walk.walk(content, at: inner)
    declare()
  }

  /// Declares a screen that shows while the state is true, is not nil, or equals the tag.
  func present(_ content: Content, as style: Presenter.Style, while state: Value, equals tag: Value? = nil) {
    let binding = Binding(state)
    if binding == nil, library != nil { return leaveUnread() }
    let takesItem = call["item"] != nil
    let value = binding?.get(app) ?? app.at(call.place) { app.unknown(mayBeNil: true) }
    var isActive =
      tag.map { app.logic.equal(value, $0) } ?? (takesItem ? app.logic.isPresent(value) : app.logic.truth(of: value))
    if let data = call["presenting"] { isActive = isActive.and(app.logic.isPresent(data).or(Formula(data.isNil))) }
    var presenter = Presenter(
      name: call.name, style: style, binding: binding, field: binding?.field(app), isActive: isActive, value: value,
      cleared: takesItem || tag != nil ? .null : .truth(false), takesItem: takesItem, content: content)
    (presenter.onDismiss, presenter.title) = (onDismiss, call.title)
    walk.renderer.ledger.note(presenter, at: call.place, app)
    if tag == nil, let (object, name) = presenter.field, case let type = app.state.declarer(of: object), type.isAppsOwn
    {
      walk.renderer.ledger.presentedProperties.insert(Survey.property(name, of: type))
    }
    walk.add(.presenter(presenter), call.place, at: position)
  }

  func leaveUnread() {
    let reason = library.map { "it navigates by \($0), which has no model" } ?? "it is not known what state it follows"
    app.at(call.place) { app.giveUp(because: reason) }
    walk.add(.trait(.hasUnreadViews), call.place, at: position)
  }

  private var library: String? { walk.renderer.ledger.survey.sites[call.place.span] ?? nil }
  private var state: Value? { call[Vocabulary.isPresented] ?? call["item"] }

  /// With two trailing closures the first is `onDismiss`.
  private var onDismiss: Value? {
    call["onDismiss"]
      ?? (call["content"] == nil ? nil : call.arguments.first { $0.isTrailing && $0.label == nil }?.value)
  }

  private var isPageStyle: Bool {
    guard let style = call.first else { return false }
    return style.constantName == "page" || style.record?.kind == .implicitCall("page")
      || style.unknown?.type.info?.name == "PageTabViewStyle"
  }

  private func inject(into environment: inout Environment) {
    guard let first = call.first else { return }
    guard let path = first.record, path.kind == .keyPath else { return environment.provide(first, at: call.place, app) }
    if path.fields.isEmpty { environment.distrust(at: call.place, "this environment lacks it too") }
    if let name = path.fields.first?.label, let value = call.arguments.last?.value { environment.set(name, to: value) }
  }

  private func declare() {
    if let style = Vocabulary.presenters[call.name] {
      return present(call["content"] ?? call.trailing, as: .layer(style))
    }
    if Vocabulary.alerts.contains(call.name) {
      return present(
        call["actions"] ?? call["content"] ?? call.trailing ?? .null, as: .alert(isActionSheet: call.name != "alert"))
    }
    switch Modifiers.kinds[call.name] {
    case .destination: destination()
    case .lock: forbid(.locksSwipe)
    case .back: forbid(.hidesBack)
    case .toolbar:
      if call.first?.constantName == "hidden", call["for"]?.constantName == "navigationBar" {
        walk.add(.trait(.hidesBack), call.place, at: position)
      }
      walk.arguments(of: view, at: position.beside.with { $0.context.isInBar = true }, areBuilders: true)
    case .receive: offer(.callback)
    case .change: change()
    case .reaction:
      let kind: Reaction.Kind = call.name == "task" ? .task : call.name == "onAppear" ? .appear : .disappear
      action.map { walk.add(.reaction(Reaction(kind: kind, action: $0)), call.place, at: position) }
      if call["id"] != nil { change() }
    case nil where Vocabulary.taps.contains(call.name): offer(.tap)
    case nil where Vocabulary.events.contains(call.name): offer(.event)
    case nil:
      var beside = position.beside
      if !view.isKnown, state != nil,
        call.closures.contains(where: { $0.closure.map { ViewCall.isBuilder($0, app) } == true })
      {
        beside.context.doubt = Assumption(
          .unreadCode, at: call.place.span, "\(call.name) shows its content in this screen")
      }
      walk.arguments(of: view, at: beside, areBuilders: Vocabulary.decorations.contains(call.name))
    default: break
    }
  }

  private func present(_ builder: Value?, as style: Presenter.Style) {
    guard let builder, let state else { return leaveUnread() }
    var content = Content(view: builder, context: ViewContext(position.context.environment), place: call.place)
    if style == .push { content.context = position.context }
    content.context.owner = position.context.owner
    if let data = call["presenting"] { content.arguments = [data.isNil ? app.unknown() : app.logic.unwrapped(data)] }
    present(content, as: style, while: state)
  }

  private func destination() {
    if let (name, place) = position.context.lazyContainer {
      walk.add(.fault(.lazyDestination(container: name, at: place)), call.place, at: position)
    }
    guard let builder = call["destination"] ?? call.trailing, let type = call["for"] else {
      return present(call["destination"] ?? call.trailing, as: .push)
    }
    walk.add(
      .destination(Destination(type: type.type, build: builder, context: position.context)), call.place, at: position)
  }

  /// With an argument that is not a literal, the way out counts as open.
  private func forbid(_ trait: Element.Trait) {
    guard walk.renderer.ledger.survey.literalCalls.contains(call.place.span) else { return }
    walk.add(.trait(trait), call.place, at: position.under(call.first.map(app.logic.truth) ?? .always))
  }

  private func offer(_ cause: Cause) {
    let position = cause == .tap ? position : position.with { $0.isEnabled = .always }
    action.map { walk.control(Control(name: call.name, cause: cause, effect: .run($0)), call.place, at: position) }
  }

  private func change() {
    guard let value = call["of"] ?? call["id"], let action else { return }
    let kind = Reaction.Kind.change(of: value, isInitial: app.logic.truth(of: call["initial"]).isAlways)
    walk.add(.reaction(Reaction(kind: kind, action: action)), call.place, at: position)
    // Data that is not known may change at any time.
    if call.name == "onChange", value.alternatives.contains(where: { $0.unknown != nil }) { offer(.callback) }
  }
}
