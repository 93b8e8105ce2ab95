extension Graph {
  /// The part around one screen: what leads to it, and what it leads to, within `depth` transitions. A container
  /// stands for everything that is drawn in it. Nil if there is no such screen.
  public func focused(on screen: String, depth: Int = 1) -> Graph? {
    guard let centre = nodes.firstIndex(where: { $0.name == screen && $0.kind != .events }) else { return nil }
    let members = Dictionary(grouping: nodes.indices) { nodes[$0].container }
    let core = reachable(from: [centre]) { members[$0] ?? [] }
    let (isCore, openings) = (Set(core), edges.filter { $0.kind != .close })
    // Only the centre's own closing edges count: those of a shared screen lead all over the app.
    let returns = edges.filter { depth > 0 && $0.kind == .close && isCore.contains($0.source) }.map(\.target)
    let later = within(depth, of: core, along: openings.map { ($0.source, $0.target, $0.kind) })
    let earlier = within(depth, of: core, along: openings.map { ($0.target, $0.source, $0.kind) })
    return keeping(later + earlier + returns, focus: centre)
  }

  /// The part that is at most `depth` transitions from a start screen.
  public func limited(toDepth depth: Int) -> Graph {
    let openings = edges.filter { $0.kind != .close }.map { ($0.source, $0.target, $0.kind) }
    return keeping(within(depth, of: nodes.indices.filter { nodes[$0].isStart }, along: openings), focus: nil)
  }

  /// Going from a screen to one that it holds takes no transition.
  private func within(_ depth: Int, of seeds: [Int], along links: [(from: Int, to: Int, kind: Edge.Kind)]) -> [Int] {
    let linksBySource = Dictionary(grouping: links, by: \.from)
    var found: Set<Int> = []
    func neighbours(of node: Int, structural: Bool) -> [Int] {
      (linksBySource[node] ?? []).filter { $0.kind.isStructural == structural && !found.contains($0.to) }.map(\.to)
    }
    var frontier = seeds
    for _ in 0...max(0, depth) {
      if frontier.isEmpty { break }
      let ring = reachable(from: frontier) { neighbours(of: $0, structural: true) }
      found.formUnion(ring)
      frontier = ring.flatMap { neighbours(of: $0, structural: false) }
    }
    return Array(found)
  }

  private func keeping(_ chosen: [Int], focus: Int?) -> Graph {
    let kept = reachable(from: chosen) { nodes[$0].container.map { [$0] } ?? [] }.sorted()
    let renumbered = Dictionary(uniqueKeysWithValues: zip(kept, 0...))
    var part = Graph(nodes: kept.map { nodes[$0] }, edges: [], report: report, focus: focus.flatMap { renumbered[$0] })
    part.unplacedCalls = unplacedCalls
    for index in kept.indices { part.nodes[index].container = nodes[kept[index]].container.flatMap { renumbered[$0] } }

    var omittedOpeners: [Int: Set<Int>] = [:]
    for var edge in edges {
      switch (renumbered[edge.source], renumbered[edge.target]) {
      case (let source?, let target?):
        (edge.source, edge.target) = (source, target)
        part.edges.append(edge)
      case (let source?, nil):
        if let exit = edge.exit { part.nodes[source].exits[exit].omitted.append((edge.kind, nodes[edge.target].name)) }
      case (nil, let target?) where edge.kind != .close:
        omittedOpeners[target, default: []].insert(edge.source)
      default:
        break
      }
    }
    for (node, openers) in omittedOpeners { part.nodes[node].omittedOpeners += openers.count }

    let omittedFindings = Set(nodes.flatMap(\.allDiagnostics).map(\.key))
      .subtracting(part.nodes.flatMap(\.allDiagnostics).map(\.key))
    part.report.diagnostics.removeAll { omittedFindings.contains($0.key) }
    return part
  }
}

extension Diagnostic {
  /// Tells a report's findings apart.
  struct Key: Hashable {
    var rule: Rule
    var subject: String
    var location: Location
  }

  var key: Key { Key(rule: rule, subject: subject, location: location) }
}
