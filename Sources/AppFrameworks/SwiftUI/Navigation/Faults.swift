import AppAnalysis
import AppSource

/// Reports what is wrong with a screen as it is rendered, and state that no modifier answers.
struct Faults {
  let ledger: Ledger
  let app: Actions

  /// A view has read an object that is missing: while it is rendered, or in one of its actions.
  func noteRead(_ fault: Fault, in node: ObjectID) {
    guard case .environment(_, let variable, _, _) = fault, let screen = app.state.heap[node].holder else { return }
    let place = variable.property.place
    let element = Element(id: 0, place: place, condition: app.logic.path, isEnabled: .always, kind: .fault(fault))
    if app.observation.isDescribing {
      ledger.rendering?.elements.append(element)
    } else if !isReported(identity(of: fault, at: place), around: screen), app.logic.commit() {
      report(fault, at: place, in: screen)
    }
  }

  func report(in screen: ObjectID) {
    guard let faults = app.state.screenState(screen)?.declared.faults else { return }
    for (element, fault) in faults {
      let identity = identity(of: fault, at: element.place)
      guard !isReported(identity, around: screen) else { continue }
      let same = faults.filter { self.identity(of: $0.part, at: $0.element.place) == identity }
      if let shown = same.first(where: { app.logic.decide($0.element.condition) }), app.logic.commit() {
        report(shown.part, at: shown.element.place, in: screen)
      }
    }
  }

  /// A tap that sets state which some modifier presents does nothing where no view reads that state.
  func watchForPresenters(of changes: [StateChange]) {
    for change in changes where change.cause == .tap {
      let property = Survey.property(change.name, of: app.state.declarer(of: change.object))
      guard ledger.survey.presentedProperties.contains(property) || ledger.presentedProperties.contains(property) else {
        continue
      }
      app.post(Job(.later, at: change.place) { Faults(ledger: ledger, app: $0).reportUnanswered(change) })
    }
  }

  private func reportUnanswered(_ change: StateChange) {
    let states = app.stage.everything.compactMap { screen in app.state.screenState(screen).map { (screen, $0) } }
    guard app.stepCount == 0, let value = app.state.heap[change.object][change.name].map(app.logic.simplified),
      states.allSatisfy({ app.stage[$0].isLoaded && !mayAnswer(change, in: $1.declared) })
    else { return }
    var isSet = app.logic.isPresent(value)
    if case .bool(let formula) = value { isSet = formula }
    guard value.unknown == nil, app.logic.decide(isSet) else { return }
    var incident = Incident(
      .missingPresenter, at: change.place, source: app.stage.top.map(app.state.name) ?? "", target: change.name.text)
    let isUnread = states.contains {
      $1.content.context.environment.doubt != nil || !$1.declared.condition(of: .hasUnreadViews).isNever
    }
    if isUnread {
      incident.assumptions = [Assumption(.unreadCode, at: change.place.span, "no view that was not read presents it")]
    } else if states.contains(where: { $1.declared.reads.contains(change.field) }) {
      incident.assumptions = [
        Assumption(
          .unknownValue, at: change.place.span, "this can be tapped while the branch with the modifier does not show")
      ]
    }
    app.guessing(change.guess) { app.at(change.place) { app.steps.fail(.present, nil, from: app.stage.top, incident) } }
  }

  /// False also if the modifiers for it are all in branches that do not show.
  private func mayAnswer(_ change: StateChange, in declared: Declarations) -> Bool {
    guard declared.reads.contains(change.field) else { return false }
    let bound = declared.presenters.filter {
      $0.part.field?.object == change.object && $0.part.field?.name == change.name
    }
    return bound.isEmpty || !bound.allSatisfy { app.logic.isRuledOut($0.element.condition) }
  }

  private func identity(of fault: Fault, at place: SourcePlace) -> UInt64 {
    guard case .environment(let type, _, _, let isRead) = fault else { return place.symbol.number }
    return type.name.number.mixed(with: isRead ? 1 : 0)
  }

  /// A fault is reported once on a route, so that the screens after it do not repeat it.
  private func isReported(_ identity: UInt64, around screen: ObjectID) -> Bool {
    ([screen] + app.stage.route).contains { app.state.screenState($0)?.reported.contains(identity) == true }
  }

  private func report(_ fault: Fault, at place: SourcePlace, in screen: ObjectID) {
    let identity = identity(of: fault, at: place)
    app.changeScreen(screen) { $0.reported.insert(identity) }
    var incident: Incident
    switch fault {
    case .environment(let type, let variable, let environment, let isRead):
      guard environment.doubt?.kind != .unknownCaller else { return }
      incident = missing(type, neededBy: variable, in: screen, environment)
      incident.isOnlyEffect = isRead
    case .lazyDestination(let container, let listPlace):
      incident = Incident(.destinationInLazyContainer, at: place, detail: container.text)
      (incident.related, incident.isLocal) = ([("the \(container) is here", listPlace.span)], true)
    case .nestedStack(let outer, let hasPath):
      incident = Incident(.nestedStack, at: place, source: app.state.name(of: app.stage.top(in: screen)))
      incident.related = [("the outer stack is here", outer.place.span)]
      incident.isOnlyEffect = hasPath || outer.hasPath
    }
    app.steps.report(incident)
  }

  /// The finding stands where the screen's content is given, which is where to inject the object.
  private func missing(_ type: TypeInfo, neededBy variable: Variable, in screen: ObjectID, _ environment: Environment)
    -> Incident
  {
    let opened = app.stage.ancestors(of: screen).lazy.compactMap(app.state.screenState).first {
      if case .part = $0.opener { false } else { true }
    }
    var place = opened?.content.place ?? variable.property.place
    if case .host? = opened?.opener, environment.origin == nil { place = ledger.window ?? place }
    place.symbol = Symbol(place.symbol.number.mixed(with: type.name.number))
    let view = variable.scope.type?.qualifiedName ?? "a view"
    var incident = Incident(.missingEnvironment, at: place, source: view, target: type.qualifiedName)
    incident.detail =
      variable.property.attributes.contains { $0.name == Wrappers.environment } ? "environment" : "environmentObject"
    incident.related = [("\(view) needs it here", variable.property.place.span)]
    if let stack = opened?.content.context.stack {
      incident.related.append(("a pushed screen has only the objects that this stack has", stack.place.span))
    }
    if let origin = environment.origin, origin.span != place.span {
      incident.related.append(("the environment starts empty here", origin.span))
    }
    incident.assumptions = environment.doubt.map { [$0] } ?? []
    if type.isLibrary, incident.assumptions.isEmpty {
      incident.assumptions = [Assumption(.unreadCode, at: place.span, "the library of \(type.name) does not inject it")]
    }
    return incident
  }
}
