/// Replaces a range of a text's UTF-8 bytes.
package struct TextEdit: Hashable, Sendable {
  package var range: Range<Int>
  package var text: String

  package init(replacing range: Range<Int>, with text: String) { (self.range, self.text) = (range, text) }
  package init(inserting text: String, at offset: Int) { self.init(replacing: offset..<offset, with: text) }
}

/// A file's text, which converts between offsets in UTF-8 and the lines and columns of spans and editors.
///
/// Lines count from 1, and end at a line feed, a carriage return or both. What lies past an end is moved back to it.
package struct SourceText: Sendable {
  package let bytes: [UInt8]
  private var starts: [Int] = [0]

  package init(_ text: String) { self.init(utf8: Array(text.utf8)) }

  private init(utf8 bytes: [UInt8]) {
    self.bytes = bytes
    for (offset, byte) in bytes.enumerated() where byte == 10 || byte == 13 {
      if byte == 10 || offset + 1 == bytes.count || bytes[offset + 1] != 10 { starts.append(offset + 1) }
    }
  }

  package var text: String { String(decoding: bytes, as: UTF8.self) }
  package var lineCount: Int { starts.count }
  /// That of the first line.
  package var lineEnd: String { starts.count > 1 ? text(in: range(ofLine: 1).upperBound..<starts[1]) : "\n" }

  package func text(in range: Range<Int>) -> String { String(decoding: bytes[range], as: UTF8.self) }

  /// Without its line end.
  package func line(_ number: Int) -> String { text(in: range(ofLine: number)) }

  package func range(ofLine number: Int) -> Range<Int> {
    guard number <= starts.count else { return bytes.count..<bytes.count }
    let start = starts[max(1, number) - 1]
    return start..<(bytes[start...].firstIndex { $0 == 10 || $0 == 13 } ?? bytes.count)
  }

  package func indentation(ofLine number: Int) -> String { String(line(number).prefix { $0 == " " || $0 == "\t" }) }

  /// `column` counts Unicode scalars from 1.
  package func offset(line: Int, column: Int) -> Int { offset(line: line, skipping: column - 1) { _ in 1 } }

  /// `character` counts UTF-16 code units from 0.
  package func offset(line: Int, character: Int) -> Int { offset(line: line, skipping: character, width: UTF16.width) }

  package func line(at offset: Int) -> Int {
    var (low, high) = (0, starts.count)
    while high - low > 1 {
      let middle = (low + high) / 2
      if starts[middle] <= offset { low = middle } else { high = middle }
    }
    return low + 1
  }

  package func character(at offset: Int) -> Int { text(before: offset).utf16.count }
  package func column(at offset: Int) -> Int { text(before: offset).unicodeScalars.count + 1 }

  /// The byte order mark before this text in `fileBytes`, or no bytes. Nil if the file is not this text in UTF-8.
  package func findByteOrderMark(in fileBytes: [UInt8]) -> [UInt8]? {
    [[], Array("\u{FEFF}".utf8)].first { fileBytes == $0 + bytes }
  }

  /// The edits must not overlap. Those that start at one offset are applied in their order.
  package func applying(_ edits: [TextEdit]) -> SourceText {
    var (result, copied): ([UInt8], Int) = ([], 0)
    for edit in edits.sorted(by: { $0.range.lowerBound < $1.range.lowerBound }) {
      result += bytes[copied..<edit.range.lowerBound] + edit.text.utf8
      copied = edit.range.upperBound
    }
    return SourceText(utf8: result + bytes[copied...])
  }

  private func text(before offset: Int) -> String { text(in: starts[line(at: offset) - 1]..<offset) }

  private func offset(line number: Int, skipping count: Int, width: (Unicode.Scalar) -> Int) -> Int {
    var (offset, left) = (range(ofLine: number).lowerBound, count)
    for scalar in line(number).unicodeScalars {
      left -= width(scalar)
      guard left >= 0 else { break }
      offset += UTF8.width(scalar)
    }
    return offset
  }
}
