/// Makes moves on a flow as the app's user would, for tests of navigation that need no simulator.
///
/// A move throws a `MoveError` if it is not possible or ends in a fault, and then leaves the route as it was.
public struct Driver {
  /// The alert on top, as its user sees it.
  public struct VisibleAlert: Equatable, Sendable {
    public var title: String?
    public var message: String?
    /// `alert` or `actionSheet`.
    public var style: String
    public var buttons: [String]
  }

  /// What the last move did; nil before the first.
  public private(set) var lastMove: MoveResult?

  private(set) var run: Run
  private var recorder: TraceRecorder
  private var retention: RetainedCoordinators
  private(set) var coverage: Coverage = Coverage()

  var flow: Flow { run.navigator.flow }

  /// Launches the app into its first `start` screen.
  public init(_ flow: Flow) { self.init(Navigator(flow), start: flow.starts[0]) }

  /// Launches the app into the screen named `start`.
  public init(_ flow: Flow, start: String) throws {
    let screen = try Self.screen(named: start, in: flow)
    self.init(Navigator(flow, start: screen), start: screen)
  }

  init(_ navigator: Navigator, start: ScreenID) {
    run = Run(navigator, start: start)
    recorder = TraceRecorder(run)
    retention = RetainedCoordinators(run)
    coverage.screens = Set(run.route.map(\.screen))
  }

  // MARK: What there is to see

  /// From the window's root to the top, containers included.
  public var route: [String] { run.route.map { flow.screens[$0.screen].name } }
  public var top: String { flow.screens[topScreen].name }
  /// The moves so far.
  public var trace: Trace { recorder.trace }
  /// As traces name them.
  public var possibleMoves: [String] { reachable(from: run.possibleMoves.map(flow.name)) { _ in [] } }
  /// The retained coordinators, leaked ones included.
  public var aliveCoordinators: [String] { retention.alive.map { flow.coordinators[$0].name } }

  /// Nil unless the top screen is an alert.
  public var alert: VisibleAlert? {
    let screen = flow.screens[topScreen]
    let buttons = screen.transitions.map { flow.transitions[$0] }.filter { $0.trigger == .tap }.map(\.name)
    return screen.alert.map {
      VisibleAlert(title: $0.title, message: $0.message, style: $0.style.rawValue, buttons: buttons)
    }
  }

  /// The rules that the last move or the route breaks, silenced or not.
  public var findings: [Rule] {
    let ofRoute = run.problemsOfState.map(\.rule) + (run.isDeadEnd ? [.deadEnd] : [])
    return Rule.allCases.filter { ofRoute.contains($0) || lastMove?.findings.contains($0) == true }
  }

  /// The names of `findings`.
  public var ruleNames: [String] { findings.map(\.rawValue) }

  /// The values of the app's flags, and as `screen.flag` those of the screens on the route.
  public var flags: [String: String] {
    var stepper = run.stepper
    let present = Array(flow.flags.ids).filter { stepper.isPresent(flow.flags[$0].screen) }
    return Dictionary(present.map { (flow.name(of: $0), value(of: $0)) }) { first, _ in first }
  }

  /// The work that can finish: the app's by its name, and a screen's as `screen.work`.
  public var pendingWork: [String] {
    var stepper = run.stepper
    return Array(flow.works.ids).filter { stepper.pending($0, late: false) + stepper.pending($0, late: true) > 0 }
      .map { flow.name(of: $0) }
  }

  func value(of flag: FlagID) -> String {
    var stepper = run.stepper
    return flow.flags[flag].values[Int(stepper.value(of: flag))]
  }

  private var topScreen: ScreenID { run.route[run.route.count - 1].screen }

  // MARK: Moves

  /// Fires a transition on offer. Where two share a name, `name` is `screen.transition`.
  @discardableResult
  public mutating func tap(_ name: String) throws -> MoveResult {
    try make(.fire(transition(named: name)))
  }

  /// Taps twice in quick succession. The second tap counts only if the transition is `async` and not `guarded`.
  @discardableResult
  public mutating func doubleTap(_ name: String) throws -> MoveResult {
    try make(.fire(transition(named: name)), twice: true)
  }

  @discardableResult
  public mutating func event(_ name: String) throws -> MoveResult {
    guard let event = flow.events.first(where: { flow.transitions[$0].name == name }) else {
      throw MoveError.unknownName(
        name, suggestion: closestMatch(to: name, among: flow.events.map { flow.transitions[$0].name }))
    }
    return try make(.fire(event))
  }

  @discardableResult
  public mutating func selectTab(_ name: String) throws -> MoveResult {
    try make(.tab(Self.screen(named: name, in: flow)))
  }

  @discardableResult
  public mutating func back() throws -> MoveResult { try make(.back) }

  /// Goes back to that screen in one long press on the back button, past those in between.
  @discardableResult
  public mutating func back(to name: String) throws -> MoveResult {
    try back(to: Self.screen(named: name, in: flow))
  }

