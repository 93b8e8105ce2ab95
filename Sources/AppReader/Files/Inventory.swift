import AppSource

/// What a file is to the reader, by its name.
enum FileKind {
  case swift, interface, objectiveC, project, manifest, podspec, propertyList
  case xcodeGenSpec, tuistManifest, submoduleList

  init?(path: String) {
    let name = path.lastComponent
    switch name.pathExtension {
    case "swift" where name.hasPrefix("Package@swift-"): return nil
    case "swift" where name == "Project.swift" && Self.isTuistManifest(path): self = .tuistManifest
    case "swift": self = name == "Package.swift" && Self.isManifest(path) ? .manifest : .swift
    case "storyboard", "xib": self = .interface
    case "m", "mm": self = .objectiveC
    case "xcodeproj": self = .project
    case "podspec": self = .podspec
    case "plist" where name.contains("Info"): self = .propertyList
    case "yml" where name.stem == "project", "yaml" where name.stem == "project": self = .xcodeGenSpec
    case "gitmodules" where name.stem.isEmpty: self = .submoduleList
    default: return nil
    }
  }

  /// What a module is built from.
  var isSource: Bool { self == .swift || self == .interface || self == .objectiveC }

  /// What an Xcode project is generated from.
  var isGeneratorManifest: Bool { self == .xcodeGenSpec || self == .tuistManifest }

  /// An app may have a type named `Package`. An unreadable file counts as a manifest, so that it is reported.
  private static func isManifest(_ path: String) -> Bool {
    (try? Disk(root: "/").text(at: path))?.contains("PackageDescription") ?? Disk(root: "/").exists(path)
  }

  /// As `isManifest`, for a file named `Project.swift`.
  private static func isTuistManifest(_ path: String) -> Bool {
    (try? Disk(root: "/").text(at: path))?.contains("import ProjectDescription") ?? Disk(root: "/").exists(path)
  }
}

/// The files under the paths that were asked for, by their absolute paths.
struct Inventory {
  /// Sorted.
  let sources: [String]
  let kinds: [String: FileKind]
  /// Links that were not followed, because what they lead to is listed under another name.
  private let aliases: [String: String]
  private let resolver: PathResolver

  init(kinds: [String: FileKind], aliases: [String: String], root: String) {
    (self.kinds, self.aliases) = (kinds, aliases)
    sources = kinds.filter(\.value.isSource).keys.sorted { $0.utf8.lexicographicallyPrecedes($1.utf8) }
    resolver = PathResolver(root: root)
  }

  func files(of kind: FileKind) -> [String] { kinds.filter { $0.value == kind }.keys.sorted() }

  /// The spelling on the disk of a `path` that a project names.
  func resolve(_ path: String) -> String { resolver.resolve(path) }

  /// The listed file that a project means.
  func source(named path: String) -> String? {
    let path = resolve(path)
    if kinds[path]?.isSource == true { return path }
    return Disk.canonical(path).flatMap { kinds[$0]?.isSource == true ? $0 : nil }
  }

  /// The sources in a folder, or the one file.
  func sources(in folder: String) -> [String] {
    let folder = resolve(folder)
    let others = aliases.filter { $0.key.isInside(folder) }.map(\.value) + [Disk.canonical(folder) ?? folder]
    return Set(others + [folder]).sorted().flatMap(listed)
  }

  /// The sources that `pattern` matches, or that are in a directory that it matches. It is relative to `directory`.
  func sources(matching pattern: String, in directory: String) -> [String] {
    let literalPrefix = pattern.components.prefix { !$0.contains(where: "*?[{".contains) }
    let start = pattern.hasPrefix("/") ? "/" : directory
    let base = resolve(start.resolving(literalPrefix.joined(separator: "/")))
    let globs = Glob.expandBraces(in: pattern.components.dropFirst(literalPrefix.count).joined(separator: "/"))
    let realBase = Disk.canonical(base) ?? base
    return sources(in: base).filter { file in
      let components = file.relative(to: file.isInside(base) ? base : realBase).components
      return globs.contains { $0.matchesPrefix(of: components) }
    }
  }

  private func listed(in folder: String) -> [String] {
    if kinds[folder]?.isSource == true { return [folder] }
    let prefix = folder.child("")
    var (low, high) = (0, sources.count)
    while low < high {
      let middle = (low + high) / 2
      if sources[middle].utf8.lexicographicallyPrecedes(prefix.utf8) { low = middle + 1 } else { high = middle }
    }
    return Array(sources[low...].prefix { $0.utf8.starts(with: prefix.utf8) })
  }
}
