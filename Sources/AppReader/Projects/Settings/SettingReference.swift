/// A reference to a build setting: `$(NAME:operator:operator=operand)`, the same in braces or brackets, or `$NAME`.
struct SettingReference {
  /// It and the operators may contain further references.
  let name: Substring
  let operators: [Substring]
  /// False for `$NAME`, which stays literal text if the setting is undefined.
  let isDelimited: Bool

  /// Removes the reference from the start of `text`, which follows a `$`. Nil if there is none.
  init?(consuming text: inout Substring) {
    guard let opening = text.first, let closing = ["(": ")", "{": "}", "[": "]"][opening] as Character? else {
      name = text.prefix { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "_" || $0 == ".") }
      guard name.first?.isNumber == false else { return nil }
      (operators, isDelimited, text) = ([], false, text[name.endIndex...])
      return
    }
    var (parts, start, depth) = ([Substring](), text.index(after: text.startIndex), 0)
    for index in text.indices {
      depth += text[index] == opening ? 1 : text[index] == closing ? -1 : 0
      guard depth == 0 || depth == 1 && text[index] == ":" else { continue }
      parts.append(text[start..<index])
      start = text.index(after: index)
      if depth == 0 { break }
    }
    guard depth == 0 else { return nil }
    (name, operators, isDelimited, text) = (parts[0], Array(parts.dropFirst()), true, text[start...])
  }

  /// Applies an `operation` such as `upper` or `default=1`. An unknown one leaves `value` unchanged.
  static func apply(_ operation: String, to value: String) -> String {
    guard let equals = operation.firstIndex(of: "=") else { return transform(value, with: operation) }
    let (name, operand) = (operation[..<equals], String(operation[equals...].dropFirst()))
    guard !value.isEmpty else { return name == "default" ? operand : value }
    let directory = String(value.dropLast(value.lastComponent.count))
    let areAbsolute = value.hasPrefix("/") && operand.hasPrefix("/")
    return switch name {
    case "dir": (operand.hasSuffix("/") ? operand : operand + "/") + value.lastComponent
    case "file": directory + operand
    case "base": directory + operand + transform(value, with: "suffix")
    case "suffix": directory + value.stem + "." + (operand.split(separator: ".").last ?? "")
    case "relativeto" where areAbsolute: operand.relative(to: value)
    case "isancestor": areAbsolute && value != operand && value.isInside(operand) ? "YES" : "NO"
    default: value
    }
  }

  private static func transform(_ value: String, with operation: String) -> String {
    switch operation {
    case "upper": value.uppercased()
    case "lower": value.lowercased()
    case "identifier", "c99extidentifier": value.asIdentifier
    case "rfc1034identifier": value.asIdentifier.replacing("_", with: "-")
    case "quote": value.replacing(" ", with: "\\ ")
    case "dir": value.contains("/") ? value.parent.child("") : "./"
    case "file": value.lastComponent
    case "base": value.stem
    case "suffix": String(value.lastComponent.dropFirst(value.stem.count))
    case "standardizepath" where value.hasPrefix("/"): "/".resolving(value)
    case "stripslash": String(value.trimmingPrefix("/"))
    case "not": value == "YES" ? "NO" : "YES"
    case "truncatedversion": value.split(separator: ".").prefix(3).joined(separator: ".")
    default: value
    }
  }
}
