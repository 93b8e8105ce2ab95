import AppSource

/// What the finished graph lacks: a way out, or a way to a screen.
struct Absences {
  let explorer: Explorer

  private var program: Program { explorer.scheduler.program }
  private var coverage: Coverage { explorer.scheduler.coverage }

  func reportTraps() {
    for visit in explorer.frontier.explored where !visit.isCut && !visit.hasUntriedMoves {
      let (state, stage) = (visit.state, visit.state.stage)
      guard let trapped = stage.route.last(where: { isPushedOrPresented($0, in: stage) }),
        let opened = stage[trapped].openedAt,
        !stage.shown(in: trapped).contains(where: {
          stage[$0].isOpaque || stage[$0].mayCloseItself || stage[$0].isWaiting
        })
      else { continue }
      let identity = Shapes(state).identity(of: trapped)
      var leadsOn = false
      // What an event has opened, such as a cover while the app is inactive, another event may close.
      let isByEvent = visit.history.trigger(ofMove: stage[trapped].openedInMove)?.cause == .event
      func isOpen(_ edge: Visit.Edge) -> Bool { !edge.trigger.isRare && (edge.isUpToUser || isByEvent) }
      let hasWayOut = visit.leads(along: isOpen) { edge in
        leadsOn = leadsOn || edge.target.map { opensScreen($0.explored, unlike: visit) } == true
        return edge.closed.contains(identity) || edge.hasFault || edge.target?.explored.isCut == true
          || edge.target?.explored.hasUntriedMoves == true
      }
      guard !hasWayOut else { continue }
      var incident = Incident(.trapped, at: opened, target: state.name(of: stage.top(in: trapped)))
      let reopens = visit.edges.contains {
        $0.target?.history.dismisses == true
      }
      incident.detail = reopens && !leadsOn ? "opens again as soon as it is closed" : "has no way out"
      incident.isOnlyEffect = !leadsOn
      incident.related =
        state.heap[stage.top(in: trapped)].type.declaration.map {
          [("\(incident.target) is declared here", $0.place.span)]
        } ?? []
      incident.assumptions = unreadWaysOut(of: stage.shown(in: trapped), in: state)
      if incident.assumptions.isEmpty, visit.history.at(move: stage[trapped].openedInMove)?.hasWaited == false {
        incident.assumptions = keepers(ofAlert: trapped, in: state)
      }
      explorer.judge.add(incident, in: state, history: visit.history)
    }
  }

  /// Cycles through a screen that no move ever takes out of the window.
  func reportLastingCycles() {
    let visits = explorer.frontier.explored.filter { !$0.isCut && $0.state.assumptions.isEmpty }
    var seen: Set<UInt64> = []
    for visit in visits {
      let stage = visit.state.stage
      let lasting = stage.front.filter {
        stage.level(of: $0) == 0 && !stage.ancestors(of: $0).contains(where: stage.isPushed)
      }
      // A screen that has got further properties may have got a cycle with them.
      let screens = lasting.filter { screen in
        let identity = Shapes(visit.state).identity(of: screen)
        let isKept = explorer.judge.leaks.keptTypes.contains(visit.state.heap[screen].type.name)
        return (isKept || !explorer.judge.departed.contains(identity))
          && seen.insert(identity.mixed(with: UInt64(visit.state.heap[screen].fields.count))).inserted
      }
      for incident in explorer.judge.leaks.lastingCycles(through: screens, in: visit.state) {
        explorer.judge.add(incident, in: visit.state, history: visit.history)
      }
    }
  }

  /// `types` are those that no run without a guess has shown.
  func reportNeverOpened(_ types: [TypeInfo]) {
    let modules = program.index.product.modules
    let files = modules.flatMap(\.files)
    var named = Set(files.flatMap(\.quotedNames) + files.flatMap(\.inactiveNames)).union(
      modules.flatMap(\.foreignNames))
    named.formUnion(program.index.typesWithCode.flatMap { $0.aliases.values.flatMap(\.type.path) })
    let inherited = program.index.typesWithCode.flatMap { $0.declaration?.inherited ?? [] }
    named.formUnion(inherited.flatMap(\.arguments).flatMap(\.path))
    // `.init(…)` names no type, but the declaration that it is the value of does.
    for method in program.relevance.methods where method.function.mentions.members.contains(Names.initializer) {
      let written =
        method.function.header.result ?? method.scope.type?.properties[method.function.name]?.first?.property.type
      named.formUnion(written?.path ?? [])
    }
    for type in types
    where type.module == modules.first?.name && explorer.launched?.stage.root != nil
      && !program.index.product.isExtension
    {
      guard let declaration = type.declaration, !named.contains(type.name), !declaration.marks.contains(.isPublic),
        !program.models.contains(where: { $0.isNamedOutsideCode(type) })
      else { continue }
      let users = program.relevance.users(of: type.name).filter { $0.scope.type !== type }
      let isExhausted = users.allSatisfy { user in
        coverage.hasRun(user.function) && isDecidedByFlags(user)
          && coverage.sites.contains { $0.method.function === user.function && $0.status != .verified }
      }
      guard isExhausted,
        !type.lineage.flatMap(\.allMethods).contains(where: { $0.function.marks.contains(.isStatic) && !users.isEmpty })
      else { continue }
      var incident = Incident(.neverOpened, at: declaration.place, target: type.qualifiedName)
      incident.detail = users.isEmpty ? "no code refers to it" : "the condition under which it is opened never holds"
      incident.related = users.map { ("it would be opened in here", $0.function.place.span) }
      incident.isOnlyEffect = false
      explorer.judge.add(incident)
    }
  }

