import AppSource

/// Makes modules of the files that no project or manifest lists.
extension BuildPlan {
  /// The sources that are in no target.
  var looseFiles: [String] {
    let claimed = Set(targets.flatMap(\.files))
    return inventory.sources.filter { !claimed.contains($0) }
  }

  /// Where a package computes its targets, each of its directories that is imported by name is a module.
  mutating func inferPackageTargets() {
    let manifests = incompleteManifests.filter { $0.lastComponent == "Package.swift" }
    guard !manifests.isEmpty else { return }
    let all = LooseFiles(inventory.sources, under: roots, disk: disk)
    let imports = Set(inventory.sources.flatMap(all.imports)).subtracting(targets.map(\.module))
    for manifest in manifests.sorted(by: { $0.utf8.count > $1.utf8.count }) {
      let files = looseFiles.filter { $0.isInside(manifest.parent) && all.role(of: $0) == .app }
      targets += PackageManifest.inferTargets(at: manifest, files: files, imports: imports)
    }
  }

  /// A pod that is developed in the repository is a module of whatever imports it.
  mutating func addPods() {
    for podspec in inventory.files(of: .podspec).sorted(by: { $0.utf8.count > $1.utf8.count }) {
      let files = looseFiles.filter { $0.isInside(podspec.parent) }
      let included = addLeftOutTargets(of: files, classifiedBy: LooseFiles(files, under: roots, disk: disk))
      targets.append(
        Target(name: podspec.stem, module: podspec.stem.asIdentifier, role: .library, origin: podspec, files: included))
    }
  }

  /// Adds a target for each kind of file that is no part of an app, and returns the other files.
  mutating func addLeftOutTargets(of files: [String], classifiedBy classifier: LooseFiles) -> [String] {
    let groups = Dictionary(grouping: files, by: classifier.role)
    for role in [Target.Role.tests, .otherPlatform, .tool] {
      targets.append(Target(name: "", module: "", role: role, origin: disk.root, files: groups[role] ?? []))
    }
    return groups[.app] ?? []
  }
}
