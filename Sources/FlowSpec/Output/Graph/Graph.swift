/// A flow's screens, the ways that really lead from one to another, and its findings.
///
///     let graph = flow.graph()
///     for edge in graph.edges where edge.kind == .close {
///       print(graph.nodes[edge.source].name, "returns to", graph.nodes[edge.target].name)
///     }
///     print(graph.dot())
public struct Graph: Sendable {
  /// A screen, or the one node that stands for the flow's events.
  public struct Node: Sendable {
    public enum Kind: String, Sendable {
      case screen, stack, tabs, alert, events
    }

    public internal(set) var name: String
    public internal(set) var kind: Kind
    public internal(set) var description: String?
    /// True if the app can launch into it.
    public internal(set) var isStart: Bool = false
    /// The index of the stack or tabs that it is drawn in. A screen that can be in several is drawn in one of them.
    public internal(set) var container: Int?
    /// Its own, and those about an invariant on it or a coordinator that it retains.
    public var findings: [Finding] { diagnostics.map(\.finding) }

    package var diagnostics: [Diagnostic] = []
    package var code: CodeLocation?
    package var unreadCalls: [UnreadCall] = []
    /// A library's screen, such as a share sheet. The page folds it into the screen that shows it, like an alert.
    var isLibrary: Bool = false
    /// Short facts that change how it can be entered or left, such as "no swipe".
    var traits: [String] = []
    package var exits: [Exit] = []
    /// How many screens that lead to it a focus has cut off.
    var omittedOpeners: Int = 0
  }

  /// One place that a transition leads to, or one screen that another holds.
  public struct Edge: Sendable {
    public enum Kind: String, CaseIterable, Sendable {
      /// From a container to its root or to one of its tabs.
      case holds
      case embeds, push, present
      /// A `present` whose target is an alert.
      case alert
      case replace, root, select
      /// The move ends by removing screens, and leaves the target on top.
      case close
    }

    /// An index into `nodes`.
    public internal(set) var source: Int
    /// An index into `nodes`.
    public internal(set) var target: Int
    public internal(set) var kind: Kind
    /// The name of the transition or event; nil for `holds` and `embeds`.
    public internal(set) var transition: String?
    /// True if a `show` or a `hide` leads there.
    public internal(set) var isRouted: Bool = false
    /// False if the transition names the target, but no run was seen to complete it.
    public internal(set) var isTaken: Bool = true

    /// An index into the source's `exits`.
    var exit: Int?
    /// True if the target joins the source's own stack.
    var staysInStack: Bool = false
  }

  /// A node's transition, whether or not it leads anywhere.
  package struct Exit: Sendable {
    package var id: TransitionID
    package var name: String
    var description: String?
    var trigger: Transition.Trigger
    /// The work that it comes after.
    var work: String?
    package var code: CodeLocation?
    package var diagnostics: [Diagnostic] = []
    /// The targets that a focus has cut off.
    var omitted: [(kind: Edge.Kind, name: String)] = []
  }

  /// A call in the app's source that looks like navigation, but whose effect is not in the picture.
  package struct UnreadCall: Sendable {
    var code: CodeLocation
    var reason: String

    package init(code: CodeLocation, reason: String) { (self.code, self.reason) = (code, reason) }
  }

  /// The screens in the order of the flow, then the events if there are any.
  public internal(set) var nodes: [Node]
  /// The implied moves have none: the back button, a swipe, a tap on a tab, an alert's button that does nothing.
  public internal(set) var edges: [Edge]
  /// False if the search could not follow every run, so that edges may be missing.
  public internal(set) var isComplete: Bool = true
  /// Every finding in the picture, and those that are about no screen.
  public var findings: [Finding] { report.findings }

  var report: Report
  var focus: Int?
  /// The unread calls that belong to no screen.
  var unplacedCalls: [UnreadCall] = []
}

extension Graph {
  package mutating func mark(_ finding: Diagnostic, on screen: ScreenID) {
    nodes[screen.index].diagnostics.append(finding)
  }

  package mutating func mark(_ finding: Diagnostic, on transition: TransitionID, of screen: ScreenID?) {
    let node = screen?.index ?? nodes.count - 1
    guard let exit = nodes[node].exits.firstIndex(where: { $0.id == transition }) else { return }
    nodes[node].exits[exit].diagnostics.append(finding)
  }

  /// Shows each transition under the name that `label` gives it, which need not be unique.
  package mutating func relabel(by label: (TransitionID) -> String?) {
    for node in nodes.indices {
      for (index, exit) in nodes[node].exits.enumerated() {
        nodes[node].exits[index].name = label(exit.id) ?? exit.name
      }
    }
  }

  /// An app makes such a screen in many places, and they all go by one name.
  package mutating func markAsLibrary(_ screen: ScreenID, named name: String) {
    (nodes[screen.index].isLibrary, nodes[screen.index].name) = (true, name)
  }

  package mutating func mark(_ call: UnreadCall, on screen: ScreenID?) {
    if let screen { nodes[screen.index].unreadCalls.append(call) } else { unplacedCalls.append(call) }
  }

  /// The name of the flow's file.
  var title: String { String(report.path.split(separator: "/").last ?? "") }

  var diagnostics: [Diagnostic] { report.diagnostics }

  /// As in "12 screens · 1 error · 3 warnings".
  var summary: String {
    let counts = [Severity.error, .warning].compactMap { severity in
      let count = diagnostics.count { $0.severity == severity }
      return count == 0 ? nil : counted(count, severity.rawValue)
    }
    let (shown, all) = (nodes.count { $0.kind != .events }, report.screenCount)
    let screens = (shown < all ? "\(shown) of " : "") + counted(all, "screen")
    let unread = nodes.reduce(unplacedCalls.count) { $0 + $1.unreadCalls.count }
    let parts = [screens] + (counts.isEmpty ? ["no findings"] : counts)
    return (parts + (unread > 0 ? [counted(unread, "unread call")] : [])).joined(separator: " · ")
  }

  /// For each node, the indices of the edges that leave it.
  var outgoing: [[Int]] {
    var lists = [[Int]](repeating: [], count: nodes.count)
    for (index, edge) in edges.enumerated() { lists[edge.source].append(index) }
    return lists
  }
}

extension Graph.Node {
  var isAppsOwnScreen: Bool { kind == .screen && !isLibrary }
  var isContainer: Bool { kind == .stack || kind == .tabs }
  var allDiagnostics: [Diagnostic] { diagnostics + exits.flatMap(\.diagnostics) }
}

extension Graph.Edge.Kind {
  var isStructural: Bool { self == .holds || self == .embeds }
}

extension [Diagnostic] {
  var severity: Severity? { isEmpty ? nil : contains { $0.severity == .error } ? .error : .warning }
}
