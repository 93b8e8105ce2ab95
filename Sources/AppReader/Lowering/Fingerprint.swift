import AppSource

/// Hashes of what code says, whatever its layout, without the bodies of closures.
///
/// While a member is lowered, the symbol of each call, assignment, cast and wait is its fingerprint.
enum Fingerprint {
  private static let (not, and, equal, unequal): (Name, Name, Name, Name) = ("!", "&&", "==", "!=")
  private static let (less, atLeast, greater, atMost): (Name, Name, Name, Name) = ("<", ">=", ">", "<=")
  private static let receiver: Name = "self"

  static func of(_ expression: Expression) -> UInt64 {
    switch expression {
    case .name(let name): return name.number
    // Formatters add and remove `self.`, and a closure may need it.
    case .member(.name(receiver), let name): return name.number
    case .member(let base, let name): return of(base).mixed(with: name.number)
    case .implicitMember(let name): return name.number.mixed(with: 1)
    case .call(let call): return call.place.symbol.number
    case .assignment(let assignment): return assignment.place.symbol.number
    case .cast(_, _, _, let place), .awaited(_, let place): return place.symbol.number
    case .element(let base, let arguments): return of(arguments, after: of(base).mixed(with: 2))
    case .tuple(let arguments): return of(arguments, after: 3)
    case .string(let text): return text.number.mixed(with: 4)
    case .integer(let value): return UInt64(truncatingIfNeeded: value).mixed(with: 5)
    case .decimal(let value): return value.bitPattern.mixed(with: 6)
    case .bool(let value): return value ? 7 : 8
    case .null: return 9
    case .closure, .statement: return 10
    case .interpolation(let parts), .list(let parts), .dictionary(let parts), .opaque(let parts):
      return parts.reduce(11) { $0.mixed(with: of($1)) }
    case .binary(let name, let left, let right): return name.number.mixed(with: of(left)).mixed(with: of(right))
    case .prefix(let name, let value): return name.number.mixed(with: of(value))
    case .isType(let value, let type): return of(value).mixed(with: of(type))
    case .ternary(let condition, let then, let otherwise):
      let test = Test(condition)
      return test.arm(true).mixed(with: of(then)) &+ test.arm(false).mixed(with: of(otherwise))
    case .tried(let value, _), .inOut(let value): return of(value)
    case .selector(let name, _): return name.number.mixed(with: 12)
    case .keyPath(let names): return names.reduce(13) { $0.mixed(with: $1.number) }
    case .type(let type): return of(type)
    }
  }

  /// A closure's label does not count, since a trailing one may have none.
  static func of(_ arguments: [Argument], after start: UInt64) -> UInt64 {
    arguments.reduce(start.mixed(with: 14)) { hash, argument in
      if case .closure = argument.value { return hash.mixed(with: 10) }
      return hash.mixed(with: argument.label?.number ?? 0).mixed(with: of(argument.value))
    }
  }

  static func of(_ type: TypeName) -> UInt64 {
    let start = UInt64(type.shape.rawValue).mixed(with: UInt64(type.optionality.rawValue))
    return type.arguments.reduce(type.path.reduce(start) { $0.mixed(with: $1.number) }) { $0.mixed(with: of($1)) }
  }

  static func of(_ pattern: Pattern) -> UInt64 {
    switch pattern {
    case .anything, .binding: 15
    case .tuple(let parts): parts.reduce(16) { $0.mixed(with: of($1)) }
    case .enumCase(let name, let parts): parts.reduce(name.number) { $0.mixed(with: of($1)) }
    case .present(let inner): of(inner).mixed(with: 17)
    case .typed(let inner, let type): of(inner).mixed(with: of(type))
    case .equal(let value): of(value)
    }
  }

  /// A condition without its negations, so that the `else` of `c` and the `then` of `!c` are the same arm.
  struct Test {
    private var hash: UInt64
    private var isNegated: Bool = false

    init(_ conditions: [Condition]) {
      self = conditions.first.map(Test.init) ?? Test(hash: 0)
      for next in conditions.dropFirst() { self = Test(both: self, Test(next)) }
    }

    init(_ expression: Expression) {
      switch expression {
      case .prefix(not, let value): self = Test(value).negated
      case .binary(equal, let value, .bool(let wanted)): self = wanted ? Test(value) : Test(value).negated
      case .binary(unequal, let left, let right): self = Test(.binary(equal, left, right)).negated
      case .binary(atLeast, let left, let right): self = Test(.binary(less, left, right)).negated
      case .binary(atMost, let left, let right): self = Test(.binary(greater, left, right)).negated
      case .binary(and, let left, let right): self.init(both: Test(left), Test(right))
      default: self.init(hash: Fingerprint.of(expression))
      }
    }

    func arm(_ holds: Bool) -> UInt64 { hash.mixed(with: holds == isNegated ? 0 : 1) }

    private init(_ condition: Condition) {
      switch condition {
      case .holds(let value): self.init(value)
      case .matches(.present(.binding), let value): self.init(.binary(unequal, value, .null))
      case .matches(let pattern, let value): self.init(hash: of(pattern).mixed(with: of(value)))
      case .available(let version, let isNegated):
        self.init(hash: UInt64(truncatingIfNeeded: version.major), isNegated: isNegated)
      }
    }

    private init(both left: Test, _ right: Test) { hash = left.arm(true).mixed(with: right.arm(true)) }
    private init(hash: UInt64, isNegated: Bool = false) { (self.hash, self.isNegated) = (hash, isNegated) }
    private var negated: Test { Test(hash: hash, isNegated: !isNegated) }
  }
}
