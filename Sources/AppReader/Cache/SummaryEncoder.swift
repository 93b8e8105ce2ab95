import AppSource

/// The kinds of expression in an entry of the cache.
enum ExpressionTag: UInt8 {
  case name, member, implicitMember, call, element, closure, string, interpolation, integer, decimal, bool, null, list
  case dictionary, tuple, binary, prefix, assignment, cast, isType, ternary, tried, awaited, selector, keyPath, type
  case inOut, statement, opaque
}

enum StatementTag: UInt8 {
  case expression, variable, function, branch, require, select, loop, repeating, attempt, deferred
  case `return`, `throw`, `break`, `continue`, `fallthrough`
}

enum PatternTag: UInt8 { case anything, binding, tuple, enumCase, present, typed, equal }

enum ConditionTag: UInt8 { case holds, matches, available }

/// Writes a file's summary as a table of names and then its values, with numbers in groups of seven bits.
///
/// The file's path is left out. The body of a member follows its length, so that it can be skipped.
final class SummaryEncoder {
  private var bytes: [UInt8] = []
  private var names: [Name] = []
  private var positions: [Name: Int] = [:]

  static func encode(_ summary: FileSummary, _ skipped: [Skipped]) -> [UInt8] {
    let (values, table) = (SummaryEncoder(), SummaryEncoder())
    values.declaration(summary.top)
    for list in [summary.imports, summary.inactiveNames, summary.quotedNames] { values.list(list, values.name) }
    values.list(skipped) {
      values.text($0.cause.rawValue)
      values.span($0.span)
      values.text($0.message)
    }
    table.list(values.names) { table.text($0.text) }
    return table.bytes + values.bytes
  }

  private func number(_ value: some BinaryInteger) {
    var rest = UInt64(truncatingIfNeeded: value)
    while rest >= 0x80 {
      bytes.append(UInt8(truncatingIfNeeded: rest) | 0x80)
      rest >>= 7
    }
    bytes.append(UInt8(rest))
  }

  private func word(_ value: UInt64) { withUnsafeBytes(of: value) { bytes += $0 } }
  private func flag(_ value: Bool) { bytes.append(value ? 1 : 0) }

  private func text(_ text: String) {
    number(text.utf8.count)
    bytes += text.utf8
  }

  private func list<Element>(_ elements: [Element], _ write: (Element) -> Void) {
    number(elements.count)
    for element in elements { write(element) }
  }

  private func optional<Wrapped>(_ value: Wrapped?, _ write: (Wrapped) -> Void) {
    flag(value != nil)
    value.map(write)
  }

  private func name(_ name: Name) {
    if let position = positions[name] { return number(position) }
    positions[name] = names.count
    number(names.count)
    names.append(name)
  }

  private func span(_ span: Span) {
    number(span.line)
    number(span.column)
    number(span.length)
  }

  private func place(_ place: SourcePlace) {
    span(place.span)
    word(place.symbol.number)
  }

  private func type(_ value: TypeName) {
    bytes += [value.shape.rawValue, value.optionality.rawValue]
    list(value.path, name)
    list(value.arguments, type)
    list(value.labels, name)
  }

  private func generic(_ parameter: GenericParameter) {
    name(parameter.name)
    list(parameter.constraints, type)
  }

  private func attribute(_ attribute: Attribute) {
    type(attribute.type)
    list(attribute.arguments, argument)
  }

  private func argument(_ argument: Argument) {
    optional(argument.label, name)
    expression(argument.value)
    flag(argument.isTrailing)
  }

  private func parameter(_ parameter: Function.Parameter) {
    optional(parameter.label, name)
    name(parameter.name)
    optional(parameter.type, type)
    optional(parameter.defaultValue, expression)
    number(parameter.marks.rawValue)
  }

  private func declaration(_ value: Declaration) {
    bytes.append(value.kind.rawValue)
    list(value.path, name)
    place(value.place)
    number(value.marks.rawValue)
    list(value.attributes, attribute)
    list(value.generics, generic)
    list(value.inherited, type)
    list(value.functions, member)
    list(value.properties, property)
    list(value.cases) {
      name($0.name)
      optional($0.rawValue, expression)
      list($0.payload, parameter)
    }
    list(value.aliases) {
      name($0.name)
      type($0.type)
    }
    list(value.nested, declaration)
  }

  private func property(_ property: Property) {
    let accessors = property.accessors
    for accessor in [accessors.initial, accessors.getter, accessors.setter, accessors.willSet, accessors.didSet] {
      optional(accessor, member)
    }
    name(property.name)
    place(property.place)
    optional(property.type, type)
    number(property.marks.rawValue)
    list(property.attributes, attribute)
  }

  private func header(_ header: Function.Header) {
    name(header.name)
    place(header.place)
    list(header.parameters, parameter)
    optional(header.result, type)
    list(header.generics, generic)
    list(header.captures) {
      name($0.name)
      expression($0.value)
      number($0.marks.rawValue)
    }
    number(header.marks.rawValue)
    list(header.attributes, name)
  }

  private func member(_ function: Function) {
    header(function.header)
    let mentions = function.mentions
    for names in [mentions.free, mentions.own, mentions.members, mentions.assigned, mentions.captured] {
      list(names, name)
    }
    list(mentions.calls, word)
    number(mentions.size)
    var body: [UInt8] = []
    swap(&body, &bytes)
    block(function.body)
    swap(&body, &bytes)
    number(body.count)
    bytes += body
  }

  private func function(_ function: Function) {
    header(function.header)
    block(function.body)
  }

