import AppSource

/// Reads the targets that XcodeGen would generate from a `project.yml`.
struct XcodeGenProject {
  private let spec: PropertyList
  private let directory: String
  private let inventory: Inventory
  private let configurationNames: [String]
  private let release: String

  static func read(at path: String, inventory: Inventory, disk: Disk, skipped: inout [Skipped]) -> ProjectContents {
    var loader = XcodeGenSpec(projectDirectory: path.parent, inventory: inventory, disk: disk)
    let spec = loader.load(path)
    skipped += loader.skipped
    // Other tools have a file of this name too.
    guard let spec, ["targets", "settings", "configFiles", "options"].contains(where: { spec[$0] != nil }) else {
      return ProjectContents()
    }
    let project = XcodeGenProject(spec, directory: path.parent, inventory: inventory)
    let resolver = TargetResolver(
      origin: path, projectName: spec["name"]?.text ?? path.parent.lastComponent, directory: path.parent,
      inventory: inventory, disk: disk)
    let targets = (spec["targets"]?.table ?? [:]).sorted { $0.key < $1.key }.flatMap(expandPlatforms)
    let defaults = TargetDescription(
      name: resolver.projectName, productType: "application", configuration: project.release,
      levels: [project.presets(for: spec, platform: "iOS"), project.settingsLevel(of: spec)])
    return ProjectContents(
      targets: targets.map(project.describeTarget).map(resolver.resolve), defaults: resolver.resolve(defaults),
      hasUnknownSources: !loader.skipped.isEmpty || hasUnknownSources(targets.map(\.target)))
  }

  private init(_ spec: PropertyList, directory: String, inventory: Inventory) {
    (self.spec, self.directory, self.inventory) = (spec, directory, inventory)
    let types = spec["configs"]?.table ?? ["Debug": .text("debug"), "Release": .text("release")]
    configurationNames = types.keys.sorted()
    let releaseNames = configurationNames.filter { types[$0]?.text == "release" }
    release = TargetDescription.releaseConfiguration(among: releaseNames.isEmpty ? configurationNames : releaseNames)
  }

  /// A list of platforms declares one target for each.
  private static func expandPlatforms(key: String, target: PropertyList) -> [(name: String, target: PropertyList)] {
    guard case .list(let platforms)? = target["platform"] else { return [(target["name"]?.text ?? key, target)] }
    return platforms.compactMap(\.text).map { platform in
      var table = XcodeGenSpec.substitute(["platform": platform], in: target).table
      (table["platform"], table["productName"]) = (.text(platform), .text(key))
      let suffix = table["platformSuffix"].map { $0.text ?? "" } ?? "_" + platform
      return ((table["platformPrefix"]?.text ?? "") + (table["name"]?.text ?? key) + suffix, .table(table))
    }
  }

  /// True if a path depends on an environment variable, or if no app has sources.
  private static func hasUnknownSources(_ targets: [PropertyList]) -> Bool {
    let apps = targets.filter { $0["type"]?.text == "application" }
    return targets.flatMap(sources).contains { $0.path.contains("${") }
      || !apps.isEmpty && apps.flatMap(sources).isEmpty
  }

  private static func sources(of target: PropertyList) -> [(path: String, options: PropertyList)] {
    (target["sources"]?.elements ?? []).compactMap { source in
      (source.text ?? source["path"]?.text).map { ($0, source) }
    }
  }

  private func describeTarget(name: String, target: PropertyList) -> TargetDescription {
    let destinations = target["supportedDestinations"]?.texts ?? []
    let platform = destinations.contains("iOS") ? "iOS" : destinations.first ?? target["platform"]?.text ?? "iOS"
    var projectLevel = settingsLevel(of: spec)
    // The device family that destinations imply is a target setting, so it overrides the project's.
    if !destinations.isEmpty { projectLevel.table["TARGETED_DEVICE_FAMILY"] = nil }
    let sources = Self.sources(of: target).map {
      (path: inventory.resolve(directory.resolving($0.path)), options: $0.options)
    }
    let infoFiles = inventory.files(of: .propertyList).filter { $0.lastComponent == "Info.plist" }
    let infoFile = sources.lazy.compactMap { source in
      infoFiles.filter { $0.isInside(source.path) }.min { $0.components.count < $1.components.count }
    }.first
    return TargetDescription(
      name: name, productType: target["type"]?.text ?? "", configuration: release,
      levels: [presets(for: target, platform: platform), projectLevel, settingsLevel(of: target)],
      defaultDeviceFamily: "1,2",
      listedFiles: sources.filter { $0.path.pathExtension == "swift" && $0.options.table["optional"] == nil }
        .filter { Self.isCompiled($0.options) }.map(\.path),
      matchedFiles: sources.flatMap(files),
      dependencies: (target["dependencies"]?.list ?? []).flatMap(Self.dependencyNames),
      info: target["info"].map { .generated($0["properties"] ?? .table([:])) } ?? infoFile.map { .file($0) })
  }

