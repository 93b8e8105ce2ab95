import AppSource
import Foundation

/// A value of a property list. Numbers and booleans are text, as in the format that Xcode projects have.
enum PropertyList: Sendable {
  case text(String)
  case list([PropertyList])
  case table([String: PropertyList])

  subscript(key: String) -> PropertyList? { table[key] }

  var text: String? { if case .text(let text) = self { text } else { nil } }
  var list: [PropertyList] { if case .list(let list) = self { list } else { [] } }
  var table: [String: PropertyList] { if case .table(let table) = self { table } else { [:] } }
  /// Of a list, or the one text.
  var texts: [String] { text.map { [$0] } ?? list.compactMap(\.text) }
  /// The elements of a list, or else this value as the only one.
  var elements: [PropertyList] { if case .list(let list) = self { list } else { [self] } }
  var isTable: Bool { if case .table = self { true } else { false } }

  /// Reads any of the formats. If that fails, the cause is added to `skipped`.
  static func read(at path: String, from disk: Disk, skipped: inout [Skipped]) -> PropertyList? {
    disk.parseFile(at: path, format: "property list", skipped: &skipped) { bytes throws(FormatMistake) in
      if bytes.starts(with: "bplist".utf8) { return try binary(bytes) }
      let text = DecodedText(bytes).text
      if text.utf8.first(where: { $0 > 32 }) == UInt8(ascii: "<") { return PropertyList(try XMLNode.root(of: text)) }
      return try PlainListParser.parse(text)
    }
  }

  private static func binary(_ bytes: [UInt8]) throws(FormatMistake) -> PropertyList {
    guard let value = try? PropertyListSerialization.propertyList(from: Data(bytes), format: nil) else {
      throw FormatMistake(line: 1, message: "its binary form is damaged")
    }
    return PropertyList(value: value)
  }

  private init(value: Any) {
    switch value {
    case let table as [String: Any]: self = .table(table.mapValues(PropertyList.init(value:)))
    case let list as [Any]: self = .list(list.map(PropertyList.init(value:)))
    default: self = .text("\(value)")
    }
  }

  /// Foundation's XML parser rejects the `#if` lines that `INFOPLIST_PREPROCESS` allows, and its error for a truncated
  /// file has no line number.
  private init(_ node: XMLNode) {
    switch node.name {
    case "plist": self = node.children.first.map { PropertyList($0) } ?? .table([:])
    case "array": self = .list(node.children.map { PropertyList($0) })
    case "dict":
      let pairs = zip(node.children, node.children.dropFirst()).filter { $0.0.name == "key" }
      self = .table(Dictionary(pairs.map { ($0.text, PropertyList($1)) }) { _, last in last })
    case "true", "false": self = .text(node.name)
    default: self = .text(node.text)
    }
  }
}

/// Where and why a file is not in its format.
package struct FormatMistake: Error {
  package var line: Int
  var message: String
}
