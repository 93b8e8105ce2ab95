/// Parses the plain-text property lists that Xcode projects are.
///
/// On Linux, Foundation's parser reports each syntax error at line 1, with the true line only in an unbridged
/// CoreFoundation object under an undocumented key, and it logs each missing semicolon to standard error.
struct PlainListParser {
  private static let depthLimit: Int = 100

  private let bytes: [UInt8]
  private var offset: Int = 0

  static func parse(_ text: String) throws(FormatMistake) -> PropertyList {
    var parser = PlainListParser(bytes: Array(text.utf8))
    let value = try parser.value(depth: 0)
    guard parser.next() == nil else { throw parser.mistake("there is more after its end") }
    return value
  }

  private mutating func value(depth: Int) throws(FormatMistake) -> PropertyList {
    guard depth < Self.depthLimit else { throw mistake("it is nested too deeply") }
    if take("{") {
      var table: [String: PropertyList] = [:]
      while !take("}") {
        let key = try text()
        try expect("=")
        table[key] = try value(depth: depth + 1)
        try expect(";")
      }
      return .table(table)
    }
    guard take("(") else { return .text(try text()) }
    var list: [PropertyList] = []
    while !take(")") {
      list.append(try value(depth: depth + 1))
      if next() != UInt8(ascii: ")") { try expect(",") }
    }
    return .list(list)
  }

  private mutating func text() throws(FormatMistake) -> String {
    if take("\"") { return try quoted() }
    let start = offset
    while offset < bytes.count, Self.isBare(bytes[offset]) { offset += 1 }
    guard offset > start else { throw mistake(offset < bytes.count ? "expected a value" : "it breaks off") }
    return String(decoding: bytes[start..<offset], as: UTF8.self)
  }

  private mutating func quoted() throws(FormatMistake) -> String {
    var content: [UInt8] = []
    while offset < bytes.count {
      let byte = bytes[offset]
      offset += 1
      if byte == UInt8(ascii: "\"") { return String(decoding: content, as: UTF8.self) }
      if byte == UInt8(ascii: "\\"), offset < bytes.count { content += escaped() } else { content.append(byte) }
    }
    throw mistake("it breaks off in a string")
  }

  private mutating func escaped() -> [UInt8] {
    offset += 1
    switch Unicode.Scalar(bytes[offset - 1]) {
    case "n": return [10]
    case "t": return [9]
    case "U":
      let digits = String(decoding: bytes[offset...].prefix(4), as: UTF8.self)
      guard let scalar = UInt32(digits, radix: 16).flatMap(Unicode.Scalar.init) else { return [] }
      offset += digits.utf8.count
      return Array(String(scalar).utf8)
    default: return [bytes[offset - 1]]
    }
  }

  private static func isBare(_ byte: UInt8) -> Bool {
    switch Unicode.Scalar(byte) {
    case "$", "/", ":", ".", "-", "+", "@", "~": true
    default: byte.isIdentifierPart
    }
  }

  /// The next byte after spaces and comments.
  private mutating func next() -> UInt8? {
    while offset < bytes.count {
      if bytes[offset] <= 32 {
        offset += 1
      } else if isAt("/", "/") {
        offset = bytes[offset...].firstIndex { $0 == 10 || $0 == 13 } ?? bytes.count
      } else if isAt("/", "*") {
        offset += 2
        while offset < bytes.count, !isAt("*", "/") { offset += 1 }
        offset = min(offset + 2, bytes.count)
      } else {
        return bytes[offset]
      }
    }
    return nil
  }

  private func isAt(_ first: Unicode.Scalar, _ second: Unicode.Scalar) -> Bool {
    bytes[offset] == first.value && offset + 1 < bytes.count && bytes[offset + 1] == second.value
  }

  private mutating func take(_ mark: Unicode.Scalar) -> Bool {
    guard next() == UInt8(ascii: mark) else { return false }
    offset += 1
    return true
  }

  private mutating func expect(_ mark: Unicode.Scalar) throws(FormatMistake) {
    guard take(mark) else { throw mistake("expected '\(mark)'") }
  }

  private func mistake(_ message: String) -> FormatMistake {
    FormatMistake(line: 1 + bytes[..<offset].count { $0 == 10 }, message: message)
  }
}
