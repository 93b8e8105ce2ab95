import AppSource

/// Partially evaluates a Swift manifest: its constants, string interpolation, helper functions, loops and `map`.
///
/// It never runs the manifest. It follows every branch of a condition, and treats a `var` as possibly changed.
struct ManifestEvaluator {
  private typealias Scope = [Name: ManifestValue]

  private static let depthLimit: Int = 200

  private let declarations: ManifestDeclarations
  private var calls: [ManifestCall] = []
  private var activeFunctions: Set<Function> = []
  private var visitedFunctions: Set<Function> = []
  private var remainingSteps: Int = 2_000_000
  private var depth: Int = 0

  /// Each call in `summary` of a function that it does not declare, once for each time that it is evaluated.
  /// `isComplete` is false if the evaluation stopped at the step limit.
  static func evaluate(_ summary: FileSummary) -> (calls: [ManifestCall], isComplete: Bool) {
    var evaluator = ManifestEvaluator(declarations: ManifestDeclarations(summary.top))
    let topLevelCode =
      summary.top.properties.compactMap(\.accessors.initial) + summary.top.functions.filter { $0.name == "#main" }
    // A function that no evaluated code calls may still be called, with unknown arguments.
    for function in topLevelCode + evaluator.declarations.functions where !evaluator.visitedFunctions.contains(function)
    {
      _ = evaluator.invoke(function, with: [], in: [:])
    }
    return (evaluator.calls, evaluator.remainingSteps > 0)
  }

  private mutating func evaluate(_ expression: Expression, in scope: Scope) -> ManifestValue {
    guard remainingSteps > 0, depth < Self.depthLimit else { return .unknown }
    depth += 1
    defer { depth -= 1 }
    let value = evaluateUnbounded(expression, in: scope)
    remainingSteps -= value.size
    return value
  }

  private mutating func evaluateUnbounded(_ expression: Expression, in scope: Scope) -> ManifestValue {
    switch expression {
    case .string(let text): return .text(text.text)
    case .integer(let number): return .text(String(number))
    case .bool(let flag): return .text(flag ? "YES" : "NO")
    case .null: return .call(ManifestCall(name: "nil"))
    case .name(let name): return scope[name] ?? readMember(name, of: scope["self"])
    case .implicitMember(let name): return readMember(name, of: nil, isImplicit: true)
    case .member(let base, let name): return readMember(name, of: evaluate(base, in: scope))
    case .call(let call): return evaluate(call, in: scope)
    case .list(let parts): return .list(parts.map { evaluate($0, in: scope) })
    case .cast(let value, _, _, _), .tried(let value, _): return evaluate(value, in: scope)
    case .statement(let statement): return execute([statement], in: scope) ?? .unknown
    case .closure(let function):
      _ = invoke(function, with: [], in: scope)
      return .unknown
    case .interpolation(let parts):
      let texts = parts.compactMap { evaluate($0, in: scope).text }
      return texts.count == parts.count ? .text(texts.joined()) : .unknown
    case .dictionary(let parts):
      let values = parts.map { evaluate($0, in: scope) }
      let entries = stride(from: 1, to: values.count, by: 2).compactMap { index in
        values[index - 1].text.map { ($0, values[index]) }
      }
      return .table(Dictionary(entries) { $1 })
    case .tuple(let arguments): return .call(ManifestCall(name: "", arguments: evaluate(arguments, in: scope)))
    case .binary(let operation, let left, let right):
      return Self.apply(operation, to: evaluate(left, in: scope), and: evaluate(right, in: scope))
    default:
      expression.forEachPart { _ = evaluate($0, in: scope) }
      return .unknown
    }
  }

  private mutating func evaluate(_ arguments: [Argument], in scope: Scope) -> [ManifestCall.Argument] {
    arguments.map { ($0.label?.text, evaluate($0.value, in: scope)) }
  }

  private static func apply(_ operation: Name, to left: ManifestValue, and right: ManifestValue) -> ManifestValue {
    switch (operation.text, left, right) {
    case ("+", .text(let first), .text(let second)): .text(first + second)
    case ("+", .list, _), ("+", _, .list): .list(left.elements + right.elements)
    case ("??", .call(let call), _): call.name == "nil" ? right : left
    case ("??", _, _): left
    default: .unknown
    }
  }

  private mutating func readMember(_ name: Name, of base: ManifestValue?, isImplicit: Bool = false) -> ManifestValue {
    if let call = base?.call, let value = call[name.text] ?? declarations.readEnumMember(name, of: call) {
      return value
    }
    guard let property = declarations.findProperty(named: name, on: base, isImplicit: isImplicit),
      let function = property.accessors.initial ?? property.accessors.getter, !activeFunctions.contains(function)
    else { return .call(ManifestCall(name: name.text, base: base)) }
    let value = invoke(function, with: [], in: base.map { ["self": $0] } ?? [:])
    return property.accessors.getter == nil && property.marks.contains(.mutable) ? Self.assumeMutated(value) : value
  }

