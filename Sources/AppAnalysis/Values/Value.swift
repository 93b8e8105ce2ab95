import AppSource

/// What an expression gives when the app's code runs without its data.
package enum Value {
  /// Also `Void`.
  case null
  /// Nil, because a screen lacks the container that was asked for.
  case missing(Missing)
  case bool(Formula)
  case integer(Int)
  case string(Name)
  case unknown(Unknown)
  case object(ObjectID)
  case record(Record)
  case list(ListValue)
  case closure(Closure)
  case type(TypeInfo)
  case choice(Choice)
  case native(NativeValue)

  package static func truth(_ truth: Bool) -> Value { .bool(Formula(truth)) }
  package static func list(of items: [Value]) -> Value { .list(ListValue(items.map { ListValue.Item($0) })) }
  package static func optional(_ id: ObjectID?) -> Value { id.map(Value.object) ?? .null }

  /// An enumeration's case whose type is not known.
  package static func enumCase(_ name: Name, _ payload: [Value] = []) -> Value {
    .record(Record(.enumCase(name), type: nil, fields: payload.map { Labeled(nil, $0) }))
  }

  package var object: ObjectID? { if case .object(let id) = self { id } else { nil } }
  package var string: Name? { if case .string(let text) = self { text } else { nil } }
  package var integer: Int? { if case .integer(let number) = self { number } else { nil } }
  package var unknown: Unknown? { if case .unknown(let unknown) = self { unknown } else { nil } }
  package var record: Record? { if case .record(let record) = self { record } else { nil } }
  package var list: ListValue? { if case .list(let list) = self { list } else { nil } }
  package var closure: Closure? { if case .closure(let closure) = self { closure } else { nil } }
  package var type: TypeInfo? { if case .type(let type) = self { type } else { nil } }
  package var native: NativeValue? { if case .native(let native) = self { native } else { nil } }
  package var caseName: Name? { if case .enumCase(let name)? = record?.kind { name } else { nil } }

  /// It is, or has, a member such as `.init()` whose type is left to be inferred.
  var isImplicit: Bool {
    switch self {
    case .record(let record): record.type == nil
    case .list(let list): list.items.contains { $0.value.record.map { $0.type == nil } ?? false }
    case .choice(let choice): !choice.isData && (choice.then.isImplicit || choice.otherwise.isImplicit)
    default: false
    }
  }

  /// `custom` for `.custom` and for a library's `Style.custom`.
  package var constantName: Name? { caseName ?? unknown.flatMap { $0.base?.type == nil ? nil : $0.name } }

  /// Its text, or for a localized one the key or the name that it is made from.
  package var words: String? {
    if let text = alternatives.lazy.compactMap(\.string).first { return text.text }
    return unknown?.base?.string?.text ?? (unknown?.base?.type == nil ? caseName : unknown?.name)?.text
  }

  package var isNil: Bool {
    switch self {
    case .null, .missing: true
    default: false
    }
  }

  /// Every value that it may be, whatever is decided.
  package var alternatives: [Value] {
    guard case .choice(let choice) = self else { return [self] }
    var found: [Value] = []
    found.reserveCapacity(choice.size)
    _ = allAlternatives {
      found.append($0)
      return true
    }
    return found
  }

  /// Stops at the first that fails, and makes no array.
  func allAlternatives(_ satisfy: (Value) -> Bool) -> Bool {
    guard case .choice(let choice) = self else { return satisfy(self) }
    return choice.then.allAlternatives(satisfy) && choice.otherwise.allAlternatives(satisfy)
  }

  /// Equal for values that are certainly the same.
  package var key: UInt64 {
    switch self {
    case .null, .missing: 2
    case .bool(let formula): formula.key.mixed(with: 3)
    case .integer(let number): UInt64(truncatingIfNeeded: number).mixed(with: 4)
    case .string(let text): text.number
    case .unknown(let unknown): unknown.key
    case .object(let id): UInt64(id.index).mixed(with: 5)
    case .record(let record): record.key
    case .list(let list): list.key
    case .closure(let closure): closure.key
    case .type(let type): type.name.number.mixed(with: 6)
    case .choice(let choice): choice.key
    case .native(let native): native.key
    }
  }

  /// True if it holds no object and no code, so that forgetting it loses no navigation.
  var isData: Bool {
    switch self {
    case .null, .bool, .integer, .string: true
    case .unknown(let unknown): unknown.type.info == nil
    case .choice(let choice): choice.isData
    default: false
    }
  }
}

package struct Labeled {
  package var label: Name?
  package var value: Value
  package var isTrailing: Bool = false

  package init(_ label: Name?, _ value: Value) { (self.label, self.value) = (label, value) }
}

