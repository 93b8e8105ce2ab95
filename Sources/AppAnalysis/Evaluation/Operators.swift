import AppSource

/// Swift's operators, and those that the app declares.
struct Operators {
  unowned(unsafe) let run: Evaluation

  private enum Kind {
    case and, or, coalesce, equal, unequal, less, greater, lessOrEqual, greaterOrEqual, plus, minus, range
  }

  private static let kinds: [Name: Kind] = [
    "&&": .and, "||": .or, "??": .coalesce, "==": .equal, "===": .equal, "!=": .unequal, "!==": .unequal, "<": .less,
    ">": .greater, "<=": .lessOrEqual, ">=": .greaterOrEqual, "+": .plus, "-": .minus, "..<": .range, "...": .range,
  ]
  private static let not: Name = "!"
  private static let minus: Name = "-"

  private var tests: Tests { Tests(run: run) }

  /// Only delays need the size of a fraction: its base tells whether a user could act in that time.
  static func decimal(_ number: Double) -> Value {
    .unknown(Unknown(key: number.bitPattern, type: StaticType(mayBeNil: false), base: .integer(number <= 0.3 ? 0 : 1)))
  }

  func binary(_ name: Name, _ left: Expression, _ right: Expression) -> Value {
    let expressions = Expressions(run: run)
    let first = expressions.evaluate(left)
    switch Operators.kinds[name] {
    case .and:
      let holds = tests.truth(of: first)
      return .bool(holds.and(run.under(holds) { tests.truth(of: expressions.evaluate(right)) } ?? .never))
    case .or:
      let holds = tests.truth(of: first)
      return .bool(holds.or(run.under(!holds) { tests.truth(of: expressions.evaluate(right)) } ?? .never))
    case .coalesce:
      let isPresent = run.simplified(tests.isPresent(first))
      guard let fallback = run.under(!isPresent, { expressions.evaluate(right) }) else { return first }
      if first.unknown != nil, fallback.isData || fallback.list?.items.isEmpty == true { return tests.unwrapped(first) }
      return .either(isPresent, tests.unwrapped(first), fallback)
    default:
      return apply(name, first, expressions.evaluate(right))
    }
  }

  func apply(_ name: Name, _ left: Value, _ right: Value) -> Value {
    switch Operators.kinds[name] {
    case .equal: return .bool(declaredEquality(name, left, right) ?? tests.equal(left, right))
    case .unequal:
      return .bool(!(declaredEquality(name == "!=" ? "==" : name, left, right) ?? tests.equal(left, right)))
    case .less: return .bool(isLess(left, right))
    case .greater: return .bool(isLess(right, left))
    case .lessOrEqual: return .bool(!isLess(right, left))
    case .greaterOrEqual: return .bool(!isLess(left, right))
    case .plus: return run.each(left) { left in run.each(right) { add(left, $0) } }
    case .minus:
      guard let first = left.integer, let second = right.integer else { return derived(name, left, right) }
      return .integer(first &- second)
    case .range: return derived(name, left, right)
    default:
      guard !left.isData || !right.isData else { return derived(name, left, right) }
      return Calls(run: run).send(
        name, to: .type(run.program.index.globals), [Labeled(nil, left), Labeled(nil, right)])
    }
  }

  func prefix(_ name: Name, _ operand: Value) -> Value {
    if name == Operators.not { return .bool(!tests.truth(of: operand)) }
    if name == Operators.minus, let number = operand.integer { return .integer(0 &- number) }
    return derived(name, operand, .null)
  }

  func concatenate(_ parts: [Value]) -> Value {
    var text = ""
    for part in parts {
      guard let piece = part.string?.text ?? part.integer.map(String.init) ?? (part.type?.name ?? part.caseName)?.text,
        text.utf8.count < 200
      else {
        return .unknown(Unknown(key: parts.reduce(11) { $0.mixed(with: $1.key) }, type: StaticType(mayBeNil: false)))
      }
      text += piece
    }
    return .string(Name(text))
  }

  /// An `==` that the app declares between an object and something of another type, or for a structure.
  private func declaredEquality(_ name: Name, _ left: Value, _ right: Value) -> Formula? {
    guard
      left.object != nil && right.object == nil || left.record?.kind == .structure
        || left.string != nil && right.record != nil, !right.isNil,
      left.key != right.key, let type = Types(run: run).type(of: left)
    else { return nil }
    let (program, arguments) = (run.program, [Labeled(nil, left), Labeled(nil, right)])
    let declared =
      (program.member(name, of: type, isStatic: true).methods
      + program.member(name, of: program.index.globals, isStatic: true).methods).filter {
        $0.function.parameters.first?.type?.path.last.map { type.inherits(from: $0) } == true
      }
    return Overloads(run: run).choose(from: declared, for: arguments, ignoringLabels: true).map {
      tests.truth(of: Calls(run: run).call($0, on: .type(type), arguments, isPositional: true))
    }
  }

  private func isLess(_ left: Value, _ right: Value) -> Formula {
    let result = run.each(left) { left in
      run.each(right) { right in
        guard let first = left.integer, let second = right.integer else {
          return .bool(
            run.test(left.key.mixed(with: right.key).mixed(with: 12), is: 1, about: left.unknown ?? right.unknown))
        }
        return .truth(first < second)
      }
    }
    return tests.truth(of: result)
  }

  private func add(_ left: Value, _ right: Value) -> Value {
    switch (left, right) {
    case (.integer(let first), .integer(let second)):
      return .integer(first &+ second)
    case (.string, .string):
      return concatenate([left, right])
    case (.list(let first), .list(let second)):
      return .list(ListValue(first.items + second.items, rest: first.rest ?? second.rest))
    case (.list(let list), .unknown(let rest)), (.unknown(let rest), .list(let list)):
      return .list(ListValue(list.items, rest: rest))
    default:
      // Keeps the amount, so that `.now() + 2` still tells a delay.
      let amount = (right.integer ?? right.unknown?.base?.integer).map(Value.integer) ?? right.record.map(Value.record)
      return .unknown(Unknown(key: left.key.mixed(with: right.key), type: StaticType(mayBeNil: false), base: amount))
    }
  }

  private func derived(_ name: Name, _ left: Value, _ right: Value) -> Value {
    .unknown(Unknown(key: name.number.mixed(with: left.key).mixed(with: right.key), type: StaticType(mayBeNil: false)))
  }
}
