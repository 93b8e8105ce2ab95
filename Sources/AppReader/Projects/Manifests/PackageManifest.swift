import AppSource

/// Finds the targets of a `Package.swift` by reading it. It is never run.
struct PackageManifest {
  private static let roles: [String: Target.Role] = [
    "target": .library, "executableTarget": .tool, "testTarget": .tests, "macro": .tool, "plugin": .tool,
  ]

  private let path: String
  private let inventory: Inventory
  private let calls: [ManifestCall]
  /// The language mode that the tools version implies.
  private let defaultLanguageMode: String

  static func read(at path: String, summary: FileSummary, inventory: Inventory, disk: Disk) -> ProjectContents {
    let (calls, isComplete) = ManifestEvaluator.evaluate(summary)
    let toolsVersion = (try? disk.text(at: path))?.prefix { !$0.isNewline }.drop { !$0.isNumber }
    let manifest = PackageManifest(
      path: path, inventory: inventory, calls: calls, defaultLanguageMode: String(toolsVersion ?? ""))
    var contents = manifest.readTargets()
    let package = calls.first { $0.name == "Package" }
    let isLiteral = { (target: ManifestValue) in target.call?["name"] != nil }
    let areTargetsLiteral = package.map { $0["targets"]?.elements.allSatisfy(isLiteral) ?? true } ?? false
    if !isComplete || !areTargetsLiteral { contents.hasUnknownSources = true }
    return contents
  }

  /// For a manifest with unknown sources: a target for each topmost directory of `files` whose name is in `imports`.
  static func inferTargets(at path: String, files: [String], imports: Set<String>) -> [Target] {
    let groups = Dictionary(grouping: files) { file in
      file.parent.relative(to: path.parent).components.first { imports.contains($0.asIdentifier) } ?? ""
    }
    return groups.filter { !$0.key.isEmpty }.sorted { $0.key < $1.key }.map { name, files in
      Target(
        name: name, module: name.asIdentifier, role: .library, origin: path, files: files, conditions: ["SWIFT_PACKAGE"]
      )
    }
  }

  private func readTargets() -> ProjectContents {
    // A product and a plugin's use have these names too. A dependency is written `.target(name:)`, with less in it.
    let declarations = calls.filter { call in
      Self.roles[call.name] != nil && call["name"] != nil
        && ["condition", "package", "targets"].allSatisfy { call[$0] == nil }
    }
    var contents = ProjectContents()
    var seen = Set(
      calls.filter { ["binaryTarget", "systemLibrary"].contains($0.name) }.compactMap { $0["name"]?.text })
    for call in declarations.sorted(by: { $0.arguments.count > $1.arguments.count }) {
      let name = call["name"]?.text
      guard name.map({ seen.insert($0).inserted }) ?? true else { continue }
      let isOnlyOfKind = declarations.allSatisfy { $0.name != call.name || $0["name"]?.text == name }
      if let name, let directory = findDirectory(of: call, named: name, isOnlyOfKind: isOnlyOfKind) {
        contents.targets.append(makeTarget(call, named: name, in: directory))
      } else {
        contents.hasUnknownSources = true
      }
    }
    contents.targets.sort { $0.name < $1.name }
    return contents
  }

  /// Nil if the path is computed, or does not exist. Only the one target of its kind may lie right in `Sources`.
  private func findDirectory(of call: ManifestCall, named name: String, isOnlyOfKind: Bool) -> String? {
    let parents = (call.name == "testTarget" ? ["Tests"] : []) + ["Sources", "Source", "src", "srcs", "Plugins"]
    let defaults = parents.map { $0.child(name) } + (isOnlyOfKind ? [parents[0]] : [])
    return (call["path"]?.texts ?? defaults).lazy.map { inventory.resolve(path.parent.resolving($0)) }
      .first(where: Disk.isFolder)
  }

  private func makeTarget(_ call: ManifestCall, named name: String, in directory: String) -> Target {
    let match = { (paths: [String]) in Set(paths.flatMap { inventory.sources(in: directory.resolving($0)) }) }
    let excluded = match(call["exclude"]?.texts ?? [])
    let listed = call["sources"].flatMap { $0.texts.count == $0.elements.count ? match($0.texts) : nil }
    let files = inventory.sources(in: directory).filter { file in
      !excluded.contains(file) && (listed?.contains(file) != false || inventory.kinds[file] == .interface)
    }
    let isApp = !products(ofKind: "iOSApplication", having: name).isEmpty
    var target = Target(
      name: name, module: name.asIdentifier, role: isApp ? .library : Self.roles[call.name] ?? .tool, origin: path,
      files: files)
    let settings = call["swiftSettings"]?.elements.compactMap(\.call) ?? []
    target.conditions = Set(["SWIFT_PACKAGE"] + settings.compactMap(Self.definedCondition))
    if let mode = BuildConfiguration.condition(forLanguageMode: languageMode(settings)) {
      target.conditions.insert(mode)
    }
    target.libraries = products(ofKind: "library", having: name)
    return target
  }

  private func languageMode(_ settings: [ManifestCall]) -> String {
    let package = calls.first { $0.name == "Package" }
    let modes =
      settings.first { $0.name == "swiftLanguageMode" }?.first ?? package?["swiftLanguageModes"]
      ?? package?["swiftLanguageVersions"]
    return modes?.caseNames.filter { $0 != "version" }.max().map { String($0.dropFirst()) } ?? defaultLanguageMode
  }

  private func products(ofKind kind: String, having target: String) -> [String] {
    calls.filter { $0.name == kind && $0["targets"]?.texts.contains(target) == true }.compactMap { $0["name"]?.text }
  }

  /// `.define("NAME")`, unless it is for debug builds or other platforms.
  private static func definedCondition(_ setting: ManifestCall) -> String? {
    let condition = setting.arguments.dropFirst().first?.value.call
    guard setting.name == "define", condition?["configuration"]?.caseNames != ["debug"],
      condition?["platforms"]?.caseNames.contains("iOS") ?? true
    else { return nil }
    return setting.first?.text
  }
}