  /// A list may have gained elements, and a string may have been replaced.
  private static func assumeMutated(_ value: ManifestValue) -> ManifestValue {
    switch value {
    case .list(let list): .list(list + [.unknown])
    case .text: .unknown
    default: value
    }
  }

  private mutating func evaluate(_ call: Call, in scope: Scope) -> ManifestValue {
    var base: ManifestValue?
    if case .closure(let function) = call.callee { return invoke(function, with: [], in: scope) }
    if case .member(let receiver, _) = call.callee { base = evaluate(receiver, in: scope) }
    let name = call.callee.lastName ?? ""
    if let base, ["map", "compactMap", "flatMap", "forEach"].contains(name), let transform = call.arguments.first {
      let results = base.elements.map { apply(transform.value, to: base.isList ? $0 : .unknown, in: scope) }
      return base.isList ? .list(name == "flatMap" ? results.flatMap(\.elements) : results) : .unknown
    }
    let arguments = evaluate(call.arguments, in: scope)
    // A helper may overload the function that it wraps.
    if let function = declarations.findFunctions(named: name, accepting: arguments.map(\.label))
      .first(where: { !activeFunctions.contains($0) })
    {
      return invoke(function, with: arguments, in: (base ?? scope["self"]).map { ["self": $0] } ?? [:])
    }
    calls.append(
      ManifestCall(name: name.text, base: base, arguments: arguments.filter { $0.value.call?.name != "nil" }))
    return .call(calls[calls.count - 1])
  }

  /// `transform` is the argument of `map`: a closure, a key path or the name of a function.
  private mutating func apply(_ transform: Expression, to element: ManifestValue, in scope: Scope) -> ManifestValue {
    if case .keyPath(let names) = transform { return names.reduce(element) { readMember($1, of: $0) } }
    var function = declarations.functions.first { $0.name == transform.lastName }
    if case .closure(let closure) = transform { function = closure }
    guard let function, !activeFunctions.contains(function) else { return .unknown }
    let isDestructured = function.marks.contains(.closure) && function.parameters.count > 1
    let values = isDestructured ? element.call?.arguments.map(\.value) ?? [] : [element]
    return invoke(function, with: zip(function.parameters, values).map { ($0.label?.text, $1) }, in: scope)
  }

  private mutating func invoke(_ function: Function, with arguments: [ManifestCall.Argument], in scope: Scope)
    -> ManifestValue
  {
    activeFunctions.insert(function)
    visitedFunctions.insert(function)
    defer { activeFunctions.remove(function) }
    var (scope, remaining) = (scope, arguments[...])
    for parameter in function.parameters {
      if remaining.first.map({ $0.label == parameter.label?.text }) ?? false {
        let value = remaining.removeFirst().value
        scope[parameter.name] = parameter.marks.contains(.variadic) ? .list([value, .unknown]) : value
      } else {
        scope[parameter.name] = parameter.defaultValue.map { evaluate($0, in: [:]) } ?? .unknown
      }
    }
    return execute(function.body, in: scope, returnsImplicitly: true) ?? .unknown
  }

  /// The value that `body` returns, or nil if it has no `return`.
  private mutating func execute(_ body: [Statement], in scope: Scope, returnsImplicitly: Bool = false) -> ManifestValue?
  {
    var (scope, results) = (scope, [ManifestValue]())
    let isResult = returnsImplicitly && body.count == 1
    for statement in body {
      switch statement {
      case .return(let value): results.append(value.map { evaluate($0, in: scope) } ?? .unknown)
      case .expression(let expression):
        let value = evaluate(expression, in: scope)
        if isResult { results.append(value) }
      case .variable(let pattern, _, let initial, let marks):
        let value = initial.map { evaluate($0, in: scope) } ?? .unknown
        Self.bind(pattern, to: marks.contains(.mutable) ? Self.assumeMutated(value) : value, in: &scope)
      case .loop(let pattern, let sequence, _, let body, _):
        let value = evaluate(sequence, in: scope)
        for element in value.isList ? value.elements : [.unknown] {
          Self.bind(pattern, to: element, in: &scope)
          if execute(body, in: scope) != nil { results.append(.unknown) }
        }
      default:
        for branch in Self.branches(of: statement) {
          if let value = execute(branch, in: scope, returnsImplicitly: isResult) { results.append(value) }
        }
      }
    }
    return results.count > 1 ? .unknown : results.first
  }

  private static func branches(of statement: Statement) -> [[Statement]] {
    switch statement {
    case .branch(_, let then, let otherwise): [then, otherwise]
    case .require(_, let body), .repeating(_, let body, _), .attempt(let body, _), .deferred(let body): [body]
    case .select(_, let cases): cases.map(\.body)
    default: []
    }
  }

  private static func bind(_ pattern: Pattern, to value: ManifestValue, in scope: inout Scope) {
    if case .binding(let name) = pattern { scope[name] = value }
    guard case .tuple(let parts) = pattern else { return }
    for (index, part) in parts.enumerated() {
      bind(part, to: value.call?.arguments.dropFirst(index).first?.value ?? .unknown, in: &scope)
    }
  }
}
