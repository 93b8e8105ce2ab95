import FlowSpec
import Foundation

/// Finds in a snapshot what a path of the work tree was called there.
struct SnapshotLocator {
  /// The top of the work tree.
  let repository: String
  /// The directory below which the snapshot repeats the absolute paths of the work tree.
  let mirror: String

  /// The counterpart of the absolute `path`. It does not exist if the snapshot has none.
  func locate(_ path: String) -> String {
    let counterpart = Files.tidied(mirror + path)
    guard Files.isMissing(counterpart), Files.isInside(path, repository) else { return counterpart }
    return findOldPath(of: path).map { mirror + $0 } ?? counterpart
  }

  /// The path under which most Swift files of `path` have disappeared. Git knows of a rename only once it is staged.
  private func findOldPath(of path: String) -> String? {
    let isFile = Files.ending(of: path) == "swift"
    let files = isFile ? [Files.name(of: path)] : listSwiftFiles(in: path)
    let removed = listSwiftFiles(in: mirror + repository).map { "\(repository)/\($0)" }.filter(Files.isMissing)
    let removedByName = Dictionary(grouping: removed, by: Files.name)
    let votes = files.flatMap { file in
      (removedByName[Files.name(of: file)] ?? []).filter { $0.hasSuffix("/" + file) }
        .map { (isFile ? $0 : String($0.dropLast(file.count + 1)), 1) }
    }
    return Dictionary(votes, uniquingKeysWith: +).max { ($0.value, $0.key) < ($1.value, $1.key) }?.key
  }

  private func listSwiftFiles(in directory: String) -> [String] {
    ((try? FileManager.default.subpathsOfDirectory(atPath: directory)) ?? []).filter { Files.ending(of: $0) == "swift" }
  }
}