  /// The settings that XcodeGen derives from other keys, unless the spec sets them.
  private func presets(for target: PropertyList, platform: String) -> TargetDescription.SettingsLevel {
    let version = target["deploymentTarget"] ?? spec["options"]?["deploymentTarget"]
    let table: [String: PropertyList?] = [
      "SDKROOT": .text("iphoneos"), "SUPPORTED_PLATFORMS": platform == "iOS" ? nil : .text(platform),
      "IPHONEOS_DEPLOYMENT_TARGET": version?["iOS"] ?? version, "PRODUCT_NAME": target["productName"],
      "SWIFT_VERSION": .text("5.0"),
    ]
    return TargetDescription.SettingsLevel(table: table.compactMapValues(\.self))
  }

  /// `owner` is the spec or one of its targets.
  private func settingsLevel(of owner: PropertyList) -> TargetDescription.SettingsLevel {
    var remainingGroupCount = 1000
    return TargetDescription.SettingsLevel(
      configurationFile: owner["configFiles"]?[release]?.text.map(directory.resolving),
      table: flatten(owner["settings"], remainingGroupCount: &remainingGroupCount))
  }

  /// Merges `groups`, `base` and `configs`, in that order. `remainingGroupCount` bounds groups that include themselves.
  private func flatten(_ settings: PropertyList?, remainingGroupCount: inout Int) -> [String: PropertyList] {
    guard let settings else { return [:] }
    guard ["groups", "base", "configs"].contains(where: { settings[$0] != nil }) else { return settings.table }
    var table: [String: PropertyList] = [:]
    for group in settings["groups"]?.texts ?? [] where remainingGroupCount > 0 {
      remainingGroupCount -= 1
      table.merge(flatten(spec["settingGroups"]?[group], remainingGroupCount: &remainingGroupCount)) { $1 }
    }
    table.merge(settings["base"]?.table ?? [:]) { $1 }
    // A key matches each configuration whose name contains it, unless it is the exact name of another.
    let keys = (settings["configs"]?.table ?? [:]).keys.filter {
      release.lowercased().contains($0.lowercased()) && ($0 == release || !configurationNames.contains($0))
    }
    for key in keys.sorted(by: { ($0.count, $0) < ($1.count, $1) }) {
      table.merge(flatten(settings["configs"]?[key], remainingGroupCount: &remainingGroupCount)) { $1 }
    }
    return table
  }

  /// False for a folder reference, and for a source that is in no build phase or only built for other platforms.
  private static func isCompiled(_ options: PropertyList) -> Bool {
    options["type"]?.text != "folder" && options["buildPhase"]?.text != "none"
      && TargetDescription.includesIOS(options["destinationFilters"])
  }

  private func files(at path: String, options: PropertyList) -> [String] {
    guard Self.isCompiled(options) else { return [] }
    let match = { (key: String) in
      (options[key]?.texts ?? []).filter { !$0.isEmpty }.flatMap { inventory.sources(matching: "./" + $0, in: path) }
    }
    let excluded = Set(match("excludes") + match("explicitFolders"))
    let included = options["includes"]?.texts.isEmpty == false ? match("includes") : inventory.sources(in: path)
    let infersDestination = ["true", "yes"].contains(options["inferDestinationFiltersByPath"]?.text?.lowercased())
    return included.filter { file in
      !excluded.contains(file) && !(infersDestination && Self.namesOtherDestination(file.relative(to: directory)))
        && (options["buildPhase"]?.text != "resources" || inventory.kinds[file] == .interface)
    }
  }

  /// The rule of `inferDestinationFiltersByPath`: a directory such as `tvOS`, or a file such as `Home_tvOS.swift`.
  private static func namesOtherDestination(_ relativePath: String) -> Bool {
    let path = "/" + relativePath.lowercased()
    let destination = ["ios", "tvos", "watchos", "visionos", "macos", "maccatalyst"].first {
      path.contains("/\($0)/") || path.hasSuffix("_\($0).swift")
    }
    return destination != nil && destination != "ios"
  }

  private static func dependencyNames(_ dependency: PropertyList) -> [String] {
    guard TargetDescription.includesIOS(dependency["destinationFilters"]) else { return [] }
    // A target of another project is written `Project/Target`.
    if let target = dependency["target"]?.text { return [target.lastComponent] }
    return (dependency["products"] ?? dependency["product"] ?? dependency["package"])?.texts ?? []
  }
}
