import AppSource

/// One product's declarations with the libraries that it uses. Runs only read it, apart from its caches.
final class Program {
  /// All that a name means in a type.
  final class Member {
    /// The nearest first, with the ones that they override or observe after them.
    var variables: [Variable] = []
    var methods: [Method] = []
    var enumCase: EnumCase?
    var nestedType: TypeInfo?

    var isEmpty: Bool { variables.isEmpty && methods.isEmpty && enumCase == nil && nestedType == nil }
  }

  let index: Index
  let models: [any FrameworkModel]
  let table: LibraryTable
  let idleness: Idleness = Idleness()
  /// The properties that a declarative framework navigates by.
  let stateNames: Set<Name>
  private(set) lazy var relevance: Relevance = Relevance(self)
  private(set) lazy var mutations: Mutations = Mutations(self)
  private(set) lazy var tupleLabels: TupleLabels = TupleLabels(index)
  /// The versions of iOS above the deployment target that runs have tested, in ascending order.
  var testedVersions: [OSVersion] = []
  /// One function for each place at which a model makes closures.
  var modelFunctions: NumberMap<Function> = NumberMap()
  private var members: NumberMap<Member> = NumberMap()
  private var roles: NumberMap<Role?> = NumberMap()
  private var resolved: NumberMap<TypeInfo?> = NumberMap()
  private var conformers: NumberMap<[TypeInfo]> = NumberMap()
  private var aliases: NumberMap<(type: TypeName, scope: Scope)?> = NumberMap()
  private var wrappedNames: NumberMap<(plain: Name, isProjection: Bool)?> = NumberMap()
  private var navigatingTypes: NumberMap<Bool> = NumberMap()
  private var knownCallbacks: NumberMap<[(method: Method, cause: Cause)]> = NumberMap()
  private var projectedNames: NumberMap<Name?> = NumberMap()
  private var capitals: NumberMap<Bool> = NumberMap()

  init(_ product: Product, frameworks: Frameworks) {
    let imports = Set(product.modules.flatMap(\.files).flatMap(\.imports))
    let models = frameworks.models(product).filter { $0.isUsed(imports: imports) }
    var product = product
    for position in product.modules.indices {
      product.modules[position].files.removeAll { file in models.contains { $0.replaces(file) } }
    }
    let stubs = models.compactMap { model in model.stub.map { frameworks.parse("<\(model.name)>", $0) } }
    index = Index(product, stubs: stubs) { name in models.lazy.compactMap { $0.superclass(ofLibraryType: name) }.first }
    var table = LibraryTable()
    table.follow([ModelClosure.name])
    for model in models {
      table.framework = model.name
      model.describe(in: &table)
    }
    (self.models, self.table) = (models, table)
    stateNames = Set(models.flatMap { [index] in $0.stateNames(in: index) })
  }

  func role(of type: TypeInfo) -> Role? {
    let key = UInt64(type.number) << 1
    if let known = roles[key] { return known }
    let role = models.lazy.compactMap { $0.role(of: type) }.first
    roles[key] = .some(role)
    return role
  }

  func member(_ name: Name, of type: TypeInfo, isStatic: Bool) -> Member {
    let key = name.number.mixed(with: UInt64(type.number) << 1 | (isStatic ? 1 : 0))
    if let known = members[key] { return known }
    let member = Member()
    let isGlobal = type === index.globals
    for holder in type.lineage {
      member.variables += (holder.properties[name] ?? []).filter {
        (isGlobal || $0.property.marks.contains(.isStatic) == isStatic) && applies($0.scope, to: type)
      }
      let methods = (holder.methods[name] ?? []).filter {
        (isGlobal || $0.function.marks.contains(.isStatic) == isStatic) && applies($0.scope, to: type)
      }
      member.methods += methods.filter { !$0.scope.requirements.isEmpty } + methods.filter(\.scope.requirements.isEmpty)
    }
    if type.kind != .protocol {
      member.variables.removeAll { $0.property.marks.contains(.requirement) }
      member.methods.removeAll { $0.function.marks.contains(.requirement) }
    }
    if isStatic {
      member.enumCase = type.declaration?.cases.first { $0.name == name }
      member.nestedType = index.nestedType(name, of: type)
    }
    members[key] = member
    return member
  }

