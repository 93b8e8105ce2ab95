import AppSource

/// The labels of the tuple types that the app writes. A tuple that is made without labels gets them from its type.
struct TupleLabels {
  private struct Key: Hashable {
    var label: Name
    var count: Int
  }

  private var positions: [Key: Set<Int>] = [:]

  init(_ index: Index) {
    for type in index.typesWithCode {
      for alias in type.aliases.values { add(alias.type) }
      for variable in type.allProperties { add(variable.property.type) }
      for function in type.allMethods.map(\.function) {
        add(function.header.result)
        for parameter in function.parameters { add(parameter.type) }
      }
    }
  }

  /// Nil unless all types of that many elements which have the label agree.
  func position(of label: Name, among count: Int) -> Int? {
    positions[Key(label: label, count: count)].flatMap { $0.count == 1 ? $0.first : nil }
  }

  private mutating func add(_ type: TypeName?) {
    guard let type else { return }
    for (position, label) in type.labels.enumerated() {
      positions[Key(label: label, count: type.labels.count), default: []].insert(position)
    }
    for argument in type.arguments { add(argument) }
  }
}