package final class Missing {
  package let screen: ObjectID
  /// What it would have been, so that the app's extensions of that type still run.
  package let type: TypeInfo

  package init(_ type: TypeInfo, of screen: ObjectID) { (self.type, self.screen) = (type, screen) }
}

/// One of two values, depending on the app's data.
package final class Choice {
  package let condition: Formula
  package let then: Value
  package let otherwise: Value
  let key: UInt64
  let size: Int
  let isData: Bool
  private let isUnknown: Bool

  init(_ condition: Formula, _ then: Value, _ otherwise: Value) {
    (self.condition, self.then, self.otherwise) = (condition, then, otherwise)
    key = condition.key.mixed(with: then.key).mixed(with: otherwise.key)
    size = Choice.size(of: then) + Choice.size(of: otherwise)
    isData = then.isData && otherwise.isData
    isUnknown = Choice.isUnknown(then) && Choice.isUnknown(otherwise)
  }

  /// Unknown values of one type, or nil, are as good as one that is unknown.
  var asOneUnknown: Value? {
    guard isUnknown else { return nil }
    var first: Unknown?
    let isOfOneType = Value.choice(self).allAlternatives { value in
      guard let unknown = value.unknown else { return true }
      first = first ?? unknown
      return unknown.type.info === first?.type.info
    }
    guard isOfOneType, var type = first?.type else { return nil }
    type.mayBeNil = true
    return .unknown(Unknown(key: key, type: type))
  }

  private static func isUnknown(_ value: Value) -> Bool {
    if case .choice(let choice) = value { choice.isUnknown } else { value.isNil || value.unknown != nil }
  }

  private static func size(of value: Value) -> Int { if case .choice(let choice) = value { choice.size } else { 1 } }
}

extension Value {
  /// Too many alternatives become one unknown value.
  package static func either(_ condition: Formula, _ then: Value, _ otherwise: Value) -> Value {
    if condition.node == nil { return condition.isNegated ? otherwise : then }
    if case .bool(let yes) = then, case .bool(let no) = otherwise, yes.key != no.key {
      return .bool(condition.and(yes).or((!condition).and(no)).bounded)
    }
    if then.key == otherwise.key { return then }
    if case .list(let new) = then, case .list(let old) = otherwise, new.items.count + old.items.count < 96 {
      return .list(ListValue(condition, then: new, otherwise: old))
    }
    if case .choice(let inner) = otherwise, inner.then.key == then.key {
      return either(condition.or(inner.condition), then, inner.otherwise)
    }
    let choice = Choice(condition, then, otherwise)
    if choice.size > 4, let merged = choice.asOneUnknown { return merged }
    guard choice.size > (choice.isData ? 8 : 40) else { return .choice(choice) }
    return .unknown(Unknown(key: choice.isData ? choice.key : choice.key.asLost))
  }
}

/// What is written about the type of a value that is not known.
package struct StaticType {
  package var info: TypeInfo?
  /// Of a collection.
  package var element: TypeInfo?
  package var mayBeNil: Bool = true
  package var isCollection: Bool = false
  package var isFunction: Bool = false
  package var isMetatype: Bool = false

  package init(_ info: TypeInfo? = nil, mayBeNil: Bool = true) { (self.info, self.mayBeNil) = (info, mayBeNil) }
}

/// The app's data, or something that a library made. Equal keys mean the same value.
package final class Unknown {
  package let key: UInt64
  package let type: StaticType
  /// The value of which it is the member `name`, or on which a call of that name gave it.
  package let base: Value?
  package let name: Name?

  /// The key of the outermost unknown value that it is a part of. What is in a singleton stands alone.
  private(set) var family: UInt64

  package init(key: UInt64, type: StaticType = StaticType(), base: Value? = nil, name: Name? = nil) {
    (self.key, self.type, self.base, self.name) = (key, type, base, name)
    family = base?.unknown.flatMap { $0.base?.type == nil ? $0.family : nil } ?? key
  }

  private func copy(type: StaticType, family: UInt64) -> Unknown {
    let copy = Unknown(key: key, type: type, base: base, name: name)
    copy.family = family
    return copy
  }

  func inFamily(_ family: UInt64) -> Unknown { copy(type: type, family: family) }

  package func typed(_ type: StaticType) -> Unknown {
    copy(type: type, family: family)
  }
}

/// A value that only a framework's model understands.
package final class NativeValue {
  package let content: Any
  package let key: UInt64
  /// What it keeps alive.
  package let held: [Value]
  /// The library type whose extensions apply to it.
  package let type: TypeInfo?

  package init(_ content: Any, key: UInt64, held: [Value] = [], type: TypeInfo? = nil) {
    (self.content, self.key, self.held, self.type) = (content, key, held, type)
  }
}
