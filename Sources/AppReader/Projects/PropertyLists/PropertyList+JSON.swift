import Foundation

extension PropertyList: Decodable {
  /// Accepts JSON5, which allows comments and trailing commas. `null` becomes an empty table.
  init(json text: String) throws(FormatMistake) {
    let decoder = JSONDecoder()
    decoder.allowsJSON5 = true
    do { self = try decoder.decode(PropertyList.self, from: Data(text.utf8)) } catch {
      throw Self.locate(error, in: text)
    }
  }

  init(from decoder: any Decoder) throws {
    let value = try decoder.singleValueContainer()
    if let text = try? value.decode(String.self) {
      self = .text(text)
    } else if let keyed = try? decoder.container(keyedBy: Key.self) {
      let entries = try keyed.allKeys.map { ($0.stringValue, try keyed.decode(PropertyList.self, forKey: $0)) }
      self = .table(Dictionary(entries) { _, last in last })
    } else if (try? decoder.unkeyedContainer()) != nil {
      self = .list(try value.decode([PropertyList].self))
    } else if value.decodeNil() {
      self = .table([:])
    } else {
      self = .text(try (try? value.decode(Bool.self))?.description ?? value.decode(Decimal.self).description)
    }
  }

  private struct Key: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
  }

  /// Foundation gives the line of a syntax error only in its description, and none for a truncated document.
  private static func locate(_ error: any Error, in text: String) -> FormatMistake {
    var description = "this is not JSON"
    if case DecodingError.dataCorrupted(let context) = error, let underlying = context.underlyingError {
      description = (underlying as NSError).userInfo[NSDebugDescriptionErrorKey] as? String ?? description
    }
    let line = description.firstRange(of: "line ").flatMap {
      Int(description[$0.upperBound...].prefix(while: \.isNumber))
    }
    return FormatMistake(line: line ?? 1 + text.utf8.dropLast().count { $0 == 10 }, message: description)
  }
}
