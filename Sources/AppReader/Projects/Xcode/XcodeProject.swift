import AppSource

/// Reads the targets of an `.xcodeproj` from its `project.pbxproj`.
struct XcodeProject {
  private let path: String
  private let objects: ProjectObjects
  private let synchronizedFolders: [String]
  private let inventory: Inventory

  /// Nil if `file` cannot be read. The cause is then added to `skipped`.
  static func targets(at file: String, inventory: Inventory, disk: Disk, skipped: inout [Skipped]) -> [Target]? {
    let path = file.parent
    guard let list = PropertyList.read(at: file, from: disk, skipped: &skipped) else { return nil }
    guard let objects = ProjectObjects(list, at: path) else {
      let message = "\(disk.shown(file)) has no root object, so it is left out"
      skipped.append(disk.skipped(.invalidFile, file, line: 1, message))
      return nil
    }
    let project = XcodeProject(
      path: path, objects: objects, synchronizedFolders: objects.ids(ofKind: "PBXFileSystemSynchronizedRootGroup"),
      inventory: inventory)
    let resolver = TargetResolver(
      origin: path, projectName: path.stem, directory: objects.folder, inventory: inventory, disk: disk)
    return (objects.root["targets"]?.texts ?? []).compactMap(project.describeTarget).map(resolver.resolve)
  }

  private func describeTarget(_ id: String) -> TargetDescription? {
    guard let object = objects[id], let type = object["productType"]?.text else { return nil }
    let lists = [objects.root, object].map { objects[$0["buildConfigurationList"]?.text] }
    let configurations = lists.map { objects.all("buildConfigurations", of: $0) }
    let release = TargetDescription.releaseConfiguration(
      among: configurations.joined().compactMap { $0["name"]?.text },
      default: lists[1]?["defaultConfigurationName"]?.text)
    return TargetDescription(
      name: object["name"]?.text ?? object["productName"]?.text ?? path.stem, productType: type, configuration: release,
      levels: configurations.compactMap { $0.first { $0["name"]?.text == release } ?? $0.last }.map(settingsLevel),
      defaultDeviceFamily: "1", listedFiles: listedFiles(of: object),
      matchedFiles: synchronizedFolders.flatMap { files(in: $0, of: id) }, dependencies: dependencies(of: object))
  }

  private func settingsLevel(of configuration: PropertyList) -> TargetDescription.SettingsLevel {
    let anchor = objects.path(of: configuration["baseConfigurationReferenceAnchor"]?.text)
    let file =
      objects.path(of: configuration["baseConfigurationReference"]?.text)
      ?? anchor?.resolving(configuration["baseConfigurationReferenceRelativePath"]?.text ?? "")
    return TargetDescription.SettingsLevel(configurationFile: file, table: configuration["buildSettings"]?.table ?? [:])
  }

  private static func isForIOS(_ object: PropertyList) -> Bool {
    TargetDescription.includesIOS(object["platformFilters"] ?? object["platformFilter"])
  }

  private func buildFiles(of target: PropertyList, in phases: Set<String>) -> [PropertyList] {
    objects.all("buildPhases", of: target).filter { phases.contains($0["isa"]?.text ?? "") }
      .flatMap { objects.all("files", of: $0) }.filter(Self.isForIOS)
  }

  private func listedFiles(of target: PropertyList) -> [String] {
    let paths = { (phase: String) in
      buildFiles(of: target, in: [phase]).compactMap { $0["fileRef"]?.text }
        // A localized file is a group of its variants.
        .flatMap { objects[$0]?["children"]?.texts ?? [$0] }.compactMap(objects.path)
    }
    return paths("PBXSourcesBuildPhase") + paths("PBXResourcesBuildPhase").filter { FileKind(path: $0) == .interface }
  }

  private func files(in folderID: String, of targetID: String) -> [String] {
    guard let folder = objects.path(of: folderID) else { return [] }
    let sets = objects.all("exceptions", of: objects[folderID]).filter { $0["target"]?.text == targetID }
    return SynchronizedDirectory(
      path: folder, isMember: objects[targetID]?["fileSystemSynchronizedGroups"]?.texts.contains(folderID) ?? false,
      exceptions: sets.flatMap { $0["membershipExceptions"]?.texts ?? [] },
      platformFilters: sets.flatMap { $0["platformFiltersByRelativePath"]?.table ?? [:] },
      opaqueDirectories: objects[folderID]?["explicitFolders"]?.texts ?? []
    ).files(in: inventory)
  }

  private func dependencies(of target: PropertyList) -> [String] {
    let targets = objects.all("dependencies", of: target).filter(Self.isForIOS)
      .compactMap { objects[$0["target"]?.text]?["name"]?.text ?? $0["name"]?.text }
    let linked = buildFiles(of: target, in: ["PBXFrameworksBuildPhase"]).compactMap {
      objects[$0["productRef"]?.text]?["productName"]?.text
    }
    return targets + linked
  }
}