  /// The type that the app declares under this path.
  func declaredType(at path: [Name], in scope: Scope) -> TypeInfo? {
    let key = path.reduce(UInt64(UInt(bitPattern: ObjectIdentifier(scope)))) { $0.mixed(with: $1.number) }
    if let known = resolved[key] { return known }
    let type = index.type(at: path, in: scope)
    resolved[key] = .some(type)
    return type
  }

  /// The concrete types that a value of this protocol may have.
  func conformers(of type: TypeInfo) -> [TypeInfo] {
    let key = UInt64(type.number) << 1
    if let known = conformers[key] { return known }
    let found = index.declaredTypes.filter { $0.kind != .protocol && $0.inherits(from: type) }
    conformers[key] = found
    return found
  }

  /// True if the name is written like a type's.
  func isCapitalized(_ name: Name) -> Bool {
    if let known = capitals[name.number] { return known }
    let isCapitalized = name.text.first?.isUppercase == true || oddTypeNames.contains(name)
    capitals[name.number] = isCapitalized
    return isCapitalized
  }

  /// The scope of the type's own declaration, or one like it.
  func scope(of type: TypeInfo) -> Scope { index.scope(of: type) }

  func alias(_ name: Name, in scope: Scope) -> (type: TypeName, scope: Scope)? {
    let key = UInt64(scope.type?.number ?? 0).mixed(with: name.number)
    if let known = aliases[key] { return known }
    let alias = index.alias(name, in: scope)
    aliases[key] = .some(alias)
    return alias
  }

  /// What a subclass gives its generic superclass for a parameter.
  func argument(for parameter: Name, of owner: TypeInfo, in type: TypeInfo) -> TypeInfo? {
    guard let position = owner.declaration?.generics.firstIndex(where: { $0.name == parameter }),
      let child = type.lineage.first(where: { $0.superclass === owner }),
      let written = child.declaration?.inherited.first?.arguments.dropFirst(position).first
    else { return owner.kind == .protocol ? index.nestedType(parameter, of: type) : nil }
    return declaredType(at: written.path, in: scope(of: child))
      ?? written.path.first.flatMap { child === type ? nil : argument(for: $0, of: child, in: type) }
  }

  /// False for a library's type of which it is not known what it inherits and conforms to.
  func hasKnownLineage(_ type: TypeInfo) -> Bool { !type.isLibrary || role(of: type) != nil }

  /// What the app's extensions of library types declare under the name, for a receiver whose type is not known.
  func extensionMember(_ name: Name) -> Member? { extensionMembers[name] }

  /// `count` for `$count` and for `_count`.
  func wrappedName(_ name: Name) -> (plain: Name, isProjection: Bool)? {
    if let known = wrappedNames[name.number] { return known }
    let text = name.text
    let plain = Name(String(text.dropFirst()))
    let found =
      (text.hasPrefix("$") || text.hasPrefix("_")) && wrappedProperties.contains(plain)
      ? (plain, text.hasPrefix("$")) : nil
    wrappedNames[name.number] = .some(found)
    return found
  }

  /// `count` for `$count`, whatever that is.
  func projectedName(_ name: Name) -> Name? {
    if let known = projectedNames[name.number] { return known }
    let plain = name.text.hasPrefix("$") ? Name(String(name.text.dropFirst())) : nil
    projectedNames[name.number] = .some(plain)
    return plain
  }

  func backingName(of variable: Variable) -> Name { Name("_" + variable.property.name.text) }

  func wrapperAttribute(of variable: Variable) -> Attribute? {
    variable.property.attributes.first { attribute in
      guard let name = attribute.name else { return false }
      return isCapitalized(name) && !table.plainAttributes.contains(name)
        && !variable.property.marks.contains(.resultBuilder)
    }
  }

  func isOutlet(_ variable: Variable) -> Bool {
    variable.property.attributes.contains { $0.name.map(table.outletAttributes.contains) ?? false }
  }

  /// Also the `[Item]` of an initial value `[Item]()`.
  func writtenType(of variable: Variable) -> TypeName? {
    if let written = variable.property.type { return written }
    guard case .expression(.call(let call))? = variable.property.accessors.initial?.body.first else { return nil }
    if case .type(let written) = call.callee, written.shape == .list || written.shape == .dictionary { return written }
    let element: Expression? =
      switch call.callee {
      case .list(let parts), .dictionary(let parts): parts.last
      default: nil
      }
    return element?.lastName.map { TypeName(shape: .list, arguments: [TypeName(path: [$0])]) }
  }