  /// Finishes pending work. `name` is that of the work or, where it can finish in several ways, of a transition after
  /// it. The work of a screen that is on the route comes before that of one that has left, unless `late` is true.
  @discardableResult
  public mutating func finish(_ name: String, late: Bool = false) throws -> MoveResult {
    try make(move(finishing: name, late: late))
  }

  /// Lets the animation in flight end.
  @discardableResult
  public mutating func wait() throws -> MoveResult { try make(.wait) }

  /// Swipes the top layer away.
  @discardableResult
  public mutating func swipe() throws -> MoveResult { try make(.swipe) }

  @discardableResult
  mutating func back(to screen: ScreenID) throws -> MoveResult {
    var driver = self
    var result = try driver.make(.back)
    while !driver.shows(screen) {
      result = try driver.make(driver.run.obstacle(to: .backFurther) == nil ? .backFurther : .back)
    }
    self = driver
    return result
  }

  /// True if it is the top screen, or a container that opened with that.
  private func shows(_ screen: ScreenID) -> Bool {
    run.route[(run.route.lastIndex { !$0.isContained } ?? 0)...].contains { $0.screen == screen }
  }

  func move(finishing name: String, late: Bool) throws(MoveError) -> Move {
    func isMeant(_ move: Move, asWork: Bool) -> Bool {
      guard let work = flow.work(of: move) else { return false }
      if asWork { return [flow.works[work].name, flow.name(of: work)].contains(name) }
      return move.transition.map { [flow.transitions[$0].name, flow.subject(of: $0)].contains(name) } ?? false
    }
    let all = flow.works.ids.flatMap { work in
      (late ? [true] : [false, true]).flatMap { run.navigator.moves(finishing: work, late: $0) }
    }
    let asWork = !all.contains { isMeant($0, asWork: false) }
    let meant = all.filter { isMeant($0, asWork: asWork) }
    guard let first = meant.first else {
      throw .unknownName(name, suggestion: closestMatch(to: name, among: flow.works.map(\.name)))
    }
    let possible = meant.filter { run.obstacle(to: $0) == nil }
    let chosen = possible.contains { !$0.isLate } ? possible.filter { !$0.isLate } : possible
    guard chosen.count < 2 else { throw .ambiguous(name, candidates: chosen.map(flow.name)) }
    return chosen.first ?? first
  }

  @discardableResult
  mutating func make(_ move: Move, twice: Bool = false) throws -> MoveResult {
    let wasAtAlert = run.route[run.route.count - 1].isPresented && flow.screens[topScreen].alert != nil
    let result: Run.Result
    do {
      if twice, case .fire(let id) = move { result = try run.doubleTap(id) } else { result = try run.make(move) }
    } catch {
      throw MoveError.impossible(
        flow.name(of: move), reason: run.reason(for: error, against: move), possibleMoves: possibleMoves)
    }
    recorder.record(move, result, isDoubleTap: twice)
    let effects = result.lastingEffects
    retention.note(effects, of: move, reaching: run)
    coverage.note(effects, of: move)
    let summary = MoveResult(result, in: flow, closesAlertFirst: wasAtAlert && isButton(move))
    lastMove = summary
    if result.fault != nil, let problem = result.problems.last {
      let replay = Replay(run: run, trace: trace, last: result)
      let message = Narrator(run.navigator, problem: problem, replay: replay).wording.message
      throw MoveError.fault(problem.rule, message: message)
    }
    return summary
  }

  private func isButton(_ move: Move) -> Bool {
    if case .fire(let id) = move { flow.transitions[id].trigger == .tap } else { false }
  }

  func transition(named name: String) throws(MoveError) -> TransitionID {
    func matching(_ ids: [TransitionID]) -> [TransitionID] {
      let own = ids.filter { flow.transitions[$0].screen != nil }
      let bySubject = own.filter { flow.subject(of: $0) == name }
      let byName = bySubject.isEmpty ? own.filter { flow.transitions[$0].name == name } : bySubject
      return byName.isEmpty ? own.filter { flow.aliases(of: $0).contains(name) } : byName
    }
    let offered = matching(run.possibleMoves.compactMap { if case .fire(let id) = $0 { id } else { nil } })
    guard offered.count < 2 else { throw .ambiguous(name, candidates: offered.map(flow.subject)) }
    if let only = offered.first { return only }

    // The one nearest the top has the most to say about why it is not on offer.
    let others = matching(Array(flow.transitions.ids))
    guard let nearest = others.max(by: { run.position(offering: $0) ?? -1 < run.position(offering: $1) ?? -1 }) else {
      throw .unknownName(name, suggestion: closestMatch(to: name, among: flow.transitions.map(\.name)))
    }
    return nearest
  }

  private static func screen(named name: String, in flow: Flow) throws(MoveError) -> ScreenID {
    guard let screen = flow.screen(named: name) else {
      throw .unknownName(name, suggestion: closestMatch(to: name, among: flow.screens.map(\.name)))
    }
    return screen
  }
}
