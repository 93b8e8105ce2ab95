import AppAnalysis
import AppSource
import FlowSpec

/// Checks the invariants of the corrections against the app.
///
/// A flow forgets the app's state. So a run is certain only if each of its transitions can always happen.
struct InvariantCheck {
  private let source: SourceFlow
  private let flow: Flow

  init(_ flow: Flow, of source: SourceFlow) { (self.flow, self.source) = (flow, source) }

  /// On the screens that the corrections describe and the app does not have.
  var notes: [Finding.Note] {
    let given = source.translation.assembler.flow.screens.map(\.name)
    let opened = Set(flow.starts + flow.screens.flatMap { $0.children + $0.embeds } + flow.openedScreens)
    return flow.screens.ids.dropFirst(given.count).filter { !opened.contains($0) }.map { id in
      let name = flow.screens[id].name
      let meant = closestMatch(to: name, among: given).map { "; did you mean '\($0)'?" } ?? ""
      return Finding.Note("the app has no screen '\(name)'\(meant)", at: flow.location(of: flow.screens[id].place))
    }
  }

  func diagnostics(levels: [Rule: RuleLevel]) -> [Diagnostic] {
    guard !flow.invariants.isEmpty else { return [] }
    let doubted = flow.transitions.ids.filter { !assumptions(of: $0).isEmpty }
    let all = broken(in: flow)
    guard all.contains(where: { !assumptions(of: $0).isEmpty }) else { return all.compactMap { finding($0, levels) } }
    var sure = flow
    for id in doubted { sure.transitions[id].steps = [.nothing] }
    let certain = broken(in: sure).filter { $0.trace != nil }
    return all.compactMap { first in finding(certain.first { $0.subject == first.subject } ?? first, levels) }
  }

  /// With the questions about them that were left open.
  private func broken(in flow: Flow) -> [Diagnostic] {
    let places = Set(flow.invariants.map { flow.location(of: $0.place) })
    return flow.check().diagnostics.filter { places.contains($0.location) }
  }

  private func origin(of id: TransitionID) -> ModelTransition? {
    let given = source.translation.assembler.flow.transitions
    return source.translation.transitionOrigins[id].flatMap { given[id].place == flow.transitions[id].place ? $0 : nil }
  }

  private func assumptions(of id: TransitionID) -> [Finding.Note] {
    guard let origin = origin(of: id) else { return [] }
    let state = origin.dependsOnState ? "the app is in a state in which \(flow.subject(of: id)) does this" : nil
    let own = [state, source.translation.remarks[id]].compactMap(\.self)
    return origin.assumptions.filter { $0.direction == .adds }.map(Finding.Note.init)
      + own.map { Finding.Note($0, at: flow.location(of: flow.transitions[id].place)) }
  }

  private func assumptions(of finding: Diagnostic) -> [Finding.Note] {
    let fired = (finding.trace?.steps ?? []).compactMap { step -> TransitionID? in
      if case .fire(let id) = step.resolved { id } else { nil }
    }
    return fired.distinct.flatMap(assumptions)
  }

  private func finding(_ found: Diagnostic, _ levels: [Rule: RuleLevel]) -> Diagnostic? {
    guard levels[found.rule] != .off else { return nil }
    let assumptions = assumptions(of: found)
    let moves = found.trace.map { trace in
      [SourceDetails.Move(action: "launch", outcome: "", location: nil, route: trace.launchRoute.map(\.screen))]
        + trace.steps.map { move($0, route: trace.route(after: $0)?.map(\.screen) ?? []) }
    }
    let isError = assumptions.isEmpty && levels[found.rule].map { $0 == .error } ?? (found.severity == .error)
    return Diagnostic(
      rule: found.rule, severity: isError ? .error : .warning, subject: found.subject, location: found.location,
      message: found.message, help: found.help, notes: found.notes,
      source: SourceDetails(
        id: findingID(rule: found.rule.rawValue, symbol: Name.hash(found.subject.utf8)), assumptions: assumptions,
        moves: moves ?? []))
  }

  private func move(_ step: Trace.Step, route: [String]) -> SourceDetails.Move {
    var action = step.move
    if case .fire(let id) = step.resolved, let origin = origin(of: id) {
      let cause =
        origin.title.map { "tap \"\($0)\"" } ?? (origin.trigger == .tap ? "tap (\(origin.name))" : origin.name)
      action = (flow.transitions[id].screen.map { flow.screens[$0].name + ": " } ?? "") + cause
    }
    return SourceDetails.Move(
      action: action, outcome: route.last.map { "shows " + $0 } ?? "fails", location: step.location, route: route)
  }
}

extension Flow {
  fileprivate var openedScreens: [ScreenID] {
    transitions.flatMap(\.steps).compactMap { step in
      switch step {
      case .push(let screen), .present(let screen, _, _), .open(let screen), .replace(let screen), .root(let screen):
        screen
      default: nil
      }
    }
  }
}
