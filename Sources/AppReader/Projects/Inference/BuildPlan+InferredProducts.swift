import AppSource

/// Makes products of the files that no project or manifest lists.
extension BuildPlan {
  /// Adds a product for each entry point among the loose files, and gives the declared products those that a manifest
  /// may have computed. If no product is declared and there are not several entry points, all loose files are one app.
  mutating func inferProducts() {
    let declared = products
    let candidates = looseFiles.filter { !isCoveredByProject($0) }
    let classifier = LooseFiles(candidates, under: roots, disk: disk)
    let entries = EntryPoint.findAll(
      in: candidates.filter { classifier.role(of: $0) == .app }, store: store, disk: disk)
    let hasApp = entries.contains { $0.role == .app }
    guard declared.isEmpty || hasApp || !incompleteManifests.isEmpty else { return }
    let files = addLeftOutTargets(of: candidates, classifiedBy: classifier)
    let infoFiles = inventory.files(of: .propertyList).filter {
      classifier.role(of: $0) == .app && !isCoveredByProject($0)
    }
    let packageApps = declared.isEmpty ? promotePackageApps(besideLooseApp: hasApp) : []
    let recipients = packageApps + (incompleteManifests.isEmpty ? [] : declared)
    let templates = findTemplates()
    if hasApp, entries.count > 1 || !recipients.isEmpty {
      let partition = FilePartition(files, entryFiles: entries.map(\.file), store: store, disk: disk)
      for entry in entries {
        let nearestInfoFiles = infoFiles.filter { partition.findNearestEntryFiles(to: $0).contains(entry.file) }
        let app = makeTarget(for: entry, in: partition)
        addProduct(app, template: Self.selectTemplate(from: templates, for: entry.file), infoFiles: nearestInfoFiles)
      }
      shareReferencedFiles(of: partition, with: recipients)
    } else if recipients.isEmpty {
      let name = (roots.count == 1 && Disk.isFolder(roots[0]) ? roots[0] : disk.root).lastComponent
      let app = Target(name: name, module: name.asIdentifier, role: .app, origin: disk.root, files: files)
      let template = (entries.first?.file ?? files.first).flatMap { Self.selectTemplate(from: templates, for: $0) }
      addProduct(app, template: template, infoFiles: infoFiles)
    } else {
      share(declared.isEmpty ? files : files.filter(mayBeComputedSource), with: recipients)
    }
    guard declared.isEmpty else { return }
    let libraries = targets.filter { $0.role == .library }.map(\.name)
    for index in products where targets[index].role == .app { targets[index].dependencies = libraries }
  }

  /// True if the nearest project around `file` has a product and lists all of its sources.
  private func isCoveredByProject(_ file: String) -> Bool {
    let depth = { (origins: [String]) in origins.map(\.parent).filter(file.isInside).map(\.utf8.count).max() ?? -1 }
    return depth(products.map { targets[$0].origin }) > depth(incompleteManifests)
  }

  /// Makes a library of each executable that shows views. If there is more than one app, each library with an app's
  /// entry point becomes a product. Returns the indices of those.
  private mutating func promotePackageApps(besideLooseApp: Bool) -> [Int] {
    for index in targets.indices where targets[index].role == .tool && targets[index].origin != disk.root {
      let heads = LooseFiles(targets[index].files, under: roots, disk: disk)
      let showsViews = targets[index].files.contains { !heads.imports($0).isDisjoint(with: ["UIKit", "SwiftUI"]) }
      if showsViews { targets[index].role = .library }
    }
    let apps = targets.indices.filter { index in
      targets[index].role == .library
        && EntryPoint.findAll(in: targets[index].files, store: store, disk: disk).contains {
          $0.isMarked && $0.role == .app
        }
    }
    guard apps.count > (besideLooseApp ? 0 : 1) else { return [] }
    for index in apps { targets[index].role = .app }
    products += apps
    return apps
  }

  /// The sources of a package are inside its directory, but those of a generated project may be anywhere.
  private func mayBeComputedSource(_ file: String) -> Bool {
    incompleteManifests.contains { $0.lastComponent != "Package.swift" || file.isInside($0.parent) }
  }

