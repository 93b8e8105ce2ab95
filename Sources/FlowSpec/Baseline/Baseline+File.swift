/// The file is JSON with one entry a line, for small diffs. It is read as YAML, which keeps every entry's place.
///
/// Format 2 adds keys to the entries of format 1, and all of them are optional, so one reader serves both.
extension Baseline {
  package enum ReadError: Error {
    case unreadable(FileError)
    case malformed(Location, reason: String)
  }

  private static let versions: ClosedRange<Int> = 1...2

  package init(contentsOf path: String) throws(ReadError) {
    self.init(at: path)
    let bytes: [UInt8]
    do {
      bytes = try Files.read(path)
    } catch {
      throw .unreadable(error)
    }
    var tree = YAMLTree()
    let document = Composer.compose(bytes, path: path, file: ID(0), into: &tree)
    if let mistake = document.mistakes.first {
      throw .malformed(mistake.place.location(in: [document.source]), reason: mistake.message)
    }
    guard let node = document.root, node.kind != .null else { return }
    let root = Mapping(node: node, tree: tree, source: document.source)
    let version = try root.getText("version")
    guard Int(version).map(Self.versions.contains) == true else {
      let reason = "its version is \(version), but this flowcheck reads up to \(Self.versions.upperBound)"
      throw .malformed(root.getLocation(of: "version"), reason: reason)
    }
    for item in try root.getItems("findings") {
      let entry = try Entry(flow: item.getText("flow"), rule: item.getText("rule"), subject: item.getText("subject"))
      entries[entry] = Acceptance(severity: try item.getSeverity(), location: item.location)
    }
    for item in root.contains("source") ? try root.getItems("source") : [] {
      source.entries[try KnownFinding(item)] = item.location
    }
  }

  /// The baseline to renew. A file that is no baseline is an error, so that it is never overwritten.
  package static func existingOrEmpty(at path: String) throws(ReadError) -> Baseline {
    Files.isMissing(path) || Files.isStream(path) ? Baseline(at: path) : try Baseline(contentsOf: path)
  }

  package var text: String {
    let findings: [JSON] = entries.sorted { $0.key < $1.key }.map { entry, acceptance in
      .sparse([
        "flow": .string(entry.flow), "rule": .string(entry.rule), "subject": .string(entry.subject),
        "severity": acceptance.severity.map { .string($0.rawValue) },
      ])
    }
    let document = JSON.sparse([
      "version": .number(Self.versions.upperBound), "findings": .array(findings),
      "source": source.entries.isEmpty ? nil : .array(source.sortedEntries.map(\.json)),
    ])
    var text = ""
    document.write(to: &text, indentedLevels: 2)
    return text + "\n"
  }
}

/// A mapping in a baseline file, whose accessors give located errors.
private struct Mapping {
  let node: YAMLNode
  let tree: YAMLTree
  let source: SourceFile

  var location: Location { node.place.location(in: [source]) }

  func contains(_ key: String) -> Bool { findValue(key) != nil }

  func getLocation(of key: String) -> Location { (findValue(key) ?? node).place.location(in: [source]) }

  func getText(_ key: String) throws(Baseline.ReadError) -> String { tree.text(of: try getValue(key, of: .scalar)) }

  /// Empty if `key` is absent.
  func getOptionalText(_ key: String) throws(Baseline.ReadError) -> String { contains(key) ? try getText(key) : "" }

  func getWords(_ key: String) throws(Baseline.ReadError) -> [String] {
    try getOptionalText(key).split(separator: " ").map(String.init)
  }

  func getItems(_ key: String) throws(Baseline.ReadError) -> [Mapping] {
    tree.items(of: try getValue(key, of: .sequence)).map { Mapping(node: $0, tree: tree, source: source) }
  }

  /// Nil if `key` is absent.
  func getChoice(_ key: String, among choices: [String]) throws(Baseline.ReadError) -> String? {
    guard contains(key) else { return nil }
    let text = try getText(key)
    guard choices.contains(text) else {
      throw .malformed(getLocation(of: key), reason: "'\(key)' must be \(choices.listed(with: "or")), not '\(text)'")
    }
    return text
  }

  func getSeverity() throws(Baseline.ReadError) -> Severity? {
    try getChoice("severity", among: ["error", "warning"]).flatMap(Severity.init)
  }

  private func findValue(_ key: String) -> YAMLNode? {
    tree.entries(of: node).first { tree.text(of: $0.key) == key }?.value
  }

  private func getValue(_ key: String, of kind: YAMLNode.Kind) throws(Baseline.ReadError) -> YAMLNode {
    guard let value = findValue(key), value.kind == kind else {
      let reason = "expected a mapping that gives '\(key)'" + (kind == .sequence ? " as a list" : "")
      throw .malformed(getLocation(of: key), reason: reason)
    }
    return value
  }
}

extension KnownFinding {
  fileprivate init(_ item: Mapping) throws(Baseline.ReadError) {
    try self.init(
      file: item.getText("file"), rule: item.getText("rule"), subject: item.getText("subject"), id: item.getText("id"),
      severity: item.getSeverity(),
      isCertain: item.getChoice("confidence", among: ["certain", "possible"]).map { $0 == "certain" })
    guard severity != nil else { return }
    var signature = FindingSignature()
    (signature.type, signature.member) = try (item.getOptionalText("type"), item.getOptionalText("member"))
    (signature.callee, signature.code) = try (item.getOptionalText("callee"), item.getWords("code"))
    (signature.screen, signature.action) = try (item.getOptionalText("screen"), item.getOptionalText("action"))
    (signature.helperIDs, signature.callerIDs) = try (item.getWords("helpers"), item.getWords("callers"))
    signature.subjects = try item.getWords("subjects")
    self.signature = signature
  }

  fileprivate var json: JSON {
    func encode(_ text: String?) -> JSON? { text.flatMap { $0.isEmpty ? nil : .string($0) } }
    func encode(words: [String]?) -> JSON? { encode(words?.joined(separator: " ")) }
    return .sparse([
      "file": .string(file), "rule": .string(rule), "subject": .string(subject), "id": .string(id),
      "severity": encode(severity?.rawValue), "confidence": encode(isCertain.map { $0 ? "certain" : "possible" }),
      "type": encode(signature?.type), "member": encode(signature?.member), "callee": encode(signature?.callee),
      "code": encode(words: signature?.code), "subjects": encode(words: signature?.subjects),
      "screen": encode(signature?.screen), "action": encode(signature?.action),
      "helpers": encode(words: signature?.helperIDs), "callers": encode(words: signature?.callerIDs),
    ])
  }
}