  private func tag(_ tag: ExpressionTag) { bytes.append(tag.rawValue) }

  private func expression(_ value: Expression) {
    switch value {
    case .name(let title): _ = (tag(.name), name(title))
    case .member(let base, let title): _ = (tag(.member), expression(base), name(title))
    case .implicitMember(let title): _ = (tag(.implicitMember), name(title))
    case .call(let call): _ = (tag(.call), expression(call.callee), list(call.arguments, argument), place(call.place))
    case .element(let base, let keys): _ = (tag(.element), expression(base), list(keys, argument))
    case .closure(let closure): _ = (tag(.closure), function(closure))
    case .string(let text): _ = (tag(.string), name(text))
    case .interpolation(let parts): _ = (tag(.interpolation), list(parts, expression))
    case .integer(let integer): _ = (tag(.integer), number(integer))
    case .decimal(let decimal): _ = (tag(.decimal), word(decimal.bitPattern))
    case .bool(let bool): _ = (tag(.bool), flag(bool))
    case .null: tag(.null)
    case .list(let parts): _ = (tag(.list), list(parts, expression))
    case .dictionary(let parts): _ = (tag(.dictionary), list(parts, expression))
    case .tuple(let parts): _ = (tag(.tuple), list(parts, argument))
    case .binary(let title, let left, let right): _ = (tag(.binary), name(title), expression(left), expression(right))
    case .prefix(let title, let operand): _ = (tag(.prefix), name(title), expression(operand))
    case .assignment(let node):
      _ = (tag(.assignment), expression(node.target), optional(node.operation, name))
      _ = (expression(node.value), place(node.place))
    case .cast(let operand, let wanted, let kind, let site):
      _ = (tag(.cast), expression(operand), type(wanted), bytes.append(kind.rawValue), place(site))
    case .isType(let operand, let wanted): _ = (tag(.isType), expression(operand), type(wanted))
    case .ternary(let test, let then, let otherwise):
      _ = (tag(.ternary), expression(test), expression(then), expression(otherwise))
    case .tried(let operand, let isCaught): _ = (tag(.tried), expression(operand), flag(isCaught))
    case .awaited(let operand, let site): _ = (tag(.awaited), expression(operand), place(site))
    case .selector(let title, let labels): _ = (tag(.selector), name(title), optional(labels) { list($0, name) })
    case .keyPath(let path): _ = (tag(.keyPath), list(path, name))
    case .type(let named): _ = (tag(.type), type(named))
    case .inOut(let operand): _ = (tag(.inOut), expression(operand))
    case .statement(let inner): _ = (tag(.statement), statement(inner))
    case .opaque(let parts): _ = (tag(.opaque), list(parts, expression))
    }
  }

  private func block(_ statements: [Statement]) { list(statements, statement) }

  private func statement(_ value: Statement) {
    let tag = { (tag: StatementTag) in self.bytes.append(tag.rawValue) }
    switch value {
    case .expression(let inner): _ = (tag(.expression), expression(inner))
    case .variable(let bound, let declared, let initial, let marks):
      _ = (
        tag(.variable), pattern(bound), optional(declared, type), optional(initial, expression), number(marks.rawValue)
      )
    case .function(let local): _ = (tag(.function), function(local))
    case .branch(let tests, let then, let otherwise):
      _ = (tag(.branch), list(tests, condition), block(then), block(otherwise))
    case .require(let tests, let otherwise): _ = (tag(.require), list(tests, condition), block(otherwise))
    case .select(let subject, let arms): _ = (tag(.select), expression(subject), list(arms, arm))
    case .loop(let item, let sequence, let filter, let body, let wait):
      _ = (tag(.loop), pattern(item), expression(sequence), optional(filter, expression))
      _ = (block(body), optional(wait, place))
    case .repeating(let tests, let body, let runsFirst):
      _ = (tag(.repeating), list(tests, condition), block(body), flag(runsFirst))
    case .attempt(let body, let catches): _ = (tag(.attempt), block(body), list(catches, arm))
    case .deferred(let body): _ = (tag(.deferred), block(body))
    case .return(let result): _ = (tag(.return), optional(result, expression))
    case .throw(let error): _ = (tag(.throw), expression(error))
    case .break: tag(.break)
    case .continue: tag(.continue)
    case .fallthrough: tag(.fallthrough)
    }
  }

  private func arm(_ arm: SwitchCase) {
    list(arm.patterns, pattern)
    optional(arm.filter, expression)
    block(arm.body)
  }

  private func condition(_ value: Condition) {
    let tag = { (tag: ConditionTag) in self.bytes.append(tag.rawValue) }
    switch value {
    case .holds(let test): _ = (tag(.holds), expression(test))
    case .matches(let wanted, let subject): _ = (tag(.matches), pattern(wanted), expression(subject))
    case .available(let version, let isNegated):
      _ = (tag(.available), number(version.major), number(version.minor), flag(isNegated))
    }
  }

  private func pattern(_ value: Pattern) {
    let tag = { (tag: PatternTag) in self.bytes.append(tag.rawValue) }
    switch value {
    case .anything: tag(.anything)
    case .binding(let title): _ = (tag(.binding), name(title))
    case .tuple(let parts): _ = (tag(.tuple), list(parts, pattern))
    case .enumCase(let title, let parts): _ = (tag(.enumCase), name(title), list(parts, pattern))
    case .present(let inner): _ = (tag(.present), pattern(inner))
    case .typed(let inner, let wanted): _ = (tag(.typed), pattern(inner), type(wanted))
    case .equal(let other): _ = (tag(.equal), expression(other))
    }
  }
}
