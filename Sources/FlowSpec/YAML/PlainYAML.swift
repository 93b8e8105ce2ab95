/// What a YAML document says, without its places, comments or layout.
package indirect enum PlainYAML: Equatable {
  case scalar(String)
  case sequence([PlainYAML])
  case mapping([String: PlainYAML])

  package struct ParseError: Error {
    package var line: Int
    package var message: String
  }

  /// Nil if the text is not one well-formed document.
  package init?(_ text: String) { try? self.init(parsing: text) }

  /// Throws the first error if `text` is not one well-formed document.
  package init(parsing text: String) throws(ParseError) {
    var tree = YAMLTree()
    let document = Composer.compose(Array(text.utf8), path: "", file: ID(0), into: &tree)
    guard let root = document.root, document.mistakes.isEmpty else {
      let first = document.mistakes.first
      throw ParseError(line: Int(first?.place.line ?? 1), message: first?.message ?? "this is not YAML")
    }
    self.init(root, in: tree)
  }

  private init(_ node: YAMLNode, in tree: YAMLTree) {
    switch node.kind {
    case .scalar: self = .scalar(tree.text(of: node))
    case .sequence: self = .sequence(tree.items(of: node).map { PlainYAML($0, in: tree) })
    case .mapping, .null, .invalid:
      let pairs = tree.entries(of: node).map { (tree.text(of: $0.key), PlainYAML($0.value, in: tree)) }
      self = .mapping(Dictionary(pairs) { $1 })
    }
  }
}
