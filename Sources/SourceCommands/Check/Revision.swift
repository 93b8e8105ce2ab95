import CommandSupport
import FlowImport
import FlowSpec

/// A state of the git repository that can be checked without touching the work tree: a commit, or the index.
struct Revision {
  private enum Content {
    case tree(String)
    case index
    /// The `HEAD` of a repository that has no commit yet.
    case empty
  }

  /// As the user wrote it.
  let name: String
  /// Says how the revision differs from what `name` normally means.
  private(set) var remark: String?
  /// The top of the work tree.
  private let root: String
  private var content: Content

  /// The merge base of `name` and `HEAD`, or `name` itself if there is none. `option` is named in errors.
  init(mergeBaseWith name: String, paths: [String], option: Option = .since) throws {
    (self.name, root, content) = (name, try Self.findRoot(of: paths, option: option), .empty)
    let git = Git(folder: root)
    func resolve(_ revision: String) -> String? {
      try? git.line("rev-parse", "--verify", "--quiet", "--end-of-options", revision)
    }
    let isShallow = try git.line("rev-parse", "--is-shallow-repository") == "true"
    guard let object = resolve(name), let tree = resolve(object + "^{tree}") else {
      if name == "HEAD" { return }
      guard isShallow else {
        throw Failure("git knows no revision '\(name)'", help: "give a branch or a commit, as in `--since origin/main`")
      }
      throw Failure(
        "this shallow clone lacks the revision '\(name)'",
        help: "fetch it, as with `git fetch --unshallow`; in GitHub Actions, check out with `fetch-depth: 0`")
    }
    // During a merge, the work tree descends from both heads.
    let heads = ["HEAD", "MERGE_HEAD"].compactMap(resolve)
    let mergeBase = (try? git.run(["merge-base", object] + heads)).map {
      String(decoding: $0.dropLast(), as: UTF8.self)
    }
    content = .tree(mergeBase ?? tree)
    guard mergeBase == nil else { return }
    let cause = isShallow ? "This shallow clone has no merge base" : "There is no merge base"
    remark = "\(cause) of \(name.printable) and HEAD, so the comparison is with \(name.printable) itself."
  }

  /// What the next commit will contain.
  init(indexOf paths: [String]) throws {
    (name, root, content) = ("the index", try Self.findRoot(of: paths, option: .staged), .index)
  }

  /// What the revision gives under the paths and settings of `session`. Nil if it has none of the paths.
  func check(like session: Session, progress: Progress) throws -> SourceCheck? {
    if case .empty = content { return nil }
    progress.update("reading \(name)")
    return try TemporaryFolder.using { directory in
      // Repeating the absolute path keeps every relative path as it is in the work tree.
      let snapshot = Snapshot(of: root, in: directory + root)
      do {
        if case .tree(let tree) = content { try snapshot.export(tree: tree) } else { try snapshot.exportIndex() }
        try snapshot.copyIgnoredFiles()
      } catch let refusal as Git.Refusal {
        throw Failure("cannot read \(name): \(refusal.message)")
      }
      let locator = SnapshotLocator(repository: root, mirror: directory)
      return try session.relocated(by: locator.locate)?.diagnostics { progress.update("\(name): \($0)") }
    }
  }

  private static func findRoot(of paths: [String], option: Option) throws -> String {
    let directory = Folders.kind(of: paths[0]) == .folder ? paths[0] : Files.path(".", from: paths[0])
    let root: String
    do {
      root = Files.canonical(try Git(folder: directory).line("rev-parse", "--show-toplevel"))
    } catch let refusal as Git.Refusal {
      throw Failure(
        "\(option.name) needs a git repository, and '\(directory)' is in none", help: "git says: \(refusal.message)")
    }
    if let outside = paths.first(where: { !Files.isInside(Files.canonical($0), root) }) {
      throw Failure("\(option.name) needs one git repository, and '\(outside)' is outside that of '\(paths[0])'")
    }
    return root
  }
}
