/// What `.flowcheck.yaml` says. Its paths are joined to the folder of that file.
package struct Settings: Sendable {
  package static let fileNames: [String] = [".flowcheck.yaml", ".flowcheck.yml"]

  /// Nil for the defaults.
  package var file: String?
  package var paths: [String] = []
  /// The lines of a `.gitignore` file in `excludeBase`.
  package var exclude: [String] = []
  /// The canonical path of the directory of `file`. Nil for the defaults.
  package var excludeBase: String?
  package var rules: [Rule: RuleLevel] = [:]
  package var baseline: String?
  /// A flow file of corrections, invariants and scenarios.
  package var flow: String?

  package init() {}

  /// The settings in `folder`, or in the nearest folder above it within its git repository.
  package static func path(nearest folder: String) -> String? {
    var folder = Files.canonical(folder)
    while true {
      if let path = fileNames.map({ "\(folder)/\($0)" }).first(where: { !Files.isMissing($0) }) {
        return Files.relative(path, to: Files.canonical("."))
      }
      guard folder != "/", Files.isMissing(folder + "/.git") else { return nil }
      folder = Files.tidied(folder + "/..")
    }
  }
}

/// Everything that is wrong in a settings file.
package struct SettingsError: Error {
  package struct Mistake: Hashable, Sendable {
    package var location: Location
    package var message: String
    package var help: String?
  }

  package var source: SourceFile
  package var mistakes: [Mistake]

  package func text(palette: Palette) -> String {
    let reporter = TextReporter(palette: palette)
    var excerpts = Excerpts([source], palette: palette)
    return mistakes.flatMap { mistake in
      [reporter.heading(mistake.message, at: mistake.location, severity: .error, tag: "settings")]
        + excerpts.lines(at: mistake.location, style: .error)
        + (mistake.help.map { [reporter.remark("help", $0)] } ?? [])
    }.map { $0 + "\n" }.joined()
  }
}
