import AppSource

/// A state that the explorer has come to, and then a node of its graph.
final class Visit {
  struct Edge {
    /// Nil if the move crashes.
    var target: Visit?
    var trigger: Trigger
    /// The identities of the screens that it takes off the route for good.
    var closed: [UInt64]
    var hasFault: Bool
    /// It pushes or presents a screen.
    var opens: Bool
    var writes: [MoveLog.FlagWrite]
    /// One of its steps starts from a screen that was not in front.
    var touchesUnder: Bool

    /// False for an event, which the user cannot bring about.
    var isUpToUser: Bool { trigger.cause != .event || trigger.owner != nil }
  }

  /// What a read gave, and in which object.
  struct Observation {
    var origin: Object.Origin
    var object: ObjectID
    var name: Name
    var summary: UInt64
  }

  var state: AppState
  let history: History
  /// The visit that is explored in its place.
  var representative: Visit?
  /// An earlier visit of the same screens, from which this one differs in what its moves read.
  var variantOf: Visit?
  /// An earlier visit of the same front screens, over others.
  var differsUnderFrom: Visit?
  var isExpanded: Bool = false
  /// A limit kept it from being explored.
  var isCut: Bool = false
  /// An event led here, so events are tried again.
  var followsEvent: Bool = false
  /// Keeps it apart from visits of the same screens.
  var salt: UInt64 = 0
  var edges: [Edge] = []
  /// The variables that its moves without navigation write.
  var absorbedWrites: Set<UInt64> = []
  var observations: [Observation] = []
  /// The triggers whose moves read a property of each name.
  var readers: [Name: Set<UInt64>] = [:]
  /// A limit kept one of its moves from being made.
  var hasUntriedMoves: Bool = false
  var decisions: [(subject: UInt64, decision: Decisions.Decision)] = []
  /// The triggers that open or close something here.
  var navigating: Set<UInt64> = []

  init(_ state: AppState, history: History) { (self.state, self.history) = (state, history) }

  var explored: Visit { representative?.explored ?? self }

  /// True if some edge that can be got to from here is the one looked for.
  func leads(along isAllowed: (Edge) -> Bool, to isFound: (Edge) -> Bool) -> Bool {
    var (seen, work): (Set<ObjectIdentifier>, ArraySlice<Visit>) = ([ObjectIdentifier(self)], [self])
    while let visit = work.popFirst() {
      for edge in visit.edges where isAllowed(edge) {
        if isFound(edge) { return true }
        if let next = edge.target?.explored, seen.insert(ObjectIdentifier(next)).inserted { work.append(next) }
      }
    }
    return false
  }

  /// Keeps what its own state said where a move read it.
  func observe(_ outcome: Outcome, by trigger: Trigger, stateNames: Set<Name>) {
    let shapes = Shapes(state)
    for read in outcome.log.reads {
      switch read {
      case .field(let object, let name, let value):
        readers[name, default: []].insert(trigger.identity)
        // Static properties and singletons are made when they are first used, but count as having been there.
        let (isOld, origin) = (state.heap.contains(object), outcome.state.heap[object].origin)
        let isPlain = value.isData || value.caseName != nil
        guard isOld || isPlain && (origin.isLasting || origin.move == 0),
          value.list == nil || !stateNames.contains(name),
          !observations.contains(where: { $0.object == object && $0.name == name && $0.origin === origin }),
          let stored = (isOld ? state.heap[object][name] : nil) ?? (isPlain ? value : nil),
          let summary = shapes.summary(of: stored)
        else { continue }
        observations.append(Observation(origin: origin, object: object, name: name, summary: summary))
      case .decision(let subject, let decision):
        if !decisions.contains(where: { $0.subject == subject }) { decisions.append((subject, decision)) }
      }
    }
  }
}

/// The moves from the launch, the last first.
final class History {
  let earlier: History?
  let trigger: Trigger?
  let move: Int
  let lines: [TraceMove]
  private(set) var navigates: Bool = false
  private(set) var dismisses: Bool = false
  /// Where the move failed to open a screen.
  private(set) var failure: Span?
  private(set) var hasWaited: Bool = false
  /// The moves without navigation that may have been made after it. One was made if its formula is decided to hold.
  var absorbed: [(made: Formula, line: TraceMove)] = []

  init(after earlier: History?, _ trigger: Trigger?, move: Int, lines: [TraceMove]) {
    (self.earlier, self.trigger, self.move, self.lines) = (earlier, trigger, move, lines)
  }

  /// The steps that follow a wait get a line of their own.
  convenience init(
    after earlier: History?, _ trigger: Trigger, from before: AppState, to outcome: Outcome, skipping known: Int = 0
  ) {
    let state = outcome.state
    let route = state.stage.route.map { id in (state.name(of: id), state.stage.layers.contains { $0.root == id }) }
    let steps = outcome.log.steps.dropFirst(known)
    let (early, late) =
      known > 0 ? (Array(steps), []) : (Array(steps.prefix { !$0.isLate }), Array(steps.drop { !$0.isLate }))
    let screen = (trigger.cause == .event ? nil : trigger.owner ?? before.stage.top).map(before.name)
    let isWaiting = !late.isEmpty || state.jobs.contains { $0.timing == .afterWait } && known == 0
    let span = early.last { $0.place.span.line > 0 }?.place.span ?? trigger.place.span
    var lines = [
      TraceMove(
        screen: screen, action: trigger.action,
        outcome: (early.map { $0.words(in: state) } + (isWaiting ? ["a wait starts"] : [])).joined(separator: ", "),
        span: trigger.cause == .gesture || span.line == 0 ? nil : span,
        route: late.isEmpty ? route : earlier?.lines.last?.route ?? route)
    ]
    if let last = late.last {
      let words = late.map { $0.words(in: state) }.joined(separator: ", ")
      lines.append(
        TraceMove(screen: nil, action: History.waitEnds, outcome: words, span: last.place.span, route: route))
    }
    self.init(after: earlier, trigger, move: state.move, lines: lines)
    (navigates, hasWaited) = (!steps.isEmpty, isWaiting || state.heldBack.count > before.heldBack.count)
    dismisses = steps.contains { $0.verb == .dismiss && !$0.fails }
    failure = steps.first { $0.fails && $0.target != nil }?.place.span
  }

  static let waitEnds: String = "the wait ends"

  func trace(in state: AppState) -> [TraceMove] {
    sequence(first: self, next: \.earlier).reversed().flatMap { history in
      history.lines + history.absorbed.filter { state.decisions.truth(of: $0.made) == true }.map(\.line)
    }
  }

  func trigger(ofMove move: Int) -> Trigger? { at(move: move)?.trigger }

  func at(move: Int) -> History? { sequence(first: self, next: \.earlier).first { $0.move == move } }

  /// The moves before this one, back to the given one.
  func moves(since move: Int) -> [History] {
    Array(sequence(first: self, next: \.earlier).dropFirst().prefix { $0.move >= move })
  }
}

extension MoveLog.Step {
  func words(in state: AppState) -> String {
    guard !fails else { return "fails" }
    let name =
      target.map { state.name(of: verb == .present ? state.stage.top(in: $0) : $0) } ?? closed.last.map(state.name)
      ?? "a screen"
    return switch verb {
    case .push: "pushes \(name)"
    case .present: "presents \(name)"
    case .replace, .root, .embed: "shows \(name)"
    case .select: "selects \(name)"
    case .pop: "pops \(name)"
    case .popTo: "pops to \(name)"
    case .popToRoot: "pops to the root"
    case .dismiss: "dismisses \(name)"
    }
  }
}
