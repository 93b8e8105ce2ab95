import AppSource

/// Reads what `SummaryEncoder` wrote. The entry's checksum has been checked, so it is taken to be whole.
final class SummaryDecoder {
  private let bytes: [UInt8]
  private let file: Name
  private var names: [Name]
  private var offset: Int

  static func decode(_ bytes: [UInt8], path: Name) -> (FileSummary, [Skipped]) {
    let decoder = SummaryDecoder(bytes: bytes, file: path, names: [], offset: 0)
    decoder.names = Name.interning(decoder.list(decoder.text))
    var summary = FileSummary(path: path, top: decoder.declaration())
    summary.imports = decoder.list(decoder.name)
    summary.inactiveNames = decoder.list(decoder.name)
    summary.quotedNames = decoder.list(decoder.name)
    let skipped = decoder.list {
      Skipped(Skipped.Cause(rawValue: decoder.text()) ?? .invalidFile, at: decoder.span(), message: decoder.text())
    }
    return (summary, skipped)
  }

  private init(bytes: [UInt8], file: Name, names: [Name], offset: Int) {
    (self.bytes, self.file, self.names, self.offset) = (bytes, file, names, offset)
  }

  private func byte() -> UInt8 {
    offset += 1
    return bytes[offset - 1]
  }

  private func number() -> Int {
    var (value, shift) = (0, 0)
    while true {
      let part = byte()
      value |= Int(part & 0x7F) &<< shift
      if part < 0x80 { return value }
      shift += 7
    }
  }

