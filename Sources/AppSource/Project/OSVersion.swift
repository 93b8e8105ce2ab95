/// A version of iOS, without its patch number.
package struct OSVersion: Hashable, Comparable, Sendable {
  package var major: Int
  package var minor: Int

  package init(_ major: Int, _ minor: Int = 0) { (self.major, self.minor) = (major, minor) }

  /// Parses `17`, `16.4` or `13.4.1`.
  package init?(parsing text: String) {
    let numbers = text.split(separator: ".").map { UInt16($0).map(Int.init) }
    guard let major = numbers.first ?? nil else { return nil }
    self.init(major, numbers.dropFirst().first.flatMap(\.self) ?? 0)
  }

  package static func < (left: OSVersion, right: OSVersion) -> Bool {
    (left.major, left.minor) < (right.major, right.minor)
  }
}
