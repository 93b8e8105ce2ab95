import CommandSupport
import FlowSpec
import Foundation

/// Runs git in one folder.
struct Git {
  struct Refusal: Error {
    /// The first line of what git said.
    var message: String
  }

  /// A hook gets these for the folder that git started it in, and they mislead in any other. Git does without them.
  private static let hookVariables: Set<String> = [
    "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR", "GIT_IMPLICIT_WORK_TREE",
  ]

  let folder: String
  /// Replaces the repository's own index.
  var indexFile: String?

  /// `git commit -a` and `git commit PATH` stage into a temporary index, which they name to the hook.
  func usingIndexOfHook() throws -> Git {
    guard let name = ProcessInfo.processInfo.environment["GIT_INDEX_FILE"] else { return self }
    let path = Files.canonical(Files.path(name, from: folder + "/"))
    let gitDirectory = Files.canonical(try line("rev-parse", "--absolute-git-dir"))
    return Files.path(".", from: path) == gitDirectory ? Git(folder: folder, indexFile: path) : self
  }

  func line(_ arguments: String...) throws -> String { String(decoding: try run(arguments).dropLast(), as: UTF8.self) }

  /// For a command that ends each item with a zero byte.
  func items(_ arguments: String...) throws -> [String] {
    try run(arguments).split(separator: 0).map { String(decoding: $0, as: UTF8.self) }
  }

  func run(_ arguments: [String], input: String = "") throws -> [UInt8] {
    let process = Process()
    process.executableURL = URL(filePath: "/usr/bin/env")
    process.arguments = ["git", "-C", folder] + arguments
    process.environment = ProcessInfo.processInfo.environment.filter { !Self.hookVariables.contains($0.key) }
    process.environment?["GIT_INDEX_FILE"] = indexFile

    // Files, unlike pipes, neither fill up nor break when git ends early.
    let streams = try (0..<3).map { _ in
      guard let file = tmpfile() else { throw Failure("cannot make a temporary file to run git with") }
      return file
    }
    defer { for stream in streams { fclose(stream) } }
    let handles = streams.map { FileHandle(fileDescriptor: fileno($0)) }
    try handles[0].write(contentsOf: Data(input.utf8))
    try handles[0].seek(toOffset: 0)
    (process.standardInput, process.standardOutput, process.standardError) = (handles[0], handles[1], handles[2])

    let ended = DispatchSemaphore(value: 0)
    process.terminationHandler = { _ in ended.signal() }
    try process.run()
    ended.wait()
    guard process.terminationStatus != 127 else {
      throw Failure("--since and --staged need git, which is not on the PATH")
    }
    let answer = handles[process.terminationStatus == 0 ? 1 : 2]
    try answer.seek(toOffset: 0)
    let bytes = [UInt8](try answer.readToEnd() ?? Data())
    guard process.terminationStatus == 0 else {
      throw Refusal(message: String(decoding: bytes.prefix { $0 != 10 }, as: UTF8.self))
    }
    return bytes
  }
}
