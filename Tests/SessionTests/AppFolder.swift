import FlowImport
import FlowSpec
import Foundation

/// An app in a temporary folder, which lasts as long as this object.
final class AppFolder {
  let path: String = FileManager.default.temporaryDirectory.appending(path: "flowcheck-\(UUID())").path

  /// `files` gives the text of each file by its name.
  init(_ files: [String: String]) throws {
    try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
    for (name, text) in files { try write(text, to: name) }
  }

  deinit { try? FileManager.default.removeItem(atPath: path) }

  /// Nil deletes the file.
  func write(_ text: String?, to name: String) throws {
    try? FileManager.default.removeItem(atPath: "\(path)/\(name)")
    try FileManager.default.createDirectory(
      atPath: Files.path(".", from: "\(path)/\(name)"), withIntermediateDirectories: true)
    if let text { try Files.write(text, to: "\(path)/\(name)") }
  }

  func session() -> Session { Session(root: path, paths: ["."], settings: Settings(), usesCache: false) }

  func check() throws -> SourceCheck { try withExtendedLifetime(self) { try session().diagnostics() } }
}
