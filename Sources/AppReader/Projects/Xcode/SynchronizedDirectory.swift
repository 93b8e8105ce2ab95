/// A directory of an Xcode project whose files belong to a target without being listed, as one target sees it.
struct SynchronizedDirectory {
  var path: String
  /// True if the target has the directory.
  var isMember: Bool
  /// Relative paths that are left out of a target that has the directory, and added to one that has not.
  var exceptions: [String]
  /// The platforms that a file is built for, by its relative path.
  var platformFilters: [(key: String, value: PropertyList)]
  /// Relative paths of directories that are copied as one resource, so that nothing in them is compiled.
  var opaqueDirectories: [String]

  func files(in inventory: Inventory) -> [String] {
    guard isMember || !exceptions.isEmpty else { return [] }
    let directory = inventory.resolve(path)
    let makeKey = { (path: String) in path.unlocalized.lowercased() }
    let resolve = { (path: String) in
      makeKey(directory.resolving(path.replacing("/Localized: ", with: "").replacing("/Localized/", with: "")))
    }
    let toggled = Set(exceptions.map(resolve))
    let otherPlatformPaths = platformFilters.filter { !TargetDescription.includesIOS($0.value) }.map(\.key)
    let notCompiled = Set((otherPlatformPaths + opaqueDirectories).map(resolve))
    return inventory.sources(in: directory).filter { file in
      let ancestors = Array(sequence(first: makeKey(file)) { $0 == "/" ? nil : $0.parent })
      return ancestors.contains(where: toggled.contains) != isMember && !ancestors.contains(where: notCompiled.contains)
    }
  }
}
