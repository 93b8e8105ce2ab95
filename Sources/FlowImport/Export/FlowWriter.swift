import FlowSpec

/// Spells a flow as YAML.
struct FlowWriter {
  let flow: Flow
  var annotations: Annotations = Annotations()
  /// Gives the value of a `code` key.
  let locate: (CodeLocation) -> String

  var lines: [String] {
    let levels = flow.levels.map { ($0.key.rawValue, Node.word($0.value.rawValue)) }.sorted { $0.0 < $1.0 }
    return Node.map([
      ("version", .word(String(flow.version))), ("start", names(flow.starts)), ("rules", .block(levels)),
      ("events", transitions(flow.events)),
      ("screens", .block(flow.screens.ids.map { (flow.screens[$0].name, screen($0)) })),
    ]).lines()
  }

  private func name(_ screen: ScreenID) -> Node { .text(flow.screens[screen].name) }
  private func names(_ screens: [ScreenID]) -> Node { .oneOrList(screens.map(name)) }
  private func code(_ location: CodeLocation?) -> Node { location.map { .text(locate($0)) } ?? .nothing }
  private func ignored(_ entry: Annotations.Entry?) -> Node {
    .list((entry?.ignoredRules ?? []).map { .text($0.rawValue) })
  }

  private func remarked(_ node: Node, by entry: Annotations.Entry?) -> Node {
    entry.map { .remarked(node, $0.comments.joined(separator: "; ")) } ?? node
  }

  private func screen(_ id: ScreenID) -> Node {
    let screen = flow.screens[id]
    let entry = annotations.entries[screen.name]
    let isIgnoring = entry?.ignoredRules.isEmpty == false
    let kind: (String, Node) =
      switch screen.kind {
      case .plain: ("", .nothing)
      case .stack(let root): ("stack", name(root))
      case .tabs(let tabs): ("tabs", .list(tabs.map(name)))
      case .alert(let alert): ("alert", self.alert(alert))
      }
    return .map([
      ("code", remarked(code(screen.code), by: isIgnoring ? nil : entry)), kind,
      ("embeds", .list(screen.embeds.map(name))),
      (
        "modal",
        .inline([
          ("style", screen.style == .automatic ? .nothing : .text(screen.style.rawValue)),
          ("swipe", screen.allowsSwipe ? .nothing : .word("false")),
        ])
      ),
      ("back", screen.allowsBack ? .nothing : .word("false")),
      ("external", .flag(screen.isExternal)), ("ignore", remarked(ignored(entry), by: isIgnoring ? entry : nil)),
      ("flags", .inline(flow.flags.filter { $0.screen == id }.map { ($0.name, .word("false")) })),
      ("transitions", transitions(screen.transitions, keepsOrder: screen.alert != nil)),
    ])
  }

  private func alert(_ alert: Alert) -> Node {
    let keys = Node.inline([
      ("title", alert.title.map(Node.text) ?? .nothing), ("message", alert.message.map(Node.text) ?? .nothing),
      ("style", alert.style == .alert ? .nothing : .text(alert.style.rawValue)),
    ])
    return keys.isEmpty ? .word("{}") : keys
  }

  private func transitions(_ ids: [TransitionID], keepsOrder: Bool = false) -> Node {
    let ordered = keepsOrder ? ids : ids.sorted { flow.transitions[$0].name < flow.transitions[$1].name }
    return .block(ordered.map { (flow.transitions[$0].name, transition($0)) })
  }

  private func transition(_ id: TransitionID) -> Node {
    let (transition, entry) = (flow.transitions[id], annotations.entries[flow.subject(of: id)])
    let steps = steps(transition.steps)
    var keys: [(String, Node)] = [("steps", .oneOrList(steps))]
    if steps.count == 1, case .entries(let own, _) = steps[0] { keys = own.map { ($0.key, $0.value) } }
    var guards: [Node] = []
    for case .flag(let flag, _) in transition.condition.noneOf.joined() { guards.append(.text(flow.flags[flag].name)) }
    let isPlain = transition.trigger == .tap || transition.screen == nil || transition.work != nil
    keys.append(("from", transition.from.map(name) ?? .nothing))
    keys.append(("when", isPlain ? .nothing : .text(transition.trigger.rawValue)))
    keys.append(("after", transition.work.map { .text(flow.works[$0].name) } ?? .nothing))
    keys += [("weak", .flag(transition.isWeak)), ("unless", .oneOrList(guards))]
    keys.append(("dispatch", transition.isAsync ? .text("async") : .nothing))
    keys += [("ignore", ignored(entry)), ("code", code(transition.code))]
    return remarked(.inline(keys), by: entry)
  }

  /// A step's source is a step of its own in a flow, and a key of the next one in a file.
  private func steps(_ steps: [Step]) -> [Node] {
    zip([Step.nothing] + steps, steps).compactMap { before, current in
      if case .from = current { return nil }
      guard case .from(let source) = before else { return step(current) }
      guard case .entries(let keys, _) = step(current) else {
        return .inline([(step(current).flat, .word("~")), ("from", name(source))])
      }
      return .inline(keys.map { ($0.key, $0.value) } + [("from", name(source))])
    }
  }

  private func step(_ step: Step) -> Node {
    let opening = { (verb: String, screen: ScreenID) in Node.inline([(verb, name(screen))]) }
    return switch step {
    case .push(let screen): opening("push", screen)
    case .replace(let screen): opening("replace", screen)
    case .root(let screen): opening("root", screen)
    case .select(let screen): opening("select", screen)
    case .popTo(let screen): opening("popTo", screen)
    case .present(let screen, let style, let isOnTop):
      .inline([
        ("present", name(screen)), ("style", style.map { .text($0.rawValue) } ?? .nothing), ("onTop", .flag(isOnTop)),
      ])
    case .pop: .text("pop")
    case .popToRoot: .text("popToRoot")
    case .dismiss: .text("dismiss")
    case .nothing: .text("none")
    case .change(.start(let work)): .inline([("start", .text(flow.works[work].name))])
    case .change(.set(let flag, let value)): .inline([(value == 0 ? "clear" : "set", .text(flow.flags[flag].name))])
    default: preconditionFailure("a translation does not make this step")
    }
  }
}