  /// The type that a property's initial value names, as in `Store()`, `Store.shared` or `Mode.editing`.
  func inferredType(of variable: Variable) -> TypeInfo? {
    guard case .expression(var value)? = variable.property.accessors.initial?.body.first else { return nil }
    var isCall = false
    if case .call(let call) = value { (value, isCall) = (call.callee, true) }
    if case .member(let base, let name) = value, !isCapitalized(name) {
      (value, isCall) = (base, name == Names.initializer)
    }
    guard let name = value.lastName, isCapitalized(name) else { return nil }
    guard let declared = declaredType(at: [name], in: variable.scope) else {
      return isCall ? index.libraryType(name) : nil
    }
    return isCall || declared.kind == .class || declared.declaration?.cases.isEmpty == false ? declared : nil
  }

  /// True if no code of the app's calls it, so that only a library can.
  func isLibraryCallback(_ method: Method) -> Bool {
    let function = method.function
    return function.parameters.count > 1 && !function.marks.contains(.isPrivate) && !relevance.isCalled(method)
      && (function.marks.contains(.override) || function.parameters[0].name == function.name
        || table.handlers[function.name.number]?.reads.isEmpty == false)
  }

  /// The methods of the type that a library calls, without those that are overridden or cannot matter.
  func callbacks(of type: TypeInfo) -> [(method: Method, cause: Cause)] {
    let key = UInt64(type.number) << 1
    if let known = knownCallbacks[key] { return known }
    var signatures: Set<String> = []
    let found = type.lineage.flatMap(\.allMethods).compactMap { method -> (method: Method, cause: Cause)? in
      let function = method.function
      guard function.marks.isDisjoint(with: [.isStatic, .requirement]), function.name != Names.initializer,
        applies(method.scope, to: type), signatures.insert(function.signature).inserted,
        relevance.matters(method) || !mutations.changedVariables(by: method).isEmpty
          || function.mentions.assigned.contains(where: table.relevantNames.contains)
          || function.header.result != nil && !function.mentions.assigned.isEmpty
            && function.mentions.free.contains(Names.`self`)
      else { return nil }
      let isCalled = relevance.isCalled(method)
      guard
        case .on(let cause)? = models.lazy.compactMap({ $0.callback(method, of: type, isCalledByApp: isCalled) }).first
      else { return nil }
      return (method, cause)
    }
    knownCallbacks[key] = found
    return found
  }

  /// True if one of the type's methods may navigate.
  func mayNavigate(_ type: TypeInfo) -> Bool {
    let key = UInt64(type.number) << 1
    if let known = navigatingTypes[key] { return known }
    let found = type.lineage.contains {
      !$0.isLibrary && $0.allMethods.contains { relevance.distances(of: $0).toSite ?? .max <= 2 }
    }
    navigatingTypes[key] = found
    return found
  }

  /// Such as `iPadView` and `_Row`.
  private lazy var oddTypeNames: Set<Name> = Set(
    index.declaredTypes.map(\.name).filter { $0.text.contains(where: \.isUppercase) }
  )
  .subtracting(index.typesWithCode.flatMap { Array($0.properties.keys) + $0.methods.keys })

  private lazy var wrappedProperties: Set<Name> = Set(
    index.typesWithCode.flatMap(\.allProperties).filter { wrapperAttribute(of: $0) != nil }.map(\.property.name))

  private lazy var extensionMembers: [Name: Member] = {
    var found: [Name: Member] = [:]
    func member(_ name: Name) -> Member {
      if found[name] == nil { found[name] = Member() }
      return found[name] ?? Member()
    }
    for type in index.typesWithCode where type.isLibrary && type !== index.globals {
      for method in type.allMethods
      where method.function.marks.isDisjoint(with: [.isStatic, .override]) && method.function.name != Names.initializer
        && (relevance.matters(method) || method.function.parameters.contains { $0.type?.shape == .function })
      {
        member(method.function.name).methods.append(method)
      }
      for variable in type.allProperties
      where variable.property.marks.isDisjoint(with: [.isStatic, .override])
        && variable.accessors.contains(where: relevance.matters)
      {
        member(variable.property.name).variables.append(variable)
      }
    }
    return found
  }()

  private func applies(_ scope: Scope, to type: TypeInfo) -> Bool {
    type.kind == .protocol || scope.requirements.allSatisfy { $0.path.last.map(type.inherits) ?? true }
  }
}
