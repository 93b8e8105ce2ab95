import AppSource
import Foundation

/// Lists the files under some paths, and says what it passes by.
struct FolderWalk {
  private static let dependencies: Set<String> = ["Pods", "Carthage", "DerivedData", "node_modules", "SourcePackages"]
  private static let binaries: Set<String> = ["framework", "xcframework", "xcarchive"]
  private static let samples: Set<String> = ["playground", "docc", "xctemplate"]
  private static let codeless: Set<String> = ["git", "xcassets", "xcworkspace", "xcdatamodeld"]

  private(set) var skipped: [Skipped] = []
  private let disk: Disk
  private let exclusions: Exclusions
  private var kinds: [String: FileKind] = [:]
  private var aliases: [String: String] = [:]
  /// From the real path of each folder and linked file to the one it is listed under.
  private var visited: [String: String] = [:]
  private var links: [String] = []

  init(disk: Disk, exclusions: Exclusions) { (self.disk, self.exclusions) = (disk, exclusions) }

  /// False for the name of a directory that the walk passes by unless it is one of the paths.
  static func entersDirectory(named name: String) -> Bool {
    !name.hasPrefix(".") && !dependencies.contains(name)
      && ![binaries, samples, codeless].contains { $0.contains(name.pathExtension) }
  }

  mutating func inventory(of paths: [String]) throws(ReadError) -> Inventory {
    for path in paths.sorted() { try add(given: path) }
    // Links come last, so that a file keeps its own name.
    while !links.isEmpty { follow(links.removeFirst()) }
    for path in disk.unsaved.keys.sorted() where kinds[path] == nil && !Disk(root: "/").exists(path) {
      if visited[Disk.canonical(path.parent) ?? ""] != nil { add(file: path) }
    }
    return Inventory(kinds: kinds, aliases: aliases, root: disk.root)
  }

  private mutating func add(given path: String) throws(ReadError) {
    guard disk.unsaved[path] != nil || access(path, R_OK) == 0 else { throw .last(at: disk.shown(path)) }
    let isDirectory = Disk.isFolder(path)
    if exclusions.contains(path, isDirectory: isDirectory) {
      return skip(.excluded, path, "the settings exclude this")
    }
    if isDirectory { return add(folder: path, real: Disk.canonical(path) ?? path) }
    guard let kind = FileKind(path: path) ?? (path.pathExtension == "plist" ? .propertyList : nil) else {
      throw ReadError(path: disk.shown(path), reason: "it is neither a folder, a Swift file nor a storyboard")
    }
    kinds[path] = kind
  }

  private mutating func add(folder: String, real: String) {
    guard visited[real] == nil else { return }
    visited[real] = folder
    let entries: [(name: String, type: Int)]
    do { entries = try Disk.entries(in: folder) } catch { return skipped.append(disk.skipped(error)) }
    for (name, type) in entries {
      let path = folder.child(name)
      let isUnknown = type == DT_UNKNOWN
      if type == DT_LNK || isUnknown && Disk.canonical(path) != real.child(name) {
        links.append(path)
      } else if type == DT_DIR || isUnknown && Disk.isFolder(path) {
        if enters(path) { add(folder: path, real: real.child(name)) }
      } else {
        add(file: path)
      }
    }
  }

  private mutating func add(file path: String) {
    guard let kind = FileKind(path: path) else { return }
    if path.lastComponent.hasPrefix("."), kind != .submoduleList {
      if kind.isSource { skip(.hidden, path, "this file is hidden") }
    } else if kind.isSource || kind.isGeneratorManifest, exclusions.contains(path) {
      skip(.excluded, path, "the settings exclude this")
    } else {
      kinds[path] = kind
    }
  }

  private mutating func enters(_ folder: String) -> Bool {
    let (name, ending) = (folder.lastComponent, folder.pathExtension)
    if Self.codeless.contains(ending) { return false }
    if name.hasPrefix(".") {
      skip(.hidden, folder, "this folder is hidden")
    } else if exclusions.contains(folder, isDirectory: true) {
      skip(.excluded, folder, "the settings exclude this")
    } else if ending == "xcodeproj" {
      kinds[folder] = .project
    } else if Self.dependencies.contains(name) || Self.binaries.contains(ending) {
      skip(.dependency, folder, "this folder holds dependencies")
    } else if Self.samples.contains(ending) {
      skip(.noTarget, folder, "a .\(ending) is no part of an app")
    } else {
      return true
    }
    return false
  }

  private mutating func follow(_ link: String) {
    guard let real = Disk.canonical(link) else {
      let mayBeCode = FileKind(path: link)?.isSource ?? link.pathExtension.isEmpty
      if mayBeCode, !link.lastComponent.hasPrefix(".") { skip(.link, link, "this link leads nowhere") }
      return
    }
    let isFolder = Disk.isFolder(real)
    guard isFolder ? enters(link) : FileKind(path: link) != nil else { return }
    let beside = isFolder ? nil : visited[real.parent].map { $0.child(real.lastComponent) }
    if let listed = visited[real] ?? beside.flatMap({ kinds[$0] == nil ? nil : $0 }) {
      if !link.isInside(listed) { aliases[link] = listed }
      skip(.link, link, "this link leads to \(disk.shown(listed)), which is read under that name")
    } else if !isFolder {
      visited[real] = link
      add(file: link)
    } else if (Disk.canonical(link.parent) ?? link).isInside(real) {
      skip(.link, link, "this link leads to a folder around itself")
    } else {
      add(folder: link, real: real)
    }
  }

  private mutating func skip(_ cause: Skipped.Cause, _ path: String, _ message: String) {
    skipped.append(disk.skipped(cause, path, message))
  }
}
