import AppSource

/// Interns the call stacks of an analysis, so that a location carries its callers as one `CallingContext`.
final class CallingContextTree {
  struct Node {
    var method: Method
    /// The call that entered `method`. Its context is the parent node; an entry point has none.
    var callSite: SourcePlace
  }

  private var nodes: [Node] = []
  private var contexts: NumberMap<CallingContext> = NumberMap()

  subscript(context: CallingContext) -> Node? { context == .none ? nil : nodes[Int(context.index)] }

  func intern(_ method: Method, calledAt callSite: SourcePlace) -> CallingContext {
    let key = UInt64(truncatingIfNeeded: callSite.context.index).mixed(with: callSite.symbol.number)
      .mixed(with: UInt64(UInt(bitPattern: ObjectIdentifier(method.function))))
    if let context = contexts[key] { return context }
    let context = CallingContext(index: Int32(nodes.count))
    nodes.append(Node(method: method, callSite: callSite))
    contexts[key] = context
    return context
  }

  /// The activations that enclose `location`, innermost first.
  func getStack(of location: SourcePlace) -> [Node] {
    self[location.context].map { Array(sequence(first: $0) { self[$0.callSite.context] }) } ?? []
  }
}
