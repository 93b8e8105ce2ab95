import AppAnalysis
import AppSource
import FlowSpec

/// The models of all products as one, in which screens contain each other only as a flow allows.
///
/// Its order depends on what the app does, and not on the order of its code or of the analysis.
struct MergedModel {
  private struct Key: Hashable {
    var name: String
    var span: Span
    var details: [String]
  }

  private(set) var starts: [Int] = []
  private(set) var screens: [ModelScreen] = []
  private(set) var transitions: [ModelTransition] = []
  /// For each screen, the first product that has it.
  private(set) var products: [String] = []
  /// What a screen is in the app, but cannot be in a flow.
  private(set) var remarks: [Int: String] = [:]
  private var positions: [Key: Int] = [:]

  init(_ models: [AppModel]) {
    for model in models { add(model) }
    var seen: Set<[AnyHashable]> = []
    // Of like transitions from several products or runs, the surest stays.
    transitions = transitions.sorted { $0.assumptions.count < $1.assumptions.count }
      .filter { seen.insert([$0.screen, $0.name, $0.title, $0.place, $0.steps]).inserted }
    let ranks = transitions.map(rank)
    transitions = transitions.indices.sorted { ranks[$0].lexicographicallyPrecedes(ranks[$1]) }.map { transitions[$0] }
    for index in screens.indices { mendKind(of: index) }
    for index in screens.indices { mendEmbeds(of: index) }
  }

  /// Each screen with the one that first holds or opens it: breadth first from the starts, then the events' and the rest.
  var order: [(screen: Int, opener: Int?)] {
    let opened = Dictionary(grouping: transitions, by: \.screen).mapValues { $0.flatMap(\.steps).compactMap(\.opened) }
    let isOpened = Set(screens.flatMap(\.held) + opened.values.joined())
    let rest = screens.indices.sorted {
      (isOpened.contains($0) ? 1 : 0, screens[$0].name, screens[$0].place.span)
        < (isOpened.contains($1) ? 1 : 0, screens[$1].name, screens[$1].place.span)
    }
    var (order, seen, next): ([(screen: Int, opener: Int?)], Set<Int>, Int) = ([], [], 0)
    for seeds in [starts, opened[nil] ?? []] + rest.map({ [$0] }) {
      order += seeds.filter { seen.insert($0).inserted }.map { ($0, nil) }
      while next < order.count {
        let screen = order[next].screen
        order += (screens[screen].held + (opened[screen] ?? [])).filter { seen.insert($0).inserted }.map {
          ($0, screen)
        }
        next += 1
      }
    }
    return order
  }

  private func rank(of transition: ModelTransition) -> [String] {
    // An alert's buttons keep their order.
    guard transition.screen.map({ screens[$0].isAlert }) != true else { return [] }
    return [transition.name, transition.title ?? ""]
      + transition.steps.flatMap { step -> [String] in
        let target = step.target.map { screens[$0] }
        return [step.verb.rawValue, target?.name ?? "", target?.alertMessage ?? "", step.style ?? ""]
      }
  }

  private mutating func add(_ model: AppModel) {
    let buttons = Dictionary(grouping: model.transitions, by: \.screen)
    var firsts: Set<Int> = []
    let moved = model.screens.enumerated().map { index, screen in
      // One line makes alerts for many callers. They are one screen only if their buttons do the same.
      let effects = (screen.isAlert ? buttons[index] ?? [] : []).map { button in
        ([button.name]
          + button.steps.flatMap { ["\($0.place.symbol)", $0.target.map { model.screens[$0].name } ?? ""] }).joined()
      }
      let details = [screen.root.map { model.screens[$0].name } ?? screen.alertMessage ?? ""] + effects.sorted()
      let key = Key(name: screen.name, span: screen.place.span, details: details)
      if let position = positions[key] { return position }
      positions[key] = screens.count
      firsts.insert(index)
      products.append(model.product)
      return screens.add(screen).index
    }
    for (index, position) in moved.enumerated() {
      var screen = model.screens[index]
      screen.renumber { moved[$0] }
      if firsts.contains(index) { screens[position] = screen } else { screens[position].absorb(screen) }
    }
    starts = (starts + model.starts.map { moved[$0] }).distinct
    transitions += model.transitions.map { transition in
      var transition = transition
      transition.renumber { moved[$0] }
      return transition
    }
  }

  private func contains(_ inner: Int, in outer: Int) -> Bool {
    reachable(from: [outer]) { screens[$0].held }.contains(inner)
  }

  private mutating func mendKind(of index: Int) {
    let held = screens[index].held
    screens[index].embeds = screens[index].embeds.filter { !contains(index, in: $0) && !screens[$0].isAlert }
    switch screens[index].kind {
    case .stack(let root?) where screens[root].root != nil && !contains(index, in: root):
      screens[index].kind = .tabs([root])
    case .stack(let root) where root.map { contains(index, in: $0) } ?? true:
      (screens[index].kind, remarks[index]) = (.plain, "it is a stack whose root is not known")
    case .tabs(let tabs):
      let kept = tabs.filter { !contains(index, in: $0) }
      screens[index].kind = kept.isEmpty ? .plain : .tabs(kept)
    default: break
    }
    if screens[index].held.count < held.count { remarks[index] = "it can hold a screen that a flow cannot put in it" }
  }

  /// A flow cannot embed a container, so a host of containers shows them as tabs. That makes it a container too.
  private mutating func mendEmbeds(of index: Int) {
    for child in screens[index].embeds { mendEmbeds(of: child) }
    let containers = screens[index].embeds.filter { !screens[$0].children.isEmpty }
    guard !containers.isEmpty else { return }
    screens[index].embeds.removeAll(where: containers.contains)
    guard screens[index].root == nil, !screens[index].isAlert else {
      remarks[index] = "it also embeds \(containers.map { screens[$0].name }.listed(with: "and"))"
      return
    }
    screens[index].kind = .tabs((screens[index].children + containers).distinct)
    remarks[index] = "the containers that it embeds are written as tabs"
  }
}

extension ModelScreen {
  var root: Int? { if case .stack(let root) = kind { root } else { nil } }
  var children: [Int] { if case .tabs(let tabs) = kind { tabs } else { root.map { [$0] } ?? [] } }
  var held: [Int] { children + embeds }
  var isAlert: Bool { if case .alert = kind { true } else { false } }
  var alertMessage: String? { if case .alert(_, let message, _) = kind { message } else { nil } }

  fileprivate mutating func renumber(_ moved: (Int) -> Int) {
    embeds = embeds.map(moved)
    if case .stack(let root) = kind { kind = .stack(root: root.map(moved)) }
    if case .tabs(let tabs) = kind { kind = .tabs(tabs.map(moved)) }
  }

  /// Takes in the same screen as another product has it.
  fileprivate mutating func absorb(_ other: ModelScreen) {
    embeds = (embeds + other.embeds).distinct
    if case .tabs(let tabs) = kind { kind = .tabs((tabs + other.children).distinct) }
    if !isReached, other.isReached { (isReached, way, assumptions) = (true, other.way, other.assumptions) }
  }
}

extension ModelTransition {
  fileprivate mutating func renumber(_ moved: (Int) -> Int) {
    screen = screen.map(moved)
    for index in steps.indices {
      (steps[index].target, steps[index].source) = (steps[index].target.map(moved), steps[index].source.map(moved))
    }
  }
}

extension ModelStep {
  var opened: Int? { verb == .popTo ? nil : target }
}

extension Array where Element: Hashable {
  /// Each once, in order.
  package var distinct: [Element] {
    var seen: Set<Element> = []
    return filter { seen.insert($0).inserted }
  }
}
