import AppSource

/// Evaluates the build settings of a `TargetDescription`, and makes a `Target` of it. Every project format uses it.
struct TargetResolver {
  /// The `.xcodeproj` or the manifest.
  let origin: String
  let projectName: String
  /// `SRCROOT`.
  let directory: String
  let inventory: Inventory
  let disk: Disk

  func resolve(_ description: TargetDescription) -> Target {
    let (settings, unreadConfigurationFiles) = evaluateSettings(of: description)
    let isComplete = unreadConfigurationFiles.isEmpty
    let isBuilt = Self.makeFileFilter(settings)
    let listed = description.listedFiles.filter(isBuilt).map(inventory.resolve)
    var target = Target(
      name: description.name, module: (settings["PRODUCT_MODULE_NAME"] ?? description.name).asIdentifier,
      role: Self.role(of: description.productType, settings), origin: origin,
      files: Set(listed.compactMap(inventory.source) + description.matchedFiles.filter(isBuilt)).sorted())
    if target.role != .tests, settings["SDKROOT"] == nil, isForOtherPlatform(target.files) {
      target.role = .otherPlatform
    }
    target.conditions = Self.conditions(in: settings)
    target.dependencies = description.dependencies
    guard target.isProduct || target.role == .library else { return target }
    target.skipped =
      unreadConfigurationFiles
      + listed.filter { $0.pathExtension == "swift" && !disk.exists($0) }.map {
        disk.skipped(.unreadable, $0, "the project lists this file, but it is not there; it may be generated")
      }
    guard target.isProduct else { return target }
    let family = settings["TARGETED_DEVICE_FAMILY"] ?? (isComplete ? description.defaultDeviceFamily : nil)
    target.runsOnIPad = family?.contains("2")
    target.deploymentTarget = settings["IPHONEOS_DEPLOYMENT_TARGET"].flatMap(OSVersion.init(parsing:))
    let info = readInfo(description.info, of: &target, settings: settings, areSettingsComplete: isComplete)
    target.launch = LaunchSettings(info: info, settings: settings)
    // An app cannot start without its first storyboard, wherever that is kept.
    let isStart = { (file: String) in file.pathExtension == "storyboard" && file.stem == target.launch.storyboard?.text
    }
    if !target.files.isEmpty, !target.files.contains(where: isStart) {
      target.files += listed.filter { isStart($0) && disk.exists($0) }.prefix(1)
    }
    return target
  }

  private func evaluateSettings(of description: TargetDescription) -> (BuildSettings, unread: [Skipped]) {
    var settings = BuildSettings(
      configuration: description.configuration,
      builtIns: [
        "SRCROOT": directory, "SOURCE_ROOT": directory, "PROJECT_DIR": directory, "PROJECT_NAME": projectName,
        "TARGET_NAME": description.name, "PRODUCT_NAME": description.name,
        "CONFIGURATION": description.configuration, "PLATFORM_NAME": "iphoneos",
      ])
    settings.define("PRODUCT_MODULE_NAME", as: "$(PRODUCT_NAME:c99extidentifier)")
    var reader = ConfigurationFileReader(projectDirectory: directory, inventory: inventory, disk: disk)
    for level in description.levels {
      if let file = level.configurationFile { reader.read(file, referrer: disk.shown(origin), into: &settings) }
      settings.add(level.table)
    }
    return (settings, reader.skipped)
  }

  /// The filter rejects a file that `EXCLUDED_SOURCE_FILE_NAMES` matches, unless `INCLUDED_SOURCE_FILE_NAMES` does.
  private static func makeFileFilter(_ settings: BuildSettings) -> (String) -> Bool {
    let excluded = settings.words("EXCLUDED_SOURCE_FILE_NAMES")
    let included = settings.words("INCLUDED_SOURCE_FILE_NAMES")
    return { file in
      !excluded.contains { path(file, matches: $0) } || included.contains { path(file, matches: $0) }
    }
  }

  /// An absolute `pattern` matches the whole of `path`, and any other its last components. No wildcard matches `/`.
  private static func path(_ path: String, matches pattern: String) -> Bool {
    let (names, patterns) = (path.components, pattern.components)
    return (pattern.hasPrefix("/") ? names.count == patterns.count : names.count >= patterns.count)
      && zip(names.reversed(), patterns.reversed()).allSatisfy(Glob.name)
  }

  private static func role(of type: String, _ settings: BuildSettings) -> Target.Role {
    if type.contains("test") { return .tests }
    let families = settings["TARGETED_DEVICE_FAMILY"] ?? "1"
    let platforms = settings["SUPPORTED_PLATFORMS"] ?? settings["SDKROOT"] ?? "iphoneos"
    guard platforms.contains("iphone") || platforms == "auto", families.contains("1") || families.contains("2"),
      !type.contains("watch"), !type.contains("tv-")
    else { return .otherPlatform }
    if type.contains("application") { return .app }
    if type.contains("extension") { return .appExtension }
    return type.contains("framework") || type.contains("library") || type.contains("bundle") ? .library : .tool
  }

  private func readInfo(
    _ info: TargetDescription.Info?, of target: inout Target, settings: BuildSettings, areSettingsComplete: Bool
  ) -> PropertyList? {
    var path = settings["INFOPLIST_FILE"].map { directory.resolving($0.filter { $0 != "\"" }) }
    switch info {
    case .generated(let list): return list
    case .file(let defaultPath): path = path ?? defaultPath
    case nil: path = path ?? (areSettingsComplete ? nil : nearestPropertyList(to: target))
    }
    return path.flatMap { PropertyList.read(at: inventory.resolve($0), from: disk, skipped: &target.skipped) }
  }

  /// For a target whose configuration file is missing: the list beside its app delegate, or its only controllers.
  private func nearestPropertyList(to target: Target) -> String? {
    let ending = target.role == .app ? "AppDelegate.swift" : "Controller.swift"
    let starts = target.files.filter { $0.hasSuffix(ending) }
    let lists = inventory.files(of: .propertyList).filter { list in
      list.lastComponent == "Info.plist" && starts.contains { $0.isInside(list.parent) }
        && (try? disk.text(at: list))?.contains("<key>NSExtension</key>") == (target.role == .appExtension)
    }
    return lists.count == 1 ? lists[0] : nil
  }

  /// For a target whose settings do not tell.
  private func isForOtherPlatform(_ files: [String]) -> Bool {
    let heads = files.filter { $0.pathExtension == "swift" }.map { FileHead((try? disk.text(at: $0)) ?? "") }
    return heads.count(where: \.isForOtherPlatform) > heads.count { $0.imports.contains("UIKit") }
  }

  private static func conditions(in settings: BuildSettings) -> Set<String> {
    let flags = settings.words("OTHER_SWIFT_FLAGS")
    let defined = zip([""] + flags, flags).compactMap { before, flag -> String? in
      if before == "-D" { return flag }
      return flag.hasPrefix("-D") && flag != "-D" && before != "-Xcc" ? String(flag.dropFirst(2)) : nil
    }
    let languageMode = settings["SWIFT_VERSION"].flatMap(BuildConfiguration.condition(forLanguageMode:))
    return Set(settings.words("SWIFT_ACTIVE_COMPILATION_CONDITIONS") + defined + [languageMode].compactMap(\.self))
  }
}
