import AppSource
import Foundation

/// Finds the git submodules that are not checked out. It needs only `.gitmodules` files, and does not run git.
struct Submodules {
  /// The directories of the empty submodules that overlap one of the roots.
  private(set) var emptyDirectories: [String] = []
  private(set) var skipped: [Skipped] = []

  init(roots: [String], inventory: Inventory, exclusions: Exclusions, disk: Disk) {
    let enclosingLists = roots.flatMap(Self.ancestorsInRepository).map { $0.child(".gitmodules") }.filter(disk.exists)
    for list in Set(inventory.files(of: .submoduleList) + enclosingLists).sorted() {
      do {
        let directories = Self.parsePaths(in: try disk.text(at: list)).map(list.parent.resolving)
        emptyDirectories += directories.map(inventory.resolve).filter { directory in
          roots.contains { Self.isWalked(directory, from: $0) } && !exclusions.contains(directory, isDirectory: true)
            && Self.isEmpty(directory)
        }
      } catch {
        skipped.append(disk.skipped(error))
      }
    }
    skipped += emptyDirectories.map {
      let message = "the submodule \(disk.shown($0)) is not checked out; run `git submodule update --init --recursive`"
      return disk.skipped(.emptySubmodule, $0, message)
    }
  }

  /// `path` and its ancestors, up to the top of its work tree or else of the file system.
  private static func ancestorsInRepository(of path: String) -> [String] {
    Array(sequence(first: path) { $0 == "/" || access($0.child(".git"), F_OK) == 0 ? nil : $0.parent })
  }

  /// True if the files of `directory` would be listed for `root`.
  private static func isWalked(_ directory: String, from root: String) -> Bool {
    root.isInside(directory)
      || directory.isInside(root) && directory.relative(to: root).components.allSatisfy(FolderWalk.entersDirectory)
  }

  private static func isEmpty(_ directory: String) -> Bool {
    guard let entries = try? Disk.entries(in: directory) else { return access(directory, F_OK) != 0 }
    return entries.allSatisfy { $0.name.hasPrefix(".") }
  }

  /// The `path` values of the `submodule` sections in `text`, which has git's configuration syntax.
  private static func parsePaths(in text: String) -> [String] {
    var isInSubmodule = false
    return text.split(whereSeparator: \.isNewline).compactMap { line in
      var entry = line.drop(while: \.isWhitespace)
      if entry.hasPrefix("[") {
        isInSubmodule = entry.lowercased().hasPrefix("[submodule")
        entry = entry.drop { $0 != "]" }.dropFirst()
      }
      let sides = entry.split(separator: "=", maxSplits: 1).map { $0.trimmingCharacters(in: .whitespaces) }
      guard isInSubmodule, sides.count == 2, sides[0].lowercased() == "path" else { return nil }
      return parseValue(sides[1])
    }
  }

  /// `text` without its quotes, escapes and trailing comment.
  private static func parseValue(_ text: String) -> String {
    var (value, rest, isQuoted) = ("", text[...], false)
    while let character = rest.popFirst(), isQuoted || !"#;".contains(character) {
      switch character {
      case "\"": isQuoted.toggle()
      case "\\": value += rest.popFirst().map(String.init) ?? ""
      default: value.append(character)
      }
    }
    return value.trimmingCharacters(in: .whitespaces)
  }
}
