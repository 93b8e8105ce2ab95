import Foundation

/// A target's settings for a device build of one configuration. Later definitions override earlier ones.
struct BuildSettings {
  /// The state of one expansion.
  private struct Expansion {
    /// True if the result is going to be split into words.
    var isList: Bool
    /// Bounds settings that refer to each other in a circle, or many times over.
    var remainingLookups: Int = 500
  }

  /// A definition of a setting, by its index in `definitions[key]`.
  private typealias Definition = (key: String, index: Int)

  private let configuration: String
  /// Xcode's own settings, such as `SRCROOT`. Each is one word, even if it contains spaces.
  private let builtIns: [String: String]
  private var definitions: [String: [String]] = [:]

  init(configuration: String, builtIns: [String: String] = [:]) {
    (self.configuration, self.builtIns) = (configuration, builtIns)
  }

  /// Nil if it is not set or empty.
  subscript(key: String) -> String? { expanding("$(\(key))") }

  /// The value of `key`, split at whitespace that is neither quoted nor escaped.
  func words(_ key: String) -> [String] {
    var expansion = Expansion(isList: true)
    var rest = expand("$(\(key))", in: nil, &expansion)[...]
    var (words, openQuote): ([String], Character?) = ([""], nil)
    while let character = rest.popFirst() {
      switch character {
      case "\\": words[words.count - 1] += rest.popFirst().map(String.init) ?? ""
      case openQuote: openQuote = nil
      case "\"" where openQuote == nil, "'" where openQuote == nil: openQuote = character
      case _ where character.isWhitespace && openQuote == nil: words.append("")
      default: words[words.count - 1].append(character)
      }
    }
    return words.filter { !$0.isEmpty }
  }

  /// With each `$(NAME)` replaced. Nil if nothing is left.
  func expanding(_ text: String) -> String? {
    var expansion = Expansion(isList: false)
    let value = expand(text[...], in: nil, &expansion).trimmingCharacters(in: .whitespaces)
    return value.isEmpty ? nil : value
  }

  mutating func add(_ table: [String: PropertyList]) {
    // A key with a condition is longer than the plain one, which it overrides.
    for key in table.keys.sorted() { define(key, as: table[key]?.texts.joined(separator: " ") ?? "") }
  }

  /// Does nothing if `key` has a condition, such as `[sdk=macosx*]`, that does not hold.
  mutating func define(_ key: String, as value: String) {
    let trim = { (text: Substring) in text.trimmingCharacters(in: .whitespaces) }
    let parts = key.split { "[],".contains($0) }.map(trim).filter { !$0.isEmpty }
    let actual = ["sdk": "iphoneos", "arch": "arm64", "config": configuration, "variant": "normal"]
    let applies = parts.dropFirst().allSatisfy { condition in
      let sides = condition.split(separator: "=").map(trim)
      return sides.count == 2 && Glob.name(actual[sides[0]] ?? "", matches: sides[1])
    }
    guard applies, let name = parts.first else { return }
    definitions[name, default: []].append(trim(value[...]))
  }

  /// `current` is the definition that `text` is part of.
  private func expand(_ text: Substring, in current: Definition?, _ expansion: inout Expansion) -> String {
    var result = ""
    var rest = text
    while let dollar = rest.firstIndex(of: "$"), expansion.remainingLookups > 0 {
      expansion.remainingLookups -= 1
      result += rest[..<dollar]
      rest = rest[dollar...].dropFirst()
      guard let reference = SettingReference(consuming: &rest) else {
        result += "$"
        continue
      }
      let name = expand(reference.name, in: current, &expansion)
      var value = lookUp(name, from: current, &expansion) ?? (reference.isDelimited ? "" : "$" + name)
      for operation in reference.operators {
        value = SettingReference.apply(expand(operation, in: current, &expansion), to: value)
      }
      result += value
    }
    return result + rest
  }

  /// The expanded value of `name`. In its own definition, a setting refers to the previous one, as `inherited` does.
  private func lookUp(_ name: String, from current: Definition?, _ expansion: inout Expansion) -> String? {
    let overriding = current.flatMap { name == "inherited" || name == $0.key ? $0 : nil }
    let key = overriding?.key ?? name
    let index = (overriding?.index ?? definitions[key]?.count ?? 0) - 1
    if index >= 0, let text = definitions[key]?[index] { return expand(text[...], in: (key, index), &expansion) }
    guard let builtIn = builtIns[key] else { return overriding == nil ? nil : "" }
    return expansion.isList ? builtIn.map { " \"'\\".contains($0) ? "\\\($0)" : "\($0)" }.joined() : builtIn
  }
}

extension String {
  /// The module name that Xcode and SwiftPM make of a target's name.
  var asIdentifier: String { String(map { $0.isLetter || $0.isNumber ? $0 : "_" }) }
}
