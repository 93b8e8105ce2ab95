/// The value of an expression in a Swift manifest, as far as it is known without running the manifest.
indirect enum ManifestValue {
  /// A string or a number.
  case text(String)
  case list([ManifestValue])
  case table([String: ManifestValue])
  case call(ManifestCall)
  case unknown

  var text: String? { if case .text(let text) = self { text } else { nil } }
  var call: ManifestCall? { if case .call(let call) = self { call } else { nil } }
  var isList: Bool { if case .list = self { true } else { false } }
  /// The elements of a list, or else this value as the only one.
  var elements: [ManifestValue] { if case .list(let list) = self { list } else { [self] } }
  /// The elements that are known strings.
  var texts: [String] { elements.compactMap(\.text) }
  /// The name of each element that is a call or a case, such as `iPhone` for `.iPhone`.
  var caseNames: [String] { elements.compactMap(\.call?.name) }

  /// A measure of the memory and the time that this value takes to copy or traverse.
  var size: Int {
    switch self {
    case .text(let text): 1 + text.utf8.count / 16
    case .list(let list): list.reduce(1) { $0 + $1.size }
    case .table(let table): table.values.reduce(1) { $0 + $1.size }
    case .call(let call): call.arguments.reduce(1 + (call.base?.size ?? 0)) { $0 + $1.value.size }
    case .unknown: 1
    }
  }

  /// Without the parts that are not known. Nil if nothing is known.
  var propertyList: PropertyList? {
    switch self {
    case .text(let text): .text(text)
    case .list(let list): .list(list.compactMap(\.propertyList))
    case .table(let table): .table(table.compactMapValues(\.propertyList))
    case .call(let call) where ["string", "array", "dictionary"].contains(call.name): call.first?.propertyList
    case .call, .unknown: nil
    }
  }
}

/// A use of something that the manifest does not implement, such as `.target(name: "App")` or `.iPhone`.
struct ManifestCall {
  typealias Argument = (label: String?, value: ManifestValue)

  var name: String
  /// The receiver, if one is written.
  var base: ManifestValue?
  /// Without those that are `nil`.
  var arguments: [Argument] = []

  subscript(label: String) -> ManifestValue? { arguments.first { $0.label == label }?.value }

  var first: ManifestValue? { arguments.first?.value }
}
