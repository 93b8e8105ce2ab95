import AppSource

/// Reads the targets of a Tuist `Project.swift`, as far as they are literal. It is never run.
struct TuistManifest {
  private static let productTypes: [String: String] = [
    "app": "application", "appClip": "application", "appExtension": "app-extension",
    "messagesExtension": "app-extension", "extensionKitExtension": "app-extension", "framework": "framework",
    "staticFramework": "framework", "staticLibrary": "library", "dynamicLibrary": "library", "bundle": "bundle",
    "unitTests": "test", "uiTests": "test", "watch2App": "watch", "watch2Extension": "watch",
    "tvTopShelfExtension": "tv-extension", "commandLineTool": "tool", "macro": "tool",
  ]
  /// The `TARGETED_DEVICE_FAMILY` of each destination, device and platform. It is empty for other platforms.
  private static let deviceFamilies: [String: [String]] = [
    "iPhone": ["1"], "iphone": ["1"], "iPad": ["2"], "ipad": ["2"], "iOS": ["1", "2"], "macCatalyst": [],
    "macWithiPadDesign": [], "appleVisionWithiPadDesign": [], "mac": [], "macOS": [], "appleWatch": [],
    "watchOS": [], "appleTv": [], "tvOS": [], "appleVision": [], "visionOS": [], "vision": [],
  ]

  private let directory: String
  /// What `//` and `.relativeToRoot` start from.
  private let rootDirectory: String
  private let inventory: Inventory
  private let projectSettings: TuistSettings
  private var hasUnknownSources: Bool = false

  static func read(at path: String, summary: FileSummary, inventory: Inventory, disk: Disk) -> ProjectContents {
    let (calls, isComplete) = ManifestEvaluator.evaluate(summary)
    // The outermost call is evaluated last. It may be that of a helper, such as `Project.app(name:)`.
    let project = calls.last { $0.name == "Project" } ?? calls.last
    var manifest = TuistManifest(
      directory: path.parent, rootDirectory: findRoot(above: path, disk: disk), inventory: inventory,
      projectSettings: TuistSettings(project?["settings"]))
    let resolver = TargetResolver(
      origin: path, projectName: project?["name"]?.text ?? path.parent.lastComponent, directory: path.parent,
      inventory: inventory, disk: disk)
    let isTarget = { (call: ManifestCall) in ["target", "Target", "init"].contains(call.name) && call["product"] != nil
    }
    var seen: Set<String> = []
    let targets = calls.filter(isTarget).compactMap { manifest.describeTarget($0) }.filter {
      seen.insert($0.name).inserted
    }
    let areTargetsKnown =
      isComplete && project?.name == "Project"
      && project?["targets"]?.elements.allSatisfy { $0.call.map(isTarget) ?? false } ?? true
    let defaults = manifest.describeSettings(of: project, named: resolver.projectName, productType: "application")
    return ProjectContents(
      targets: targets.map(resolver.resolve), defaults: resolver.resolve(defaults),
      hasUnknownSources: manifest.hasUnknownSources || !areTargetsKnown)
  }

  private static func findRoot(above path: String, disk: Disk) -> String {
    sequence(first: path.parent) { $0 == "/" ? nil : $0.parent }.first { directory in
      ["Tuist", "Tuist.swift", ".git"].contains { disk.exists(directory.child($0)) }
    } ?? disk.root
  }

  private mutating func describeTarget(_ call: ManifestCall) -> TargetDescription? {
    guard let name = call["name"]?.text, let type = call["product"]?.call.flatMap({ Self.productTypes[$0.name] }) else {
      hasUnknownSources = true
      return nil
    }
    var target = describeSettings(of: call, named: name, productType: type)
    // A helper of the same name may supply the sources.
    if call["sources"] == nil, call["buildableFolders"] == nil { hasUnknownSources = true }
    target.matchedFiles =
      matchFiles(call["sources"]).filter { inventory.kinds[$0] != .interface }
      + matchFiles(call["resources"]).filter { inventory.kinds[$0] == .interface }
      + matchFiles(call["buildableFolders"])
    target.dependencies = (call["dependencies"]?.elements ?? []).compactMap(\.call)
      .filter { Self.includesIOS($0["condition"]) }.compactMap { ($0["name"] ?? $0["target"] ?? $0["product"])?.text }
    target.info = call["infoPlist"].flatMap(describeInfo)
    return target
  }

