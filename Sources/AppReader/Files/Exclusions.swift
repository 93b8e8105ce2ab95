/// The `exclude` patterns of the settings, with the semantics of a `.gitignore` file in `baseDirectory`.
struct Exclusions: Sendable {
  private struct Rule {
    let glob: Glob
    let isNegated: Bool
    let matchesOnlyDirectories: Bool

    /// Nil for a comment or a blank pattern.
    init?(_ pattern: String) {
      var text = Self.trimTrailingSpaces(of: pattern)
      guard !text.hasPrefix("#") else { return nil }
      isNegated = text.hasPrefix("!")
      if isNegated { text.removeFirst() }
      matchesOnlyDirectories = text.hasSuffix("/")
      let isAnchored = text.dropLast().contains("/")
      let components = text.components.drop { $0 == "." }
      guard !components.isEmpty else { return nil }
      glob = Glob(components: (isAnchored ? [] : ["**"]) + components)
    }

    /// A space that a backslash escapes stays.
    private static func trimTrailingSpaces(of pattern: String) -> String {
      let spaceCount = pattern.reversed().prefix { $0 == " " }.count
      let backslashCount = pattern.dropLast(spaceCount).reversed().prefix { $0 == "\\" }.count
      return String(pattern.dropLast(max(0, spaceCount - backslashCount % 2)))
    }
  }

  private let rules: [Rule]
  private let baseDirectory: String

  init(_ patterns: [String], baseDirectory: String) {
    (rules, self.baseDirectory) = (patterns.compactMap(Rule.init), baseDirectory)
  }

  /// True if the last rule that matches `path`, or the last that matches one of its ancestors, is not negated.
  func contains(_ path: String, isDirectory: Bool = false) -> Bool {
    guard !rules.isEmpty, !baseDirectory.isInside(path) else { return false }
    let components = path.relative(to: baseDirectory).components
    var isExcludedByLength: [Int: Bool] = [:]
    for rule in rules {
      for length in rule.glob.matchedPrefixLengths(of: components) where components[length - 1] != ".." {
        guard isDirectory || length < components.count || !rule.matchesOnlyDirectories else { continue }
        isExcludedByLength[length] = !rule.isNegated
      }
    }
    return isExcludedByLength.values.contains(true)
  }
}
