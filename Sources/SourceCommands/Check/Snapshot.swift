import AppReader
import CommandSupport
import FlowSpec
import Foundation

/// Fills a directory with the files of a git tree, or of the index, that `check` would read.
struct Snapshot {
  private struct Entry {
    var mode: Substring
    var id: String
    /// From the top of its repository.
    var path: String

    var isLink: Bool { mode == "120000" }
    var isSubmodule: Bool { mode == "160000" }
  }

  /// The top of the work tree.
  private let repository: String
  private let directory: String

  private var files: FileManager { .default }
  private var git: Git { Git(folder: repository) }

  init(of repository: String, in directory: String) { (self.repository, self.directory) = (repository, directory) }

  /// Takes the blobs as git stores them. An archive would leave out what is marked `export-ignore`.
  func export(tree: String) throws {
    try export(Self.parse(git.items("ls-tree", "-r", "-z", "--full-tree", tree), idField: 2))
  }

  func exportIndex() throws {
    let git = try git.usingIndexOfHook()
    if let unmerged = Self.parse(try git.items("ls-files", "--unmerged", "-z"), idField: 1).first {
      throw Failure(
        "'\(unmerged.path)' has a merge conflict", help: "resolve the conflict first, and `git add` the file")
    }
    try export(Self.parse(git.items("ls-files", "--stage", "-z"), idField: 1))
  }

  /// Generated code and projects are in no revision, but the app is not the same without them.
  func copyIgnoredFiles() throws {
    var pending = try git.items("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    while let path = pending.popLast().map(Files.tidied) {
      guard !path.split(separator: "/").contains(where: { Files.isSkipped(String($0)) }) else { continue }
      let original = "\(repository)/\(path)"
      let type = try? files.attributesOfItem(atPath: original)[.type] as? FileAttributeType
      if type == .typeDirectory {
        pending += Files.names(in: original).map { "\(path)/\($0)" }
      } else if type == .typeRegular, SourceReader.isInputFile(path), let bytes = files.contents(atPath: original) {
        // What the revision has at that path comes first.
        try? bytes.write(to: URL(filePath: prepareFile(at: path)), options: .withoutOverwriting)
      }
    }
  }

  /// Each of `items` is a mode and further fields, a tab, and a path.
  private static func parse(_ items: [String], idField: Int) -> [Entry] {
    items.compactMap { item in
      let parts = item.split(separator: "\t", maxSplits: 1)
      let fields = parts[0].split(separator: " ")
      return fields.count == 3 ? Entry(mode: fields[0], id: String(fields[idField]), path: String(parts[1])) : nil
    }
  }

  private func export(_ entries: [Entry]) throws {
    // The reader looks for `.gitmodules` no higher than the directory that has `.git`.
    try createDirectory(directory + "/.git")
    for entry in entries where entry.isSubmodule { try exportSubmodule(entry) }
    // Links come last, so that no file is written through one.
    let blobs =
      entries.filter { !$0.isSubmodule && !$0.isLink && SourceReader.isInputFile($0.path) } + entries.filter(\.isLink)
    var rest = try git.run(["cat-file", "--batch"], input: blobs.map { $0.id + "\n" }.joined())[...]
    for blob in blobs {
      let header = rest.prefix { $0 != 10 }
      guard let size = header.split(separator: 32).last.flatMap({ Int(String(decoding: $0, as: UTF8.self)) }) else {
        throw Git.Refusal(message: "'\(blob.path)' is missing from this clone")
      }
      try write(blob, bytes: Array(rest.dropFirst(header.count + 1).prefix(size)))
      rest = rest.dropFirst(header.count + size + 2)
    }
  }

  /// A submodule that has been renamed is found by its commit. One that is not checked out stays empty.
  private func exportSubmodule(_ entry: Entry) throws {
    let destination = Files.path(".", from: try prepareFile(at: entry.path + "/.git"))
    func isCheckedOut(_ path: String) -> Bool { !Files.isMissing("\(repository)/\(path)/.git") }
    let paths =
      isCheckedOut(entry.path)
      ? [entry.path]
      : Self.parse(try git.items("ls-files", "--stage", "-z"), idField: 1).filter(\.isSubmodule).map(\.path)
    let source = paths.filter(isCheckedOut).map { "\(repository)/\($0)" }.first {
      (try? Git(folder: $0).run(["cat-file", "-e", entry.id])) != nil
    }
    if let source { return try Snapshot(of: source, in: destination).export(tree: entry.id) }
    guard isCheckedOut(entry.path) else { return }
    throw Failure(
      "the submodule '\(entry.path)' lacks the commit \(entry.id.prefix(10)) that the revision needs",
      help: "fetch it, as with `git -C \(entry.path) fetch --unshallow`")
  }

  private func write(_ blob: Entry, bytes: [UInt8]) throws {
    let path = try prepareFile(at: blob.path)
    guard blob.isLink else {
      // The work tree has the contents that a Git LFS pointer stands for.
      let isPointer = bytes.starts(with: "version https://git-lfs".utf8)
      let contents = isPointer ? try? git.run(["cat-file", "--filters", "--path=" + blob.path, blob.id]) : nil
      return try Files.reportingErrors(at: path) { try Data(contents ?? bytes).write(to: URL(filePath: path)) }
    }
    // A link that leaves the repository leads to the same file as in the work tree.
    let original = Files.path(String(decoding: bytes, as: UTF8.self), from: "\(repository)/\(blob.path)")
    let isInside = Files.isInside(original, repository)
    let destination = isInside ? "\(directory)/\(Files.relative(original, to: repository))" : original
    try Files.reportingErrors(at: path) { try files.createSymbolicLink(atPath: path, withDestinationPath: destination) }
  }

  /// Creates the parent directories of `path`, and returns its absolute path. Refuses a path outside the snapshot.
  private func prepareFile(at path: String) throws -> String {
    let parent = Files.path(".", from: "\(directory)/\(path)")
    let existing = sequence(first: parent) { Files.tidied($0 + "/..") }.first { !Files.isMissing($0) } ?? parent
    guard Files.isInside(Files.canonical(existing), directory) else {
      throw Git.Refusal(message: "'\(path)' lies outside the repository")
    }
    try createDirectory(parent)
    return "\(parent)/\(Files.name(of: path))"
  }

  private func createDirectory(_ path: String) throws {
    try Files.reportingErrors(at: path) { try files.createDirectory(atPath: path, withIntermediateDirectories: true) }
  }
}