  /// `call` declares a target, or a whole project.
  private func describeSettings(of call: ManifestCall?, named name: String, productType: String) -> TargetDescription {
    let settings = TuistSettings(call?["settings"])
    let release = TargetDescription.releaseConfiguration(
      among: projectSettings.releaseConfigurationNames + settings.releaseConfigurationNames)
    let derived = call.map(Self.deriveSettings) ?? [:]
    return TargetDescription(
      name: name, productType: productType, configuration: release,
      levels: [
        projectSettings.makeLevel(configuration: release, resolvePath: resolvePath),
        settings.makeLevel(configuration: release, derived: derived, resolvePath: resolvePath),
      ])
  }

  /// The build settings that Tuist generates from the destinations, deployment target and product name of `call`.
  private static func deriveSettings(from call: ManifestCall) -> [String: PropertyList] {
    let deployment = (call["deploymentTargets"] ?? call["deploymentTarget"])?.call
    let version = deployment?.name == "iOS" ? deployment?.first : deployment?["iOS"]
    var table = [
      "IPHONEOS_DEPLOYMENT_TARGET": version?.propertyList, "PRODUCT_NAME": call["productName"]?.propertyList,
    ]
    if let destinations = (call["destinations"] ?? deployment?["devices"] ?? call["platform"])?.elements {
      let known = destinations.compactMap { $0.call.flatMap { deviceFamilies[$0.name] } }
      let families = Set(known.joined()).sorted().joined(separator: ",")
      // `platform: .iOS` leaves the devices to the deployment target, which may be computed.
      let isKnown = call["destinations"] != nil || deployment?["devices"] != nil || families.isEmpty
      if isKnown, known.count == destinations.count {
        table["SUPPORTED_PLATFORMS"] = .text(families.isEmpty ? "other" : "iphoneos")
        table["SDKROOT"] = .text("auto")
        table["TARGETED_DEVICE_FAMILY"] = .text(families)
      }
    }
    return table.compactMapValues(\.self)
  }

  private func describeInfo(_ value: ManifestValue) -> TargetDescription.Info? {
    guard let call = value.call, ["extendingDefault", "dictionary"].contains(call.name) else {
      return resolvePath(value.call?.name == "file" ? value.call?.first ?? .unknown : value).map { .file($0) }
    }
    return call.first?.propertyList.map { .generated($0) }
  }

  /// The files of a list of globs or buildable folders. A computed element sets `hasUnknownSources`.
  private mutating func matchFiles(_ value: ManifestValue?) -> [String] {
    (value?.elements ?? []).flatMap { element -> [String] in
      if let pattern = resolvePath(element) { return inventory.sources(matching: pattern, in: directory) }
      let call = element.call
      switch call?.name {
      case "sourceFilesList", "SourceFilesList", "paths", "resources", "ResourceFileElements":
        return matchFiles(call?.first)
      case "glob", "generated":
        guard Self.includesIOS(call?["compilationCondition"] ?? call?["inclusionCondition"]) else { return [] }
        let excluded = Set(matchFiles(call?["excluding"]))
        return matchFiles(call?.first).filter { !excluded.contains($0) }
      case "folder":
        let excluded = call.map(excludedFiles) ?? []
        return matchFiles(call?.first).filter { !excluded.contains($0) }
      case "folderReference": return []
      default:
        hasUnknownSources = true
        return []
      }
    }
  }

  /// The files that the `exceptions` of a buildable folder exclude.
  private func excludedFiles(inFolder call: ManifestCall) -> Set<String> {
    guard let folder = call.first.flatMap(resolvePath), let exceptions = call["exceptions"] else { return [] }
    let list = exceptions.call?.name == "exceptions" ? exceptions.call?.first : exceptions
    let patterns = (list?.elements ?? []).flatMap { $0.call?["excluded"]?.texts ?? [] }
    return Set(patterns.flatMap { inventory.sources(matching: $0, in: folder) })
  }

  /// The absolute path that a Tuist `Path` means. Nil if `value` is computed or is no path.
  private func resolvePath(_ value: ManifestValue) -> String? {
    if let text = value.text {
      return text.hasPrefix("//") ? rootDirectory.resolving(String(text.dropFirst(2))) : directory.resolving(text)
    }
    guard let call = value.call, let text = call.first?.text else { return nil }
    if call.name == "relativeToRoot" { return rootDirectory.resolving(text) }
    return ["path", "Path", "relativeToManifest", "relativeToCurrentFile"].contains(call.name)
      ? resolvePath(.text(text)) : nil
  }

  /// `condition` is written `.when([.ios])`. A computed one is true.
  private static func includesIOS(_ condition: ManifestValue?) -> Bool {
    let platforms = condition?.call?.name == "when" ? condition?.call?.first?.caseNames ?? [] : []
    return platforms.isEmpty || platforms.contains("ios")
  }
}
