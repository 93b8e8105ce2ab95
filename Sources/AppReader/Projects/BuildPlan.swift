import AppSource
import Foundation

/// The targets of every project and package, and which of them are analysed as products.
struct BuildPlan {
  var targets: [Target] = []
  /// Indices in `targets`, the main app first.
  var products: [Int] = []
  var skipped: [Skipped] = []
  /// The manifests that may have targets or sources that reading them does not reveal.
  private(set) var incompleteManifests: [String] = []
  /// The `ProjectContents.defaults` of every manifest.
  private(set) var defaults: [Target] = []
  let roots: [String]
  let inventory: Inventory
  let disk: Disk
  let store: FileStore

  init(roots: [String], inventory: Inventory, disk: Disk, store: FileStore) {
    (self.roots, self.inventory, self.disk, self.store) = (roots, inventory, disk, store)
    readProjects()
    inferPackageTargets()
    products = targets.indices.filter { targets[$0].isProduct }
    if products.contains(where: reachesSwift) { addPods() } else { products = [] }
    let declaredCount = products.count
    inferProducts()
    // The first product names the flow's screens, so an inferred app does not displace one that a project declares.
    let hasDeclaredApp = products.prefix(declaredCount).contains {
      targets[$0].role == .app && !targets[$0].files.isEmpty
    }
    let boundary = hasDeclaredApp ? declaredCount : 0
    products = sortByPriority(products[..<boundary]) + sortByPriority(products[boundary...])
  }

  /// The library that a dependency or an import names.
  func libraries(named name: String, from user: Int) -> [Int] {
    let all = targets.indices.filter { index in
      let target = targets[index]
      return target.role == .library
        && (target.module == name || target.name == name || target.libraries.contains(name))
    }
    // Of two with one name, the nearer is meant.
    let distance = { (index: Int) in targets[index].origin.relative(to: targets[user].origin).components.count }
    guard let nearest = all.filter({ !targets[$0].files.isEmpty }).min(by: { distance($0) < distance($1) }) else {
      return []
    }
    return all.filter { targets[$0].origin == targets[nearest].origin }
  }

  /// Why each file that is in none of the `used` targets is left out.
  func leftOut(of used: Set<Int>) -> [Skipped] {
    let read = Set(used.flatMap { targets[$0].files + targets[$0].sharedFiles })
    var owners: [String: Int] = [:]
    for index in targets.indices.reversed() { for file in targets[index].files { owners[file] = index } }
    return inventory.sources.filter { !read.contains($0) }.map { file in
      guard let owner = owners[file].map({ targets[$0] }) else {
        return disk.skipped(.noTarget, file, "no target of the project has this file")
      }
      return switch owner.role {
      case .tests: disk.skipped(.tests, file, "this belongs to tests")
      case .otherPlatform: disk.skipped(.otherPlatform, file, "this is built for another platform")
      case .app, .appExtension: disk.skipped(.noTarget, file, "only \(owner.name) has this, which has no Swift code")
      case .library, .tool: disk.skipped(.noTarget, file, "no iOS app or extension is built from this")
      }
    }
  }

  private mutating func readProjects() {
    let around = Self.listEntries(around: roots, disk: disk)
    let find = { [inventory] (kind: FileKind) in
      Set(inventory.files(of: kind) + around.filter { FileKind(path: $0) == kind }).sorted()
    }
    var projectDirectories: Set<String> = []
    for project in find(.project) {
      guard let declared = readXcodeProject(at: project) else { continue }
      targets += declared
      projectDirectories.insert(project.parent)
    }
    // A project beside a generator's manifest is what Xcode builds.
    let lacksProject = { (manifest: String) in !projectDirectories.contains(manifest.parent) }
    for spec in find(.xcodeGenSpec).filter(lacksProject) {
      add(XcodeGenProject.read(at: spec, inventory: inventory, disk: disk, skipped: &skipped), from: spec)
    }
    let manifests = find(.tuistManifest).filter(lacksProject) + find(.manifest)
    let generatedDirectories = Set((manifests + find(.xcodeGenSpec)).map(\.parent))
    for project in find(.project) where !generatedDirectories.contains(project.parent) {
      guard !["project.pbxproj", "project.xcproj"].map(project.child).contains(where: disk.exists) else { continue }
      skipped.append(
        disk.skipped(.unreadable, project, "this project has no project.pbxproj; generate it, or exclude it"))
    }
    let readings = Threads.map(manifests) { [store, disk] in store.read($0, as: .swift, conditions: [], from: disk) }
    for (path, reading) in zip(manifests, readings) {
      let errors = reading.skipped.filter { $0.cause != .inactiveCode }
      skipped += errors
      var contents = ProjectContents()
      if case .swift(let summary)? = reading.content {
        let read = path.lastComponent == "Package.swift" ? PackageManifest.read : TuistManifest.read
        contents = read(path, summary, inventory, disk)
      }
      if !errors.isEmpty { contents.hasUnknownSources = true }
      add(contents, from: path)
    }
  }

  /// Nil if the project cannot be read, or has no project file: a generated one often leaves only its schemes.
  private mutating func readXcodeProject(at path: String) -> [Target]? {
    let (plain, json) = (path.child("project.pbxproj"), path.child("project.xcproj"))
    if disk.exists(plain) {
      return XcodeProject.targets(at: plain, inventory: inventory, disk: disk, skipped: &skipped)
    }
    return disk.exists(json) ? JSONProject.targets(at: json, inventory: inventory, disk: disk, skipped: &skipped) : nil
  }

  private mutating func add(_ contents: ProjectContents, from manifest: String) {
    targets += contents.targets
    if let target = contents.defaults { defaults.append(target) }
    if contents.hasUnknownSources { incompleteManifests.append(manifest) }
  }

  /// The entries of the directories from each path up to the working directory.
  private static func listEntries(around roots: [String], disk: Disk) -> [String] {
    let folders = roots.filter { $0 != disk.root && $0.isInside(disk.root) }.flatMap { root in
      sequence(first: root.parent) { $0 == disk.root ? nil : $0.parent }
    }
    return Set(folders).flatMap { folder in
      let names = (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []
      return names.map(folder.child)
    }
  }

  /// Apps precede extensions, and larger targets precede smaller ones.
  private func sortByPriority(_ indices: ArraySlice<Int>) -> [Int] {
    let rank = { (index: Int) in
      let target = targets[index]
      return (target.role == .app ? 0 : 1, -target.files.count - target.sharedFiles.count, target.name.count, index)
    }
    return indices.sorted { rank($0) < rank($1) }
  }

  private func reachesSwift(from product: Int) -> Bool {
    ([product] + targets[product].dependencies.flatMap { libraries(named: $0, from: product) })
      .contains { targets[$0].files.contains { inventory.kinds[$0] == .swift } }
  }
}
