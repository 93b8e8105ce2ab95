import FlowSpec

/// A YAML value, and how to lay it out. Keys whose value is empty are left out.
indirect enum Node: Hashable {
  /// Written as it is.
  case word(String)
  case text(String)
  case list([Node])
  case entries([Entry], isInline: Bool)
  case remarked(Node, String)

  struct Entry: Hashable {
    var key: String
    var value: Node
  }

  static var nothing: Node { .list([]) }
  static func flag(_ isSet: Bool) -> Node { isSet ? .word("true") : .nothing }
  static func oneOrList(_ items: [Node]) -> Node { items.count == 1 ? items[0] : .list(items) }

  /// The format's own keys, one to a line or all on one.
  static func map(_ pairs: [(String, Node)]) -> Node { .entries(present(pairs), isInline: false) }
  static func inline(_ pairs: [(String, Node)]) -> Node { .entries(present(pairs), isInline: true) }
  /// A table of names, which are defined even if there is nothing to say of them.
  static func block(_ pairs: [(String, Node)]) -> Node { .entries(pairs.map(Entry.init), isInline: false) }

  private static func present(_ pairs: [(String, Node)]) -> [Entry] { pairs.filter { !$0.1.isEmpty }.map(Entry.init) }

  var isEmpty: Bool {
    switch self {
    case .list(let items): items.isEmpty
    case .entries(let entries, _): entries.isEmpty
    default: false
    }
  }

  /// On one line.
  var flat: String {
    switch self {
    case .word(let word): word
    case .text(let text): Self.quotedIfNeeded(text)
    case .list(let items): "[\(items.map(\.flat).joined(separator: ", "))]"
    case .entries(let entries, _):
      entries.isEmpty
        ? "{}"
        : "{ \(entries.map { "\(Self.key($0.key, breakingWith: " ")): \($0.value.flat)" }.joined(separator: ", ")) }"
    case .remarked(let node, _): node.flat
    }
  }

  /// As a whole document, with a blank line before each section and each screen.
  func lines(depth: Int = 0) -> [String] {
    guard case .entries(let entries, _) = self else { return [] }
    return entries.enumerated().flatMap { index, entry -> [String] in
      let indent = String(repeating: "  ", count: depth)
      let key = indent + Self.key(entry.key, breakingWith: "\n" + indent) + ":"
      switch entry.value {
      case .entries(let inner, false) where !inner.isEmpty:
        return (depth < 2 && index > 0 ? [""] : []) + [key] + entry.value.lines(depth: depth + 1)
      case .remarked(let node, let remark): return ["\(key) \(node.flat)  # \(remark.printable)"]
      default: return ["\(key) \(entry.value.flat)"]
      }
    }
  }

  /// YAML allows a key of more than 1,024 characters only after a `?`.
  private static func key(_ text: String, breakingWith separator: String) -> String {
    let key = quotedIfNeeded(text)
    return key.utf8.count < 1000 ? key : "? " + key + separator
  }

  private static func quotedIfNeeded(_ text: String) -> String {
    let scalars = text.unicodeScalars
    let isPlain =
      scalars.first?.properties.isAlphabetic == true && scalars.allSatisfy { $0.properties.isXIDContinue || $0 == "-" }
    let reserved = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"]
    guard !isPlain || reserved.contains(text.lowercased()) || text.printable != text else { return text }
    let escaped = text.unicodeScalars.map { scalar -> String in
      if scalar == "\"" || scalar == "\\" { return "\\\(scalar)" }
      if scalar == "\n" { return "\\n" }
      guard String(scalar).printable != String(scalar) || (0xFEFF...0xFFFF).contains(scalar.value) else {
        return String(scalar)
      }
      let digits = String(scalar.value, radix: 16, uppercase: true)
      return "\\u" + String(repeating: "0", count: 4 - digits.count) + digits
    }
    return "\"\(escaped.joined())\""
  }
}
