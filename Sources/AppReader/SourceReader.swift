import AppSource
import Foundation

/// Turns a repository into a `SourceTree`. Read again, it parses only the files that have changed.
package final class SourceReader {
  /// Is told how many files are read, and how many are known to be wanted. It is called on any thread.
  package typealias Progress = @Sendable (_ done: Int, _ total: Int) -> Void

  /// Where the user's programs keep their caches.
  package static var defaultCacheFolder: String? { SummaryCache.defaultFolder }

  private static let inputExtensions: Set<String> = [
    "swift", "storyboard", "xib", "m", "mm", "plist", "pbxproj", "xcproj", "xcconfig", "podspec", "gitmodules",
    "yml", "yaml", "json",
  ]

  private var disk: Disk
  private let roots: [String]
  private let exclusions: Exclusions
  private let store: FileStore
  private let progress: Progress

  /// Paths and the spans of the result are relative to `root`. No path means the whole of it.
  /// The `exclude` patterns are those of a `.gitignore` file in `excludeBase`, which defaults to `root`.
  package init(
    root: String = FileManager.default.currentDirectoryPath, paths: [String] = [], exclude: [String] = [],
    excludeBase: String? = nil,
    cacheFolder: String? = nil, progress: @escaping Progress = { _, _ in }
  ) {
    let folder = Disk.canonical(root) ?? FileManager.default.currentDirectoryPath.resolving(root)
    disk = Disk(root: folder)
    roots = (paths.isEmpty ? ["."] : paths).map { path in
      let absolute = Self.absolute(path, in: folder)
      return absolute.pathExtension == "xcodeproj" || absolute.pathExtension == "xcworkspace"
        ? absolute.parent : absolute
    }
    exclusions = Exclusions(exclude, baseDirectory: Self.absolute(excludeBase ?? ".", in: folder))
    store = FileStore(cache: cacheFolder.map { SummaryCache(folder: $0) })
    self.progress = progress
  }

  /// True if a file at `path` can affect the result. An XcodeGen spec may include YAML or JSON files of any name.
  package static func isInputFile(_ path: String) -> Bool {
    inputExtensions.contains(path.pathExtension) && path.lastComponent != "Contents.json"
  }

  /// True for a file that defines targets.
  package static func isProjectFile(_ path: String) -> Bool {
    ["xcodeproj", "pbxproj", "xcproj", "yml", "yaml", "json"].contains(path.pathExtension)
      || ["Package.swift", "Project.swift"].contains(path.lastComponent)
  }

  /// Takes an editor's unsaved text of a file. With nil, the file is read from the disk again.
  package func update(_ path: String, bytes: [UInt8]?) { disk.unsaved[Self.absolute(path, in: disk.root)] = bytes }

  /// Throws only if a path that was asked for cannot be read. Any other trouble is in `SourceTree.skipped`.
  package func read() throws(ReadError) -> SourceTree {
    try Threads.run { () throws(ReadError) in
      var walk = FolderWalk(disk: disk, exclusions: exclusions)
      let inventory = try walk.inventory(of: roots)
      let plan = BuildPlan(roots: roots, inventory: inventory, disk: disk, store: store)
      var loader = ProductLoader(plan: plan, inventory: inventory, disk: disk, store: store, progress: progress)
      var tree = loader.tree()
      let submodules = Submodules(roots: roots, inventory: inventory, exclusions: exclusions, disk: disk)
      var seen: Set<[AnyHashable]> = []
      let reported = tree.skipped.filter { isReported($0, emptySubmodules: submodules.emptyDirectories) }
      tree.skipped = (walk.skipped + submodules.skipped + plan.skipped + reported)
        .filter { seen.insert([$0.span, $0.message]).inserted }.sorted { $0.span < $1.span }
      store.forgetAll(but: inventory)
      return tree
    }
  }

  /// A project may name files that are outside the roots, excluded, or in a submodule that is itself reported.
  private func isReported(_ skipped: Skipped, emptySubmodules: [String]) -> Bool {
    let path = disk.root.resolving(skipped.span.file.text)
    return switch skipped.cause {
    case .unreadable:
      roots.contains(where: path.isInside) && !exclusions.contains(path)
        && !emptySubmodules.contains(where: path.isInside)
    case .missingConfigurationFile: !exclusions.contains(path)
    default: true
    }
  }

  /// A path may reach the root by way of a link, as `/tmp` does on a Mac.
  private static func absolute(_ path: String, in root: String) -> String {
    let plain = root.resolving(path)
    guard !plain.isInside(root) else { return plain }
    let real = Disk.canonical(plain) ?? Disk.canonical(plain.parent)?.child(plain.lastComponent) ?? plain
    return real.isInside(root) ? real : plain
  }
}
