import Foundation
import Testing

/// An app's files in a scratch folder, imported to `app.flow.yaml`.
struct ImportedApp {
  static let fixtures: URL = Flowcheck.root.appending(path: "Fixtures/import")

  let folder: ScratchFolder
  let outcome: Flowcheck.Outcome

  init(_ files: [String: String]) throws {
    folder = try ScratchFolder(files)
    outcome = try folder.run("import", ".", "-o", "app.flow.yaml")
  }

  /// An app that starts on `HomeViewController`, in a stack.
  init(swift: String, beside others: [String: String] = [:]) throws {
    let launch = """
      final class AppDelegate: UIResponder, UIApplicationDelegate {
        var window: UIWindow?
        func application(_ application: UIApplication, didFinishLaunchingWithOptions options: Any) -> Bool {
          window?.rootViewController = UINavigationController(rootViewController: HomeViewController())
          return true
        }
      }
      """
    try self.init(["Launch.swift": launch, "App.swift": swift].merging(others) { $1 })
  }

  static func files(ofFixture name: String) throws -> [String: String] {
    let files = try FileManager.default.contentsOfDirectory(
      at: fixtures.appending(path: name), includingPropertiesForKeys: nil)
    return try Dictionary(
      uniqueKeysWithValues: files.filter { $0.pathExtension != "yaml" }.map {
        ($0.lastPathComponent, try String(contentsOf: $0, encoding: .utf8))
      })
  }

  /// `path` is relative to `Fixtures/import`.
  static func readFixture(_ path: String) throws -> String {
    try String(contentsOf: fixtures.appending(path: path), encoding: .utf8)
  }

  var flow: String { get throws { try folder.read("app.flow.yaml") } }

  var findings: [JSONValue] {
    get throws { try JSONValue(folder.run("lint", "--format", "json").output)["findings"].items }
  }

  /// Each as its rule and subject, sorted.
  var errors: [String] {
    get throws {
      try findings.filter { $0["severity"].text == "error" }.map { "\($0["rule"].text) \($0["subject"].text)" }.sorted()
    }
  }

  func reimport(_ options: String...) throws -> Flowcheck.Outcome {
    try Flowcheck.run(["import", ".", "-o", "app.flow.yaml"] + options, in: folder.url)
  }

  func check() throws -> Flowcheck.Outcome { try reimport("--check") }
}
