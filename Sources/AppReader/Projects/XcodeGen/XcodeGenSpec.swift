import AppSource

/// Loads an XcodeGen `project.yml` as one document, with its includes and target templates merged in.
struct XcodeGenSpec {
  private static let replaceSuffix: String = ":REPLACE"

  /// The files that are unreadable or malformed.
  private(set) var skipped: [Skipped] = []
  private let projectDirectory: String
  private let inventory: Inventory
  private let disk: Disk
  private var loadedFiles: Set<String> = []

  init(projectDirectory: String, inventory: Inventory, disk: Disk) {
    (self.projectDirectory, self.inventory, self.disk) = (projectDirectory, inventory, disk)
  }

  /// The spec at `path`, in which the paths of sources and configuration files are absolute or relative to the project.
  mutating func load(_ path: String) -> PropertyList? {
    guard var spec = loadFile(path, baseDirectory: projectDirectory)?.table else { return nil }
    let templates = spec["targetTemplates"]?.table ?? [:]
    let targets = spec["targets"]?.table.map { ($0, Self.applyTemplates(templates, to: $1, named: $0)) }
    spec["targets"] = targets.map { .table(Dictionary(uniqueKeysWithValues: $0)) }
    return .table(spec)
  }

  /// `value` with each `${name}` of `variables` replaced, in keys too.
  static func substitute(_ variables: [String: String], in value: PropertyList) -> PropertyList {
    let replace = { (text: String) in
      variables.sorted { $0.key < $1.key }.reduce(text) { $0.replacing("${\($1.key)}", with: $1.value) }
    }
    return switch value {
    case .text(let text): .text(replace(text))
    case .list(let list): .list(list.map { substitute(variables, in: $0) })
    case .table(let table): .table(Dictionary(table.map { (replace($0), substitute(variables, in: $1)) }) { $1 })
    }
  }

  /// The paths in the file are relative to `baseDirectory`. A file is merged only the first time that it is included.
  private mutating func loadFile(_ path: String, baseDirectory: String) -> PropertyList? {
    guard loadedFiles.insert(path).inserted,
      let document = disk.parseFile(at: path, format: "XcodeGen spec", skipped: &skipped, parse: Self.parse)
    else { return nil }
    var merged = PropertyList.table([:])
    for include in document["include"]?.elements ?? [] {
      // A value that depends on an environment variable is false, as when the variable is unset.
      let isOn = { (key: String) in include[key]?.text.map { ["true", "yes", "1"].contains($0.lowercased()) } ?? true }
      guard let name = include.text ?? include["path"]?.text, isOn("enable") else { continue }
      let file = inventory.resolve(baseDirectory.resolving(name))
      if let included = loadFile(file, baseDirectory: isOn("relativePaths") ? file.parent : projectDirectory) {
        merged = Self.merge(included, onto: merged)
      }
    }
    let isRebased = baseDirectory != projectDirectory
    return Self.merge(isRebased ? Self.rebasePaths(in: document, to: baseDirectory) : document, onto: merged)
  }

  private static func parse(_ bytes: [UInt8]) throws(FormatMistake) -> PropertyList {
    let document = try PropertyList(yaml: DecodedText(bytes).text)
    guard document.isTable else { throw FormatMistake(line: 1, message: "expected a mapping") }
    guard document["targets"].map({ $0.isTable && $0.table.values.allSatisfy(\.isTable) }) ?? true else {
      throw FormatMistake(line: 1, message: "expected 'targets' to map each name to a mapping")
    }
    return document
  }

  /// Tables are merged and lists are concatenated, unless the key in `value` ends in `:REPLACE`.
  private static func merge(_ value: PropertyList, onto base: PropertyList?) -> PropertyList {
    switch (value, base) {
    case (.list(let list), .list(let baseList)?): return .list(baseList + list)
    case (.table(let table), .table(var merged)?):
      for (key, value) in table.sorted(by: { $0.key < $1.key }) {
        let plainKey = removeReplaceSuffix(from: key)
        merged[plainKey] = key == plainKey ? merge(value, onto: merged[key]) : value
      }
      return .table(merged)
    default: return value
    }
  }

  private static func removeReplaceSuffix(from key: String) -> String {
    key.hasSuffix(replaceSuffix) ? String(key.dropLast(replaceSuffix.count)) : key
  }

  /// Makes the paths in `value` absolute. `keyPath` is the location of `value` in its document.
  private static func rebasePaths(in value: PropertyList, to directory: String, keyPath: [String] = []) -> PropertyList
  {
    switch value {
    case .list(let list): return .list(list.map { rebasePaths(in: $0, to: directory, keyPath: keyPath) })
    case .table(let table):
      let entries = table.map {
        ($0, rebasePaths(in: $1, to: directory, keyPath: keyPath + [removeReplaceSuffix(from: $0)]))
      }
      return .table(Dictionary(uniqueKeysWithValues: entries))
    case .text(let text):
      let keys = Array(keyPath.dropFirst(["targets", "targetTemplates"].contains(keyPath.first) ? 2 : 0))
      let isPath = keys.first == "configFiles" || [["sources"], ["sources", "path"]].contains(keys)
      return isPath ? .text(directory.child(text)) : value
    }
  }

  private static func applyTemplates(_ templates: [String: PropertyList], to target: PropertyList, named name: String)
    -> PropertyList
  {
    var (merged, visited) = (PropertyList.table([:]), Set<String>())
    func apply(_ value: PropertyList) {
      for name in value["templates"]?.texts ?? [] where visited.insert(name).inserted { templates[name].map(apply) }
      merged = merge(value, onto: merged)
    }
    apply(target)
    let named = substitute(["target_name": name], in: merged)
    return substitute(named["templateAttributes"]?.table.compactMapValues(\.text) ?? [:], in: named)
  }
}