  private func word() -> UInt64 {
    offset += 8
    return bytes.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset - 8, as: UInt64.self) }
  }

  private func flag() -> Bool { byte() != 0 }
  private func name() -> Name { names[number()] }
  private func marks() -> Marks { Marks(rawValue: UInt32(number())) }
  private func span() -> Span {
    Span(file: file, line: Int32(number()), column: Int32(number()), length: Int32(number()))
  }
  private func place() -> SourcePlace { SourcePlace(span: span(), symbol: Symbol(word())) }
  private func generic() -> GenericParameter { GenericParameter(name: name(), constraints: list(type)) }
  private func attribute() -> Attribute { Attribute(type: type(), arguments: list(argument)) }
  private func argument() -> Argument { Argument(label: optional(name), value: expression(), isTrailing: flag()) }
  private func function() -> Function { Function(header(), body: block()) }
  private func block() -> [Statement] { list(statement) }
  private func arm() -> SwitchCase { SwitchCase(patterns: list(pattern), filter: optional(expression), body: block()) }
  private func list<Element>(_ read: () -> Element) -> [Element] { (0..<number()).map { _ in read() } }
  private func optional<Wrapped>(_ read: () -> Wrapped) -> Wrapped? { flag() ? read() : nil }

  private func text() -> String {
    let count = number()
    offset += count
    return bytes.withUnsafeBufferPointer { String(decoding: $0[offset - count..<offset], as: UTF8.self) }
  }

  private func type() -> TypeName {
    let (shape, optionality) = (TypeName.Shape(rawValue: byte()), TypeName.Optionality(rawValue: byte()))
    var read = TypeName(
      shape: shape ?? .named, path: list(name), arguments: list(type), optionality: optionality ?? .none)
    read.labels = list(name)
    return read
  }

  private func parameter() -> Function.Parameter {
    Function.Parameter(
      label: optional(name), name: name(), type: optional(type), defaultValue: optional(expression), marks: marks())
  }

  private func declaration() -> Declaration {
    var value = Declaration(kind: Declaration.Kind(rawValue: byte()) ?? .file, path: list(name), place: place())
    value.marks = marks()
    value.attributes = list(attribute)
    value.generics = list(generic)
    value.inherited = list(type)
    value.functions = list(member)
    value.properties = list(property)
    value.cases = list { EnumCase(name: name(), rawValue: optional(expression), payload: list(parameter)) }
    value.aliases = list { (name(), type()) }
    value.nested = list(declaration)
    return value
  }

  private func property() -> Property {
    var accessors = Property.Accessors()
    accessors.initial = optional(member)
    accessors.getter = optional(member)
    accessors.setter = optional(member)
    accessors.willSet = optional(member)
    accessors.didSet = optional(member)
    return Property(
      name: name(), place: place(), type: optional(type), marks: marks(), attributes: list(attribute),
      accessors: accessors)
  }

  private func header() -> Function.Header {
    var header = Function.Header(name: name(), place: place())
    header.parameters = list(parameter)
    header.result = optional(type)
    header.generics = list(generic)
    header.captures = list { Function.Capture(name: name(), value: expression(), marks: marks()) }
    header.marks = marks()
    header.attributes = list(name)
    return header
  }

  private func member() -> Function {
    let header = header()
    var mentions = Mentions()
    mentions.free = list(name)
    mentions.own = list(name)
    mentions.members = list(name)
    mentions.assigned = list(name)
    mentions.captured = list(name)
    mentions.calls = list(word)
    mentions.size = Int32(number())
    let (length, start) = (number(), offset)
    offset += length
    return Function(header, mentions: mentions) { [self] in
      SummaryDecoder(bytes: bytes, file: file, names: names, offset: start).block()
    }
  }

  private func expression() -> Expression {
    switch ExpressionTag(rawValue: byte()) ?? .null {
    case .name: .name(name())
    case .member: .member(expression(), name())
    case .implicitMember: .implicitMember(name())
    case .call: .call(Call(callee: expression(), arguments: list(argument), place: place()))
    case .element: .element(expression(), list(argument))
    case .closure: .closure(function())
    case .string: .string(name())
    case .interpolation: .interpolation(list(expression))
    case .integer: .integer(number())
    case .decimal: .decimal(Double(bitPattern: word()))
    case .bool: .bool(flag())
    case .null: .null
    case .list: .list(list(expression))
    case .dictionary: .dictionary(list(expression))
    case .tuple: .tuple(list(argument))
    case .binary: .binary(name(), expression(), expression())
    case .prefix: .prefix(name(), expression())
    case .assignment:
      .assignment(Assignment(target: expression(), operation: optional(name), value: expression(), place: place()))
    case .cast: .cast(expression(), type(), CastKind(rawValue: byte()) ?? .plain, place())
    case .isType: .isType(expression(), type())
    case .ternary: .ternary(expression(), expression(), expression())
    case .tried: .tried(expression(), isCaught: flag())
    case .awaited: .awaited(expression(), place())
    case .selector: .selector(name(), labels: optional { list(name) })
    case .keyPath: .keyPath(list(name))
    case .type: .type(type())
    case .inOut: .inOut(expression())
    case .statement: .statement(statement())
    case .opaque: .opaque(list(expression))
    }
  }

  private func statement() -> Statement {
    switch StatementTag(rawValue: byte()) ?? .break {
    case .expression: .expression(expression())
    case .variable: .variable(pattern(), optional(type), optional(expression), marks())
    case .function: .function(function())
    case .branch: .branch(list(condition), then: block(), else: block())
    case .require: .require(list(condition), else: block())
    case .select: .select(expression(), list(arm))
    case .loop: .loop(pattern(), over: expression(), filter: optional(expression), body: block(), wait: optional(place))
    case .repeating: .repeating(list(condition), body: block(), runsFirst: flag())
    case .attempt: .attempt(block(), catches: list(arm))
    case .deferred: .deferred(block())
    case .return: .return(optional(expression))
    case .throw: .throw(expression())
    case .break: .break
    case .continue: .continue
    case .fallthrough: .fallthrough
    }
  }

  private func condition() -> Condition {
    switch ConditionTag(rawValue: byte()) ?? .holds {
    case .holds: .holds(expression())
    case .matches: .matches(pattern(), expression())
    case .available: .available(OSVersion(number(), number()), isNegated: flag())
    }
  }

  private func pattern() -> Pattern {
    switch PatternTag(rawValue: byte()) ?? .anything {
    case .anything: .anything
    case .binding: .binding(name())
    case .tuple: .tuple(list(pattern))
    case .enumCase: .enumCase(name(), list(pattern))
    case .present: .present(pattern())
    case .typed: .typed(pattern(), type())
    case .equal: .equal(expression())
    }
  }
}
