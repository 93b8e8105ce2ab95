/// What a picture of a graph shows, whatever its format: an arrow for each bundle of like edges, and in each box a line
/// for each transition that has no arrow.
struct Drawing {
  /// Transitions from one screen that lead to the same place in the same way.
  struct Arrow {
    var edge: Graph.Edge
    var captions: [Caption]
    /// True if it is the target's entrance in the outline.
    var isEntrance: Bool
  }

  /// Words about transitions or a screen, and the findings to mark them with.
  struct Caption {
    var text: String
    var diagnostics: [Diagnostic]
    var description: String?
  }

  let graph: Graph
  let outline: Outline
  /// For each edge, whether it is an arrow. The others are named in their source's box.
  let isDrawn: [Bool]
  let isBusy: Bool
  private(set) var arrows: [Arrow] = []
  private(set) var lines: [[Caption]] = []
  /// For each node, how many screens open it without an arrow.
  private(set) var unseenOpeners: [Int]
  /// A rule with so many warnings that its name would drown the rest. The legend names it once.
  let commonRule: Rule?

  init(_ graph: Graph, detail: Graph.Detail) {
    self.graph = graph
    outline = Outline(graph)
    isDrawn = detail == .everyArrow ? graph.edges.map { _ in true } : graph.edgesWorthAnArrow(along: outline)
    isBusy = isDrawn.contains(false)
    let warnings = graph.diagnostics.filter { $0.severity == .warning }.grouped(by: \.rule)
    commonRule = warnings.filter { $0.elements.count > 12 }.max { $0.elements.count < $1.elements.count }?.key
    unseenOpeners = graph.nodes.map(\.omittedOpeners)
    for (node, edges) in graph.outgoing.enumerated() {
      let drawn = edges.filter { isDrawn[$0] }
      let named = edges.filter { !isDrawn[$0] }.map { graph.edges[$0] }
      arrows += bundles(of: drawn, from: graph.nodes[node])
      lines.append(
        lines(for: graph.nodes[node], naming: named, besides: Set(drawn.compactMap { graph.edges[$0].exit })))
      for target in Set(named.filter { $0.kind != .close }.map(\.target)) { unseenOpeners[target] += 1 }
    }
  }

  /// The names of the findings' rules, errors first.
  func rules(of diagnostics: [Diagnostic]) -> [(name: String, severity: Severity)] {
    [Severity.error, .warning].flatMap { severity in
      Set(diagnostics.filter { $0.severity == severity && $0.rule != commonRule }.map(\.rule))
        .map(\.rawValue).sorted().map { ($0, severity) }
    }
  }

  /// A box is marked for the screen's own findings, and for an error on one of its lines.
  func severity(of node: Int) -> Severity? {
    (graph.nodes[node].diagnostics + lines[node].flatMap(\.diagnostics).filter { $0.severity == .error }).severity
  }

  /// The small print under a node's name.
  func traits(of node: Int) -> [String] {
    let (count, unread) = (unseenOpeners[node], graph.nodes[node].unreadCalls.count)
    return (graph.nodes[node].isStart ? ["start"] : []) + graph.nodes[node].traits
      + (count == 0 ? [] : [counted(count, "more way") + " in"]) + (unread == 0 ? [] : [counted(unread, "unread call")])
  }

  private func bundles(of edges: [Int], from node: Graph.Node) -> [Arrow] {
    struct Likeness: Hashable {
      var target: Int, kind: Graph.Edge.Kind, isRouted: Bool, isTaken: Bool
    }
    return edges.grouped {
      let edge = graph.edges[$0]
      return Likeness(target: edge.target, kind: edge.kind, isRouted: edge.isRouted, isTaken: edge.isTaken)
    }.map { likeness, bundle in
      let exits = bundle.compactMap { graph.edges[$0].exit }.map { node.exits[$0] }
      return Arrow(
        edge: graph.edges[bundle[0]],
        captions: exits.map { Caption(text: $0.name, diagnostics: $0.diagnostics, description: $0.description) },
        isEntrance: outline.positions[likeness.target].entrance.map(bundle.contains) ?? false)
    }
  }

  /// Transitions that go the same way and have the same marks share a line.
  private func lines(for node: Graph.Node, naming edges: [Graph.Edge], besides drawn: Set<Int>) -> [Caption] {
    let edgesByExit = Dictionary(grouping: edges, by: \.exit)
    let unseen = node.exits.enumerated().compactMap { index, exit -> (exit: Graph.Exit, way: String)? in
      let targets = (edgesByExit[index] ?? []).map { ($0.kind, graph.nodes[$0.target].name) } + exit.omitted
      if targets.isEmpty && drawn.contains(index) { return nil }
      let ways = targets.grouped { $0.0 == .close }.map { closes, targets in
        (closes ? " ← " : " → ") + (drawn.contains(index) ? "also " : "")
          + targets.grouped(by: \.1).map { $0.key.clipped(to: 60) }.listed(with: closes ? "or" : "and")
      }
      return (exit, ways.joined())
    }
    return unseen.grouped { [$0.way, $0.exit.description ?? ""] + $0.exit.diagnostics.map(\.rule.rawValue) }.map {
      _, like in
      Caption(
        text: like.map { $0.exit.name.clipped(to: 60) }.joined(separator: ", ") + like[0].way,
        diagnostics: like.flatMap(\.exit.diagnostics), description: like[0].exit.description)
    }
  }
}
