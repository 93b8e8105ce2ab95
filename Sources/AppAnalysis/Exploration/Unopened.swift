import AppSource

/// Explores what no known route reaches: screens that nothing opens, and then methods that nothing calls.
struct Unopened {
  enum Context: Int, CaseIterable {
    case pushed, presented, presentedInStack

    var words: String { ["is pushed", "is presented", "is presented in a navigation stack"][rawValue] }
  }

  /// The triggers that it makes end up in the explorer, and hold this.
  unowned let explorer: Explorer

  /// In allowances, however much the earlier runs have taken.
  private static let shares: (screens: Double, methods: Double) = (2.5, 1.5)

  private var program: Program { explorer.scheduler.program }
  private var budget: Budget { explorer.scheduler.budget }

  static func context(of assumption: Assumption) -> Context? {
    if case .screen(let context)? = assumption.entryPoint { context } else { nil }
  }

  /// What goes wrong however a screen is shown does not rest on how it is.
  ///
  /// A leak on each visit does rest on there being a new instance for each.
  static func joiningContexts(of incidents: [Incident], in program: Program) -> [Incident] {
    struct Key: Hashable {
      var kind: Incident.Kind
      var symbol: Symbol
      var screen: Span
    }
    func key(_ incident: Incident) -> Key? {
      guard incident.assumptions.count == 1, context(of: incident.assumptions[0]) != nil else { return nil }
      if incident.kind == .heldAfterLeaving, isKeptInProperty(incident.source, in: program) { return nil }
      return Key(kind: incident.kind, symbol: incident.place.symbol, screen: incident.assumptions[0].span)
    }
    var contexts: [Key: Set<Context?>] = [:]
    for incident in incidents {
      key(incident).map { _ = contexts[$0, default: []].insert(context(of: incident.assumptions[0])) }
    }
    return incidents.map { incident in
      guard let key = key(incident), contexts[key]?.count == Context.allCases.count else { return incident }
      var certain = incident
      certain.assumptions = []
      return certain
    }
  }

  /// True if a property's initial value is an instance of the screen `name`, which every visit may then share.
  private static func isKeptInProperty(_ name: String, in program: Program) -> Bool {
    program.index.typesWithCode.lazy.flatMap(\.allProperties).contains { variable in
      guard variable.property.accessors.initial != nil else { return false }
      let type =
        variable.property.type.flatMap { program.declaredType(at: $0.path, in: variable.scope) }
        ?? program.inferredType(of: variable)
      return type?.qualifiedName == name && type.flatMap(program.role)?.isScreen == true
    }
  }

  /// The screens that no run without a guess has explored, those that other such screens may open last.
  func screenTypes() -> [TypeInfo] {
    let types = program.models.flatMap { $0.screenTypes(in: program.index) }.filter(isWorthShowing)
    let mentioned = Set(
      types.flatMap { type in type.allMethods.flatMap(\.function.mentions.free).filter { $0 != type.name } })
    return types.filter { !mentioned.contains($0.name) } + types.filter { mentioned.contains($0.name) }
  }

  func exploreScreens(_ types: [TypeInfo]) {
    let end = budget.end(afterAllowances: Unopened.shares.screens)
    let lastEnd = budget.end(afterAllowances: 2 * Unopened.shares.screens)
    for (position, type) in types.enumerated() where isWorthShowing(type) {
      guard let place = type.declaration?.place else { continue }
      guard budget.spent < lastEnd else {
        let message = "\(type.name) was not explored: the limit on work was reached"
        explorer.scheduler.coverage.note(Assumption(.limit, .misses, at: place.span, message))
        continue
      }
      let known = explorer.judge.count
      for context in Context.allCases {
        if context != .pushed, isMadeAtLaunch(type) { break }
        if context != .pushed, budget.isPastAllowance, explorer.judge.count == known {
          let message = "\(type.name) was explored only as pushed: the limit on work was reached"
          explorer.scheduler.coverage.note(Assumption(.limit, .misses, at: place.span, message))
          break
        }
        var guess = Assumption(
          .unknownCaller, at: place.span, "\(type.name), which no known code opens, \(context.words)")
        guess.entryPoint = .screen(context)
        var trigger = Trigger(.launch, type.name.text, at: place) { app in
          guard let screen = program.models.lazy.compactMap({ $0.makeScreen(of: type, app) }).first else { return }
          show(screen, context, app)
        }
        trigger.words = "assume that \(type.name) \(context.words)"
        explorer.start(trigger, in: hosted(assuming: guess, isPresented: false))
        budget.setCeiling(sharing: max(end, budget.spent), among: types.count - position)
        // What lies beyond the screen is explored again only if something went wrong there that may need confirming.
        !budget.isPastAllowance && explorer.judge.hasRouteFaults(since: known) || context == .pushed
          ? explorer.explore() : explorer.exploreOneLevel()
      }
    }
  }