  /// True if the method tests private flags, every assignment to which has run, and takes nothing from its caller.
  private func isDecidedByFlags(_ method: Method) -> Bool {
    guard let type = method.scope.type, !coverage.limits.contains(where: { $0.span.file == method.scope.file }) else {
      return false
    }
    var tested: [Name] = []
    for case .branch(let conditions, _, _) in method.function.body {
      for condition in conditions { condition.expression?.walk { $0.lastName.map { tested.append($0) } } }
    }
    return !tested.isEmpty
      && tested.allSatisfy { name in
        let property = type.properties[name]?.first?.property
        return name == Names.`self`
          || property?.marks.contains(.isPrivate) == true && property?.accessors.initial != nil
            && property?.attributes.isEmpty == true
            && coverage.neverRun(assigning: name, in: type).isEmpty
      }
  }

  /// An alert that is kept in a property is there to be closed, by a reply that no run has waited for.
  private func keepers(ofAlert alert: ObjectID, in state: AppState) -> [Assumption] {
    guard state.stage[alert].role == .alert else { return [] }
    for id in state.heap.ids {
      guard let field = state.heap[id].fields.first(where: { $0.value.alternatives.contains { $0.object == alert } }),
        let site = coverage.sites.first(where: { site in
          site.pattern.closes && site.method.scope.type.map(state.heap[id].type.inherits) == true
            && site.method.function.mentions.names.contains(field.name)
        })
      else { continue }
      return [Assumption(.unreadCode, at: site.place.span, "this call does not run while it shows")]
    }
    return []
  }

  private func isPushedOrPresented(_ screen: ObjectID, in stage: Stage) -> Bool {
    guard let parent = stage[screen].parent else { return screen != stage.root }
    return stage[parent].role == .stack && stage[parent].children.first != screen
  }

  private func opensScreen(_ visit: Visit, unlike start: Visit) -> Bool {
    guard let top = visit.state.stage.top, let own = start.state.stage.top else { return false }
    return visit.state.stage[top].role != .alert
      && Shapes(visit.state).identity(of: top) != Shapes(start.state).identity(of: own)
  }

  /// Sites of the screens, and closing sites of what they refer to, that no run has got to.
  private func unreadWaysOut(of screens: [ObjectID], in state: AppState) -> [Assumption] {
    let own = Set(screens.flatMap { (state.stage[$0].type ?? state.heap[$0].type).lineage.filter(\.isAppsOwn) }).union(
      screens.flatMap { state.stage[$0].parts })
    var (near, edge): (Set<TypeInfo>, [ObjectID]) = ([], screens)
    for _ in 0..<2 {
      edge = edge.flatMap { id in References(state).objects(near: id) }
      near.formUnion(edge.flatMap { state.heap[$0].type.lineage.filter(\.isAppsOwn) })
    }
    let open = coverage.sites.first { site in
      site.status != .verified && !site.isRuledOut
        && site.method.scope.type.map { own.contains($0) || site.pattern.closes && near.contains($0) } == true
    }
    if let open {
      return [Assumption(.unreadCode, at: open.place.span, "this call, which no known route reaches, is no way out")]
    }
    let idle = own.sorted { $0.number < $1.number }.flatMap(\.allMethods).first {
      !coverage.hasRun($0.function) && !coverage.ruledOut.contains($0.function) && $0.function.name != Names.initializer
        && !$0.function.marks.contains(.isStatic)
        && program.relevance.mayNavigate($0)
    }
    return idle.map {
      [
        Assumption(
          .unreadCode, at: $0.function.place.span, "\($0.function.name), which no known route runs, is no way out")
      ]
    } ?? []
  }
}
