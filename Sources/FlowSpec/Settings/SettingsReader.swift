/// Reads `.flowcheck.yaml`, and notes every mistake in it.
package struct SettingsReader {
  package enum Key: String, CaseIterable {
    case paths, exclude, rules, baseline, flow
  }

  /// What SwiftLint and its like call the same things.
  private static let synonyms: [String: Key] = [
    "included": .paths, "include": .paths, "sources": .paths, "excluded": .exclude, "ignore": .exclude,
    "disabled_rules": .rules, "opt_in_rules": .rules, "only_rules": .rules,
  ]

  private var tree: YAMLTree = YAMLTree()
  private var mistakes: [Mistake] = []
  private var settings: Settings = Settings()
  private let path: String

  private init(path: String) { self.path = path }

  package static func settings(in bytes: [UInt8], path: String) throws(SettingsError) -> Settings {
    var reader = SettingsReader(path: path)
    let document = Composer.compose(bytes, path: path, file: ID(0), into: &reader.tree)
    reader.mistakes = document.mistakes
    reader.settings.file = path
    reader.settings.excludeBase = Files.canonical(Files.path(".", from: path))
    if let root = document.root { reader.read(root) }
    guard !reader.mistakes.isEmpty else { return reader.settings }
    let mistakes = Set(reader.mistakes).map {
      SettingsError.Mistake(location: $0.place.location(in: [document.source]), message: $0.message, help: $0.help)
    }
    throw SettingsError(
      source: document.source, mistakes: mistakes.sorted { ($0.location, $0.message) < ($1.location, $1.message) })
  }

  private mutating func read(_ root: YAMLNode) {
    for entry in entries(of: root, "the settings must be a mapping", example: "exclude: [Generated]") {
      let name = tree.text(of: entry.key)
      switch Key(rawValue: name) {
      case .paths: settings.paths = items(of: entry.value).compactMap { existingPath($0, for: name) }
      case .exclude: settings.exclude = items(of: entry.value).compactMap { text($0, for: name) }
      case .rules: readRules(entry.value)
      case .baseline: settings.baseline = text(entry.value, for: name).map { Files.path($0, from: path) }
      case .flow: settings.flow = existingPath(entry.value, for: name)
      case nil:
        let meant = Self.synonyms[name]?.rawValue ?? closestMatch(to: name, among: Key.words)
        reject(entry.key, "unknown setting '\(name)'", meaning: meant, or: "use \(Key.words.listed(with: "or"))")
      }
    }
  }

  private mutating func readRules(_ node: YAMLNode) {
    let names = Rule.allCases.filter(\.canBeSilenced).map(\.rawValue)
    for entry in entries(of: node, "'rules' must give each rule a level", example: "rules: { dead-end: warning }") {
      let name = tree.text(of: entry.key)
      guard let rule = Rule(rawValue: name), rule.canBeSilenced else {
        let meant = closestMatch(to: name, among: names)
        reject(entry.key, "'\(name)' is no rule of `check`", meaning: meant, or: "`flowcheck explain` lists the rules")
        continue
      }
      let word = entry.value.hasText ? tree.text(of: entry.value) : ""
      settings.rules[rule] = RuleLevel(rawValue: word)
      guard settings.rules[rule] == nil else { continue }
      let meant = ["false": "off", "warn": "warning"][word] ?? closestMatch(to: word, among: RuleLevel.words)
      reject(entry.value, "'\(name)' needs a level", meaning: meant, or: "use \(RuleLevel.words.listed(with: "or"))")
    }
  }

  private mutating func entries(of node: YAMLNode, _ message: String, example: String) -> YAMLTree.Entries {
    if ![.mapping, .null].contains(node.kind) { reject(node, message, or: "write it as in `\(example)`") }
    return tree.entries(of: node)
  }

  /// One value stands for a list of one.
  private func items(of node: YAMLNode) -> [YAMLNode] {
    node.kind == .sequence || node.kind == .null ? Array(tree.items(of: node)) : [node]
  }

  private mutating func text(_ node: YAMLNode, for key: String) -> String? {
    if node.kind == .scalar, !tree.text(of: node).isEmpty { return tree.text(of: node) }
    reject(node, "'\(key)' needs a path here", or: "write it from the folder of this file")
    return nil
  }

  private mutating func existingPath(_ node: YAMLNode, for key: String) -> String? {
    guard let written = text(node, for: key) else { return nil }
    let joined = Files.path(written, from: path)
    guard Files.isMissing(joined) else { return joined }
    let name = String(joined.split(separator: "/").last ?? "")
    let meant = closestMatch(to: name, among: Files.names(in: Files.path(".", from: joined)))
    reject(
      node, "'\(written)' does not exist", meaning: meant.map { Files.path($0, from: Files.tidied(written)) },
      or: "write it from the folder of this file")
    return nil
  }

  private mutating func reject(_ node: YAMLNode, _ message: String, meaning meant: String? = nil, or help: String) {
    guard node.kind != .invalid else { return }
    mistakes.append(Mistake(at: node.place, message, help: meant.map { "did you mean '\($0)'?" } ?? help))
  }
}
