import AppAnalysis
import AppSource

/// Keeps a stack and its path in step.
struct Paths {
  let stack: ObjectID
  let reconciler: Reconciler

  private static let type: Name = "NavigationPath"

  private var app: Actions { reconciler.app }

  static func describe(in table: inout LibraryTable, ledger: Ledger) {
    table.construct([Paths.type]) { call, _ in
      call.arguments.isEmpty ? .list(of: []) : call.first?.list.map(Value.list)
    }
    table.refine { unknown, type, _ in
      type.name == Paths.type && type.isLibrary ? .list(ListValue([], rest: unknown)) : nil
    }
    table.mutate("removeLast") { call, app in
      guard let list = call.receiver?.list, list.rest == nil,
        let count = call.arguments.isEmpty ? 1 : call.first?.integer, count > list.items.count,
        let method = app.running.last, mentionsPath(method, ledger),
        let stack = app.stage.everything.last(where: { pathLength(of: $0, app) == list.items.count })
      else { return nil }
      var incident = Incident(.emptyPath, at: call.place, source: app.stage.top.map(app.state.name) ?? "")
      incident.detail = list.items.isEmpty ? "is empty" : "has fewer than \(count) elements"
      incident.related = app.stage[stack].place.map { [("the stack is here", $0.span)] } ?? []
      app.steps.fail(.pop, nil, from: stack, incident, crashes: true)
      return nil
    }
  }

  /// Writes the values of the screens that are on the stack, if a link or a way back has changed them.
  func writeBack() {
    guard app.stage[stack].role == .stack, let state = app.state.screenState(stack),
      case .stack(_, let binding?, _)? = state.container?.part.kind
    else { return }
    let values = pushed.map(\.value)
    guard values.count != state.pathLength else { return }
    app.changeScreen(stack) { $0.pathLength = values.count }
    binding.set(.list(of: values), app)
  }

  /// True if it has changed something.
  func follow() -> Bool {
    guard app.stage[stack].role == .stack, let state = app.state.screenState(stack),
      let (element, container) = state.container, case .stack(_, let binding?, let path) = container.kind,
      path.key != state.followed
    else { return false }
    // Of a path that is not known, only what is appended to it is.
    let items = app.logic.resolve(path).list?.items.filter { app.logic.decide($0.condition) } ?? []
    let (wanted, pushed) = (items.map { app.logic.resolve($0.value) }, pushed)
    guard app.isLive else { return false }
    let kept = zip(wanted, pushed).prefix {
      $0.key == app.logic.resolve($1.value).key
        || $0.caseName != nil && $0.caseName == $1.value.caseName && wanted.count == pushed.count
    }.count
    guard kept < max(wanted.count, pushed.count) else {
      app.changeScreen(stack) { ($0.followed, $0.pathLength) = (path.key, kept) }
      return false
    }
    app.at(reconciler.writer(of: binding.field(app))?.place ?? element.place) {
      if kept < pushed.count {
        Dismissal.remove(pushed[kept].screen, app)
      } else if app.logic.commit() {
        let top = app.stage[stack].children.last ?? stack
        // A stack that has only just appeared may get its destinations, or another path, from what runs next.
        let isNew = app.stage[top].openedInMove == app.state.move
        let doubt = Assumption(
          .unreadCode, at: element.place.span, "the path is still the same once the stack has appeared")
        Pushing(source: top, ledger: reconciler.ledger, app: app).push(
          wanted[kept], on: stack, doubt: isNew && kept == 0 ? doubt : nil)
      }
    }
    let length = self.pushed.count
    app.changeScreen(stack) { $0.pathLength = length }
    return app.isLive
  }

  private var pushed: [(screen: ObjectID, value: Value)] {
    app.stage[stack].children.compactMap { screen in
      if case .value(let value)? = app.state.screenState(screen)?.opener { (screen, value) } else { nil }
    }
  }

  private static func mentionsPath(_ method: Method, _ ledger: Ledger) -> Bool {
    let mentions = method.function.mentions
    return !ledger.survey.pathNames.isDisjoint(with: mentions.names)
  }

  private static func pathLength(of stack: ObjectID, _ app: Actions) -> Int? {
    guard case .stack(_, let binding?, _)? = app.state.screenState(stack)?.container?.part.kind else { return nil }
    return binding.get(app).list?.items.count
  }
}
