/// Reads a node as the type that its key demands. Each of these reports what does not fit, and then gives nothing.
extension FlowReader {
  mutating func report(at node: YAMLNode, _ message: String, help: String? = nil) {
    if node.kind != .invalid { mistakes.append(Mistake(at: node.place, message, help: help)) }
  }

  mutating func note(at place: Place, _ message: String) {
    flow.notes.append(Finding.Note(message, at: flow.location(of: place)))
  }

  func quoted(_ node: YAMLNode) -> String { "'\(tree.text(of: node))'" }

  /// Comparing with every name is slow, and a file with very many mistakes has worse troubles than spelling.
  func suggestion(for node: YAMLNode, among candidates: @autoclosure () -> [String]) -> String? {
    mistakes.count < 100 ? closestMatch(to: tree.text(of: node), among: candidates()) : nil
  }

  mutating func reportMismatch(_ node: YAMLNode, of key: YAMLNode, expected: String) {
    report(at: node.kind == .null ? key : node, "\(quoted(key)) takes \(expected), but this is \(sort(of: node))")
  }

  func sort(of node: YAMLNode) -> String {
    switch node.kind {
    case .scalar: quoted(node)
    case .null, .invalid: "empty"
    case .sequence: "a list"
    case .mapping: "a mapping"
    }
  }

  // MARK: Collections

  mutating func entries(of node: YAMLNode, being thing: @autoclosure () -> String) -> YAMLTree.Entries {
    if node.kind != .mapping, !node.isEmpty {
      report(at: node, "\(thing()) is a mapping, but this is \(sort(of: node))")
    }
    return tree.entries(of: node)
  }

  mutating func entries(of entry: YAMLEntry) -> YAMLTree.Entries {
    if entry.value.kind != .mapping, !entry.value.isEmpty {
      reportMismatch(entry.value, of: entry.key, expected: "a mapping")
      damagedKeys.insert(tree.text(of: entry.key))
    }
    return tree.entries(of: entry.value)
  }

  /// The entries of a table whose keys are names that the author chose.
  mutating func definitions(in table: YAMLEntry) -> YAMLTree.Entries {
    let entries = entries(of: table)
    for entry in entries where tree.text(of: entry.key).isEmpty { report(at: entry.key, "a name cannot be empty") }
    return entries
  }

  /// Where a list is expected, one item will do.
  func items(in node: YAMLNode) -> ArraySlice<YAMLNode> {
    node.kind == .sequence || node.isEmpty ? tree.items(of: node) : [node]
  }

  /// Reads each item of a list as if it were the key's only value.
  mutating func list<Item>(in entry: YAMLEntry, _ read: (inout Self, YAMLEntry) -> Item?) -> [Item] {
    items(in: entry.value).compactMap { read(&self, YAMLEntry(key: entry.key, value: $0)) }
  }

  // MARK: Keys

  func keyword<Word: Keyword>(_ node: YAMLNode) -> Word? { node.hasText ? Word(rawValue: tree.text(of: node)) : nil }

  /// True for `description` and the keys that begin with `x-`.
  func isRemark(_ entry: YAMLEntry) -> Bool {
    let key = tree.text(of: entry.key)
    return key == "description" || key.hasPrefix("x-")
  }

  func description(in mapping: YAMLNode) -> String? {
    tree.entries(of: mapping).last { $0.value.kind == .scalar && tree.text(of: $0.key) == "description" }
      .map { tree.text(of: $0.value) }
  }

  mutating func key<Key: Keyword>(of entry: YAMLEntry, in owner: String) -> Key? {
    if let key: Key = keyword(entry.key) { return key }
    if !isRemark(entry) { reportUnknown("key", entry.key, in: owner, among: Key.words) }
    return nil
  }

  mutating func reportUnknown(_ kind: String, _ word: YAMLNode, in owner: String? = nil, among words: [String]) {
    let parts = tree.text(of: word).split(separator: ":", maxSplits: 1).map(String.init)
    if parts.count == 2, words.contains(parts[0]) {
      damagedKeys.insert(parts[0])
      return report(at: word, "\(quoted(word)) is one word to YAML", help: "put a space after the colon")
    }
    let match = suggestion(for: word, among: words)
    if kind == "key", let match { damagedKeys.insert(match) }
    report(
      at: word, "unknown \(kind) \(quoted(word))" + (owner.map { " in \($0)" } ?? ""),
      help: match.map { "did you mean '\($0)'?" } ?? "use one of \(words.joined(separator: ", "))")
  }

  // MARK: Scalars

  mutating func choice<Word: Keyword>(in entry: YAMLEntry) -> Word? {
    if let word: Word = keyword(entry.value) { return word }
    if entry.value.kind == .scalar {
      reportUnknown("value", entry.value, in: quoted(entry.key), among: Word.words)
    } else {
      reportMismatch(entry.value, of: entry.key, expected: "one of \(Word.words.joined(separator: ", "))")
    }
    return nil
  }

  mutating func boolean(in entry: YAMLEntry) -> Bool? {
    if entry.value.kind == .scalar, let value = Self.truth(of: tree.text(of: entry.value)) { return value }
    reportMismatch(entry.value, of: entry.key, expected: "true or false")
    return nil
  }

  static func truth(of word: String) -> Bool? {
    switch word.lowercased() {
    case "true", "yes", "on": true
    case "false", "no", "off": false
    default: nil
    }
  }

  /// Nil if the value is empty.
  mutating func text(in entry: YAMLEntry) -> String? {
    if entry.value.kind == .scalar { return tree.text(of: entry.value) }
    if entry.value.kind != .null { reportMismatch(entry.value, of: entry.key, expected: "text") }
    return nil
  }

  mutating func code(in entry: YAMLEntry) -> CodeLocation? {
    guard let text = text(in: entry), !text.isEmpty else { return nil }
    var parts = text.split(separator: ":", omittingEmptySubsequences: false)
    var line: Int?
    // Editors copy `path:line:column`; the column is dropped.
    while parts.count > 1, let number = Int32(parts[parts.count - 1]), number >= 0 {
      line = number > 0 ? Int(number) : nil
      parts.removeLast()
    }
    let origin = flow.sources[entry.value.place.file].path
    return CodeLocation(file: Files.path(parts.joined(separator: ":"), from: origin), line: line)
  }

  mutating func rule(_ node: YAMLNode) -> Rule? {
    if let rule: Rule = keyword(node) { return rule }
    guard node.hasText else {
      report(at: node, "expected a rule's name, but this is \(sort(of: node))")
      return nil
    }
    let match = suggestion(for: node, among: Rule.words)
    report(
      at: node, "unknown rule \(quoted(node))",
      help: match.map { "did you mean '\($0)'?" } ?? "`flowcheck explain` lists the rules")
    return nil
  }

  mutating func silenceableRule(_ node: YAMLNode) -> Rule? {
    guard let rule = rule(node) else { return nil }
    if !rule.canBeSilenced { report(at: node, "\(quoted(node)) is always an error, and cannot be silenced") }
    return rule
  }

  mutating func ignores(in entry: YAMLEntry) -> [Ignore] {
    list(in: entry) { reader, item in
      reader.silenceableRule(item.value).map { Ignore(rule: $0, place: item.value.place) }
    }
  }
}
