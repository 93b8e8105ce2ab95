import Foundation

/// A wildcard pattern for paths. `*`, `?` and `[…]` match within one component, and `**` matches any directories.
struct Glob: Sendable {
  /// Bounds the number of patterns that the braces of one pattern expand to.
  private static let alternativeLimit: Int = 256

  private let components: [String]

  init(components: [String]) { self.components = components.map(\.precomposed) }

  /// One glob for each alternative of each `{a,b}` in `pattern`.
  static func expandBraces(in pattern: String) -> [Glob] {
    var (pending, globs) = ([pattern], [Glob]())
    while globs.count < alternativeLimit, let next = pending.popLast() {
      guard let close = next.firstIndex(of: "}"), let open = next[..<close].lastIndex(of: "{") else {
        globs.append(Glob(components: next.components))
        continue
      }
      let alternatives = next[open..<close].dropFirst().split(separator: ",", omittingEmptySubsequences: false)
      pending += alternatives.map { String(next[..<open] + $0 + next[close...].dropFirst()) }
    }
    return globs
  }

  static func name(_ name: String, matches pattern: String) -> Bool {
    fnmatch(pattern.precomposed, name.precomposed, 0) == 0
  }

  /// True if the pattern matches `path` or one of its ancestor directories.
  func matchesPrefix(of path: [String]) -> Bool { !matchedPrefixLengths(of: path).isEmpty }

  /// Each number of leading components of `path` that the whole pattern matches.
  func matchedPrefixLengths(of path: [String]) -> Set<Int> {
    var lengths: Set<Int> = [0]
    for (index, component) in components.enumerated() {
      guard let shortest = lengths.min() else { break }
      if component.utf8.count >= 2, component.allSatisfy({ $0 == "*" }) {
        // A trailing `**` matches the contents of a directory, but not the directory.
        lengths = Set((shortest...path.count).dropFirst(index == components.count - 1 ? 1 : 0))
      } else {
        lengths = Set(lengths.filter { $0 < path.count && Self.name(path[$0], matches: component) }.map { $0 + 1 })
      }
    }
    return lengths
  }
}

extension String {
  /// In Unicode normalization form C.
  fileprivate var precomposed: String { utf8.allSatisfy { $0 < 0x80 } ? self : precomposedStringWithCanonicalMapping }
}