  /// Calls each method that still has an unread site, on a receiver of which nothing is known.
  func exploreMethods(of sites: [Coverage.Site]) {
    var tried: Set<Function> = []
    let unread = sites.filter { $0.status == .unread && $0.reason == nil }
    let end = budget.end(afterAllowances: Unopened.shares.methods)
    let lastEnd = budget.end(afterAllowances: 2 * Unopened.shares.methods)
    for (position, site) in unread.enumerated()
    where site.status == .unread && budget.spent < lastEnd && tried.insert(site.method.function).inserted {
      let (method, place) = (site.method, site.method.function.place)
      var guess = Assumption(
        .unknownCaller, at: place.span, "\(method.function.name) is called, though no known code does so")
      guess.entryPoint = .method
      var trigger = Trigger(.launch, method.function.name.text, at: place) { app in
        let type = method.scope.type ?? program.index.globals
        let isStatic = method.function.marks.contains(.isStatic) || method.scope.type == nil
        app.call(method, on: isStatic ? .type(type) : app.unknown(type))
      }
      trigger.words = "assume that \(method.function.name) is called"
      explorer.start(
        trigger, in: hosted(assuming: guess, isPresented: true), salt: place.symbol.number, callsEveryClosure: true)
      budget.setCeiling(sharing: max(end, budget.spent), among: unread.count - position)
      explorer.explore()
    }
  }

  private func isWorthShowing(_ type: TypeInfo) -> Bool {
    !explorer.recorder.isExplored(type) || explorer.judge.doubtedTypes.contains(type)
  }

  /// The launched app with a blank stack in its window. If that is presented and two deep, every way of closing works.
  private func hosted(assuming guess: Assumption, isPresented: Bool) -> AppState {
    var state = explorer.launched ?? AppState()
    func blank(_ role: Role) -> ObjectID {
      let origin = Object.Origin(
        place: SourcePlace.nowhere, move: state.move, path: .always, unknown: nil, assumption: nil)
      let type = program.models.lazy.compactMap { $0.blankType(for: role) }.first.map(program.index.libraryType)
      let id = state.heap.add(Object(type: type ?? program.index.globals, origin: origin))
      state.stage[id] = ScreenNode(
        role: role, isLoaded: true, mayCloseItself: true, name: "some screen", openedAt: origin.place)
      return id
    }
    // The app's own screens stay alive, since its coordinators go on referring to them.
    state.roots += state.stage.roots
    let stack = blank(.stack)
    state.stage.setChildren(of: stack, to: (0..<(isPresented ? 2 : 1)).map { _ in blank(.screen) })
    state.stage.root = isPresented ? blank(.screen) : stack
    state.stage.layers =
      state.stage.root.flatMap {
        isPresented ? [Layer(root: stack, presenter: $0, style: "fullScreen", hidesPresenter: true)] : nil
      } ?? []
    (state.stage.appeared, state.assumptions, state.jobs) = (state.stage.visible, [guess], [])
    return state
  }

  private func show(_ screen: ObjectID, _ context: Context, _ app: Actions) {
    guard let host = app.stage.root else { return }
    let isPushable = app.stage[screen].role != .stack && app.stage[screen].role != .alert
    app.changeNode(screen) { $0.mayCloseItself = true }
    if context == .pushed, isPushable { return app.steps.stacks.push(screen, on: host) }
    var root = screen
    if context == .presentedInStack, isPushable {
      root = app.memory.allocate(app.state.heap[host].type)
      app.steps.stacks.push(screen, on: root)
    }
    app.steps.layers.present(root, from: nil, style: "automatic", hidesPresenter: false, animated: true)
  }

  /// Such a screen is shown in a way that was not understood, and may never be left.
  private func isMadeAtLaunch(_ type: TypeInfo) -> Bool {
    guard let heap = explorer.launched?.heap else { return false }
    return heap.instances(of: type).contains { heap[$0].origin.unknown == nil }
  }
}
