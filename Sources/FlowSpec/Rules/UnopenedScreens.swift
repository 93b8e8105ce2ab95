/// The rule `unreachable-screen`: sorts the screens that no run was seen to open.
struct UnopenedScreens {
  private(set) var unchecked: [ScreenID] = []
  private(set) var unreachable: [ScreenID] = []
  /// Those that would be unreachable if every open question were answered with no.
  private(set) var unproven: [ScreenID] = []

  private let navigator: Navigator
  private let isOpened: [Bool]
  /// For each screen, a transition that names it.
  private var namers: [ScreenID: TransitionID] = [:]
  /// The unopened screens by their names and by their identifiers.
  private var namesakes: [String: [ScreenID]] = [:]

  private var flow: Flow { navigator.flow }

  init(_ navigator: Navigator, _ verification: Verification) {
    self.navigator = navigator
    isOpened = verification.isOpened
    let unopened = Array(flow.screens.ids).filter { !verification.isOpened[$0.index] }
    guard !unopened.isEmpty else { return }
    for id in unopened {
      let screen = flow.screens[id]
      namesakes[screen.name, default: []].append(id)
      if let identifier = screen.identifier { namesakes[flow.identifiers[identifier].name, default: []].append(id) }
    }

    let excused = spread(unopened.filter { navigator.flow.screens[$0].isExternal } + named(by: verification.found.keys))
    var doubts: [ScreenID] = []
    for goal in verification.undecided {
      if case .opens(let screen) = goal { doubts.append(screen) }
      if case .problem(let problem) = goal { doubts += named(by: [problem]) }
    }
    let doubted = spread(doubts)
    for screen in unopened {
      if excused.contains(screen) {
        unchecked.append(screen)
      } else if verification.gap != nil || doubted.contains(screen) {
        unproven.append(screen)
      } else {
        unreachable.append(screen)
      }
    }
    for transition in flow.transitions.ids.reversed() where !unreachable.isEmpty {
      for screen in named(by: transition) { namers[screen] = transition }
    }
  }

  func wording(for screen: ScreenID) -> Wording {
    var wording = Wording(
      message: "the user can never get to \(flow.quoted(screen))",
      help: "add a transition that opens it, or delete it; if code outside the flow opens it, set `external: true`")
    if let namer = namers[screen] {
      wording.notes = [
        Finding.Note(
          "'\(flow.subject(of: namer))' names it, but no run opens it that way",
          at: flow.location(of: .transition(namer)))
      ]
    }
    return wording
  }

  /// The screens, all that they hold or embed, and the unopened ones that the transitions of unopened ones name.
  private func spread(_ screens: [ScreenID]) -> Set<ScreenID> {
    Set(
      reachable(from: screens) { id in
        let screen = flow.screens[id]
        return screen.children + screen.embeds + (isOpened[id.index] ? [] : screen.transitions.flatMap(named))
      })
  }

  private func named(by problems: some Sequence<Problem>) -> [ScreenID] {
    problems.flatMap { problem -> [ScreenID] in
      guard case .transition(let id) = problem.subject, problem.rule.isFault else { return [] }
      return flow.isTimed ? reachable(from: [id], by: transitions(heldUpBy:)).flatMap(named) : named(by: id)
    }
  }

  /// Those that may never run if this one faults: for want of its flags or its work, or since it has to run first.
  private func transitions(heldUpBy id: TransitionID) -> [TransitionID] {
    let transition = flow.transitions[id]
    let isForced = transition.trigger == .load || transition.trigger == .appear
    let hosts = navigator.withHosts(transition.screen.flatMap { isForced ? [$0] : nil } ?? [])
    return flow.withEmbedded(hosts).flatMap { flow.screens[$0].transitions }
      + transition.changes.flatMap { change -> [TransitionID] in
        if case .start(let work) = change { return flow.works[work].outcomes }
        return change.flag.flatMap { navigator.outline.readers[$0] } ?? []
      }
  }

  /// The unopened screens that it names.
  private func named(by transition: TransitionID) -> [ScreenID] {
    flow.transitions[transition].steps.flatMap { step in
      guard case .show(let identifier, nil) = step else { return navigator.targets(of: step) }
      return navigator.targets(of: step) + (namesakes[flow.identifiers[identifier].name] ?? [])
    }.filter { !isOpened[$0.index] }
  }
}
