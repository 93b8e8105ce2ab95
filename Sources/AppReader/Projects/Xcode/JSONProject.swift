import AppSource

/// Reads the targets of an `.xcodeproj` from its `project.xcproj`, whose schema apple/xcode-project-format defines.
struct JSONProject {
  private static let nodeKinds: Set<String> = ["file-reference", "group", "folder", "variant-group", "version-group"]

  private let root: PropertyList
  private let tree: JSONFileTree
  private let inventory: Inventory

  /// Nil if `file` cannot be read. The cause is then added to `skipped`.
  static func targets(at file: String, inventory: Inventory, disk: Disk, skipped: inout [Skipped]) -> [Target]? {
    let path = file.parent
    let project = disk.parseFile(at: file, format: "JSON project", skipped: &skipped) { bytes throws(FormatMistake) in
      try JSONProject(DecodedText(bytes).text, directory: path.parent, inventory: inventory)
    }
    guard let project else { return nil }
    let resolver = TargetResolver(
      origin: path, projectName: path.stem, directory: path.parent, inventory: inventory, disk: disk)
    return (project.root["targets"]?.list ?? []).compactMap(project.describeTarget).map(resolver.resolve)
  }

  private init(_ text: String, directory: String, inventory: Inventory) throws(FormatMistake) {
    root = try PropertyList(json: text)
    tree = JSONFileTree(root["files"]?.list ?? [], projectDirectory: directory)
    self.inventory = inventory
    guard let (word, message) = findSchemaViolation() else { return }
    let prefix = text[..<(text.firstRange(of: "\"\(word)\"")?.lowerBound ?? text.startIndex)]
    throw FormatMistake(line: 1 + prefix.utf8.count { $0 == 10 }, message: message)
  }

  /// What would make the project be misread, with a string of the document that locates it.
  private func findSchemaViolation() -> (word: String, message: String)? {
    guard case .list? = root["files"] else { return ("files", "expected a 'files' array") }
    if let capability = root["required-capabilities"]?.texts.first {
      return (capability, "it requires the capability '\(capability)', which flowcheck does not support")
    }
    if let kind = tree.nodes.map(\.kind).first(where: { !Self.nodeKinds.contains($0) }) {
      return (kind, "'files' has an entry of the unknown kind '\(kind)'")
    }
    guard root["targets"]?.elements.allSatisfy({ $0["name"]?.text != nil }) ?? true else {
      return ("targets", "expected 'targets' to be an array of objects that each have a 'name'")
    }
    return nil
  }

  private func describeTarget(_ target: PropertyList) -> TargetDescription? {
    guard let name = target["name"]?.text, let type = (target["product-type"] ?? target["full-product-type"])?.text
    else { return nil }
    let release = TargetDescription.releaseConfiguration(
      among: (root["configurations"]?.list ?? []).compactMap { $0.text ?? $0["name"]?.text },
      default: root["default-configuration"]?.text)
    let levels = [(root, "configurations"), (target, "specialized-configurations")].map { owner, key in
      let file = owner[key]?.list.first { $0["name"]?.text == release }?["file"]
      return TargetDescription.SettingsLevel(
        configurationFile: file.flatMap(tree.resolve), table: owner["build-settings"]?.table ?? [:])
    }
    let resources = listedFiles(of: target, in: "resources").filter { FileKind(path: $0) == .interface }
    return TargetDescription(
      name: name, productType: type, configuration: release, levels: levels, defaultDeviceFamily: "1",
      listedFiles: listedFiles(of: target, in: "compile-sources") + resources,
      matchedFiles: tree.nodes.filter { $0.kind == "folder" }.flatMap { files(in: $0, ofTarget: name) },
      dependencies: Self.dependencies(of: target))
  }

  /// A membership names its build phase as `target/kind`, or by `id:`.
  private func listedFiles(of target: PropertyList, in phaseKind: String) -> [String] {
    let phaseIDs = (target["build-phases"]?.list ?? []).filter { $0["kind"]?.text == phaseKind }
      .compactMap { $0["id"]?.text }.map { "id:" + $0 }
    let namePath = [target["name"]?.text ?? "", phaseKind]
    let isInPhase = { (membership: PropertyList) in
      let phase = membership["build-phase"] ?? membership
      return (JSONFileTree.components(of: phase).starts(with: namePath) || phaseIDs.contains(phase.text ?? ""))
        && TargetDescription.includesIOS(membership["platforms"])
    }
    return tree.nodes.filter { $0.kind == "file-reference" && $0.memberships.contains(where: isInPhase) }
      .compactMap(\.path)
  }

  private func files(in directory: JSONFileTree.Node, ofTarget name: String) -> [String] {
    guard let path = directory.path else { return [] }
    let sets = (directory.object["membership-exceptions"]?.list ?? []).filter { $0["target"]?.text == name }
    return SynchronizedDirectory(
      path: path, isMember: directory.memberships.contains { $0.text == name },
      exceptions: sets.flatMap { ($0["exclusions"] ?? $0["inclusions"])?.texts ?? [] },
      platformFilters: sets.flatMap { $0["platforms"]?.table ?? [:] },
      opaqueDirectories: directory.object["opaque-folders"]?.texts ?? []
    ).files(in: inventory)
  }

  private static func dependencies(of target: PropertyList) -> [String] {
    ["dependencies", "package-product-members"].flatMap { target[$0]?.list ?? [] }
      .filter { TargetDescription.includesIOS(($0["build-phase"] ?? $0)["platforms"]) }
      .compactMap { $0.text ?? $0["target"]?.text ?? $0["product-name"]?.text }
  }
}