  /// An app from a manifest gets all of `files`, which may be its computed sources.
  private mutating func share(_ files: [String], with recipients: [Int]) {
    guard !files.isEmpty else { return }
    let apps = recipients.filter { targets[$0].role == .app && targets[$0].origin.pathExtension != "xcodeproj" }
    for index in apps { targets[index].sharedFiles = files }
    let partition = FilePartition(files, entryFiles: [], store: store, disk: disk)
    shareReferencedFiles(of: partition, with: recipients.filter { !apps.contains($0) })
  }

  private mutating func shareReferencedFiles(of partition: FilePartition, with recipients: [Int]) {
    for index in recipients { targets[index].sharedFiles = partition.findReferencedFiles(from: targets[index].files) }
  }

  private func makeTarget(for entry: EntryPoint, in partition: FilePartition) -> Target {
    let own = partition.ownFiles(of: entry.file)
    // An extension is a small part of its app, so it gets only what it refers to.
    let tied = entry.role == .app ? partition.tiedFiles(of: entry.file) : []
    let isGeneric = [nil, "AppDelegate", "SceneDelegate"].contains(entry.typeName) && entry.file.parent != disk.root
    let name = isGeneric ? disk.shown(entry.file.parent) : entry.typeName ?? disk.root.lastComponent
    return Target(
      name: name, module: name.asIdentifier, role: entry.role, origin: disk.root, files: own,
      sharedFiles: tied + partition.findReferencedFiles(from: own + tied))
  }

  /// The `inferred` target gets the settings of `template`. An app also takes over the template's files.
  private mutating func addProduct(_ inferred: Target, template: Target?, infoFiles: [String]) {
    var target = template ?? inferred
    (target.name, target.module, target.role) = (inferred.name, inferred.module, inferred.role)
    (target.files, target.sharedFiles) = (inferred.files, inferred.sharedFiles)
    if let template, target.role == .app {
      target.files += template.files
      let declaration = targets.firstIndex {
        $0.name == template.name && $0.origin == template.origin && $0.role == .app
      }
      if let declaration { targets[declaration].files = [] }
    }
    if target.role != .app || !target.launch.isKnown { target.launch = inferLaunch(from: infoFiles, role: target.role) }
    products.append(targets.count)
    targets.append(target)
  }

  /// For each generator manifest, the apps whose entry point is not among their known sources, or else its defaults.
  private func findTemplates() -> [Target] {
    defaults.flatMap { project in
      let apps = targets.filter { target in
        target.origin == project.origin && target.role == .app
          && (target.files.isEmpty || incompleteManifests.contains(target.origin))
          && EntryPoint.findAll(in: target.files, store: store, disk: disk).isEmpty
      }
      return apps.isEmpty ? [project] : apps
    }
  }

  /// The template of the nearest manifest around `file`. Of several, the one that is named in the path of `file`.
  private static func selectTemplate(from templates: [Target], for file: String) -> Target? {
    let enclosing = templates.filter { file.isInside($0.origin.parent) }
    let deepest = enclosing.map(\.origin.parent).max { $0.utf8.count < $1.utf8.count }
    let nearest = enclosing.filter { $0.origin.parent == deepest }
    guard nearest.count > 1 else { return nearest.first }
    return nearest.first { file.relative(to: $0.origin.parent).components.contains($0.name) }
  }

  /// From the topmost of `infoFiles` that names a start, or else from one that is an iOS app's.
  private mutating func inferLaunch(from infoFiles: [String], role: Target.Role) -> LaunchSettings {
    let settings = BuildSettings(configuration: "Release")
    let candidates = infoFiles.sorted { $0.components.count < $1.components.count }.compactMap { path in
      PropertyList.read(at: path, from: disk, skipped: &skipped).map {
        ($0, LaunchSettings(info: $0, settings: settings))
      }
    }
    guard role == .app else { return candidates.first { $0.0["NSExtension"] != nil }?.1 ?? LaunchSettings() }
    let appKeys = ["UIApplicationSceneManifest", "UILaunchStoryboardName", "UILaunchScreen", "LSRequiresIPhoneOS"]
    let apps = candidates.filter { $0.0["NSExtension"] == nil }
    let chosen =
      apps.first { $0.1.storyboard != nil || $0.1.sceneDelegate != nil }
      ?? apps.first { info, _ in appKeys.contains { info[$0] != nil } }
      ?? (candidates.count == 1 ? candidates.first { $0.1.storyboard != nil || $0.1.principalClass != nil } : nil)
    return chosen?.1 ?? LaunchSettings()
  }
}
