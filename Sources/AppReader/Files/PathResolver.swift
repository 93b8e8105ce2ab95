import AppSource

/// Resolves the paths that a project names as macOS does, where case and Unicode normalization are insignificant.
final class PathResolver: Sendable {
  private let root: String
  /// For each directory, the names of its entries by their lowercase form. `String` keys ignore normalization.
  private let listings: Locked<[String: [String: [String]]]> = Locked([:])

  /// The spelling of `root` is taken to be exact.
  init(root: String) { self.root = root }

  /// The absolute `path` as it is spelled on the disk. A component that does not exist is unchanged.
  func resolve(_ path: String) -> String {
    path.components.reduce("/") { directory, name in
      if root.isInside(directory.child(name)) { return directory.child(name) }
      let matches = listing(of: directory)[name.lowercased()] ?? []
      return directory.child(matches.first { $0 == name } ?? matches.min() ?? name)
    }
  }

  private func listing(of directory: String) -> [String: [String]] {
    if let cached = listings.withLock({ $0[directory] }) { return cached }
    let names = ((try? Disk.entries(in: directory)) ?? []).map(\.name)
    let listing = Dictionary(grouping: names) { $0.lowercased() }
    listings.withLock { $0[directory] = listing }
    return listing
  }
}
