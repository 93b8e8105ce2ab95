import AppSource

/// A value with value semantics.
package final class Record {
  package enum Kind: Equatable {
    case structure
    /// A structure whose initializer was not followed, so that what it lacks is unknown.
    case partialStructure(UInt64)
    case tuple
    /// Without a type it is an implicit member, such as `.shared`, that a declared type has yet to explain.
    case enumCase(Name)
    /// An implicit member that was called, such as `.init()`.
    case implicitCall(Name)
    /// The labels are the components.
    case keyPath
    /// With a field for each label, if they are written.
    case selector(Name)
  }

  package let kind: Kind
  package let type: TypeInfo?
  package let fields: [Labeled]
  /// Where a structure was made.
  package let origin: SourcePlace?
  let key: UInt64

  package init(_ kind: Kind, type: TypeInfo?, fields: [Labeled], origin: SourcePlace? = nil) {
    (self.kind, self.type, self.fields, self.origin) = (kind, type, fields, origin)
    var key: UInt64 =
      switch kind {
      case .enumCase(let name), .implicitCall(let name), .selector(let name): name.number.mixed(with: 7)
      case .partialStructure(let key): key
      case .keyPath: fields.reduce(8) { $0.mixed(with: $1.label?.number ?? 0) }
      case .structure, .tuple: type?.name.number ?? 9
      }
    for field in fields { key = key.mixed(with: field.value.key) }
    self.key = key
  }

  package subscript(name: Name) -> Value? {
    for field in fields where field.label == name { return field.value }
    return nil
  }

  /// False for a structure's weak and unowned properties.
  func holds(_ field: Labeled) -> Bool {
    guard let type, let name = field.label, !field.value.isData else { return true }
    return type.properties[name]?.first?.property.marks.isDisjoint(with: [.weak, .unowned]) ?? true
  }

  package func setting(_ name: Name, to value: Value) -> Record {

    var fields = fields
    if let position = fields.firstIndex(where: { $0.label == name }) {
      fields[position].value = value
    } else {
      fields.append(Labeled(name, value))

    }
    return Record(kind, type: type, fields: fields, origin: origin)
  }
}

/// An array, a set or a dictionary.
package final class ListValue {
  package struct Item {
    package var value: Value
    /// It is in the collection if this holds.
    package var condition: Formula
    /// In a dictionary.
    package var key: Value?
    /// Where it was added.
    package var place: SourcePlace?
    /// Code has removed it under some condition on data.
    package var mayBeRemoved: Bool = false

    package init(_ value: Value, if condition: Formula = .always, key: Value? = nil, place: SourcePlace? = nil) {
      (self.value, self.condition, self.key, self.place) = (value, condition, key, place)
    }
  }

  package let items: [Item]
  /// It may have further items, which are not known.
  package let rest: Unknown?
  package let isDictionary: Bool
  let key: UInt64

  package init(_ items: [Item], rest: Unknown? = nil, isDictionary: Bool = false) {
    (self.items, self.rest, self.isDictionary) = (items, rest, isDictionary)
    key = items.reduce(rest?.key ?? 10) { $0.mixed(with: $1.value.key).mixed(with: $1.condition.key) }
  }

  /// One list for two: the items that only one of them has carry its condition.
  convenience init(_ condition: Formula, then new: ListValue, otherwise old: ListValue) {
    var (items, others): ([Item], ArraySlice<Item>) = ([], old.items[...])
    func addOthers(before end: Int) {
      for var item in others[..<end] {
        (item.condition, item.mayBeRemoved) = (item.condition.and(!condition), true)
        items.append(item)
      }
    }
    for var item in new.items {
      if let same = others.firstIndex(where: { $0.value.key == item.value.key && $0.key?.key == item.key?.key }) {
        addOthers(before: same)
        if others[same].condition.key != item.condition.key {
          item.condition = condition.and(item.condition).or((!condition).and(others[same].condition))
        }
        others = others[(same + 1)...]
      } else {
        item.condition = condition.and(item.condition)
      }
      items.append(item)
    }
    addOthers(before: others.endIndex)
    self.init(items, rest: new.rest ?? old.rest, isDictionary: new.isDictionary || old.isDictionary)
  }

  package func with(_ items: [Item]) -> ListValue { ListValue(items, rest: rest, isDictionary: isDictionary) }
}

/// A closure, a local function, or a method with its receiver.
package final class Closure {
  /// More than one only for overloads of a method.
  package let methods: [Method]
  let captures: [Local]
  /// Where it became a value.
  package let place: SourcePlace
  package let isMethod: Bool
  /// It gives the list of its statements' values, as with a result builder.
  let isBuilder: Bool
  let key: UInt64
  /// The calling context that created it, and the number of the event in which that happened.
  let context: CallingContext
  let move: Int

  init(
    _ methods: [Method], captures: [Local], place: SourcePlace, isMethod: Bool = false, isBuilder: Bool = false,
    context: CallingContext = .none, move: Int = 0
  ) {
    (self.isBuilder, self.context, self.move) = (isBuilder, context, move)
    (self.methods, self.captures, self.place, self.isMethod) = (methods, captures, place, isMethod)
    key = captures.reduce(methods[0].function.place.symbol.number) { $0.mixed(with: $1.value.key) }
  }

  package var function: Function { methods[0].function }

  package var asBuilder: Closure {
    Closure(methods, captures: captures, place: place, isMethod: isMethod, isBuilder: true)
  }

  package var captured: [Value] { captures.map(\.value) }

  /// The value of a variable that it captures, or of a method's `self`.
  package func captured(_ name: Name) -> Value? { captures.last { $0.name == name }?.value }
}

/// A parameter, a local variable or a capture.
struct Local {
  enum Storage: UInt8 {
    case strong
    case weak
    case unowned
    /// `self` where the closure does not use it, kept only to look names up.
    case unused
    /// The value is an object that holds the variable, which closures share.
    case shared
    /// The value is a getter.
    case computed
  }

  var name: Name
  var value: Value
  var storage: Storage = .strong
  /// The key of the path on which it was declared. An assignment on that same path needs no condition.
  var birth: UInt64 = 0
  var declaredType: TypeInfo?
}
