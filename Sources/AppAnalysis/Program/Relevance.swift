import AppSource

/// Which functions have to be followed, judged by the names that they use.
///
/// Names stand in for a call graph: a function may reach whatever is named like something that it mentions. That errs
/// towards following too much, which costs only time.
final class Relevance {
  /// Nil where no chain of names leads there.
  struct Distances {
    var toRelevant: Int?
    var toSite: Int?
  }

  private struct Node {
    var method: Method
    /// The keys under which other code reaches it.
    var keys: [UInt64]
  }

  /// Stands for a change of state that a declarative framework navigates by.
  private static let stateKey: UInt64 = 26

  private unowned let program: Program
  private var nodes: [Node] = []
  /// For each key, the nodes that mention it.
  private var users: [UInt64: [Int32]] = [:]
  /// How many calls lie between each key and a site, or anything that has to be followed.
  private var navigatingKeys: NumberMap<Int> = NumberMap()
  private var relevantKeys: NumberMap<Int> = NumberMap()
  private var distances: NumberMap<Distances> = NumberMap()
  private var assignedNames: NumberMap<Bool> = NumberMap()
  private var mentionedNames: NumberMap<Bool> = NumberMap()
  private var siteNames: NumberMap<Bool> = NumberMap()

  init(_ program: Program) {
    self.program = program
    for name in program.table.sites.keys { siteNames[name.number] = true }
    var (relevant, closures): ([UInt64], [UInt64]) = (program.table.relevantNames.map(\.number), [])
    for type in program.index.typesWithCode {
      for method in type.allMethods where !method.function.marks.contains(.requirement) { add(method, of: type) }
      for variable in type.allProperties {
        for accessor in variable.accessors { add(accessor, keys: keys(forProperty: variable.property.name, of: type)) }
        if holdsCode(variable) { closures += keys(forProperty: variable.property.name, of: type) }
      }
    }
    for type in program.index.typesWithCode {
      for variable in type.allProperties where isObserved(variable) {
        relevant += keys(forProperty: variable.property.name, of: type)
      }
    }
    relevant += program.index.declaredTypes.filter {
      program.role(of: $0)?.isScreen ?? false || $0.isValueType && program.role(of: $0) != nil
    }.map(\.name.number)
    let sites = [Relevance.stateKey]
    let holders = nodes.filter { hasSite($0.method) }.flatMap(\.keys)
    // A stored closure may do anything, but most do not navigate.
    navigatingKeys = closure(of: [sites, holders, [], closures])
    relevant += program.table.sites.keys.map(\.number)
    // Making an object that can navigate matters, since a library may call it.
    relevant += program.index.declaredTypes.filter { $0.kind == .class && $0.allMethods.contains(where: navigates) }
      .map(\.name.number)
    relevantKeys = closure(of: [sites + relevant + closures])
  }

  var methods: some Sequence<Method> { nodes.lazy.map(\.method) }

  /// True if running it may navigate, set up a control or call code that it was given.
  func matters(_ method: Method) -> Bool { distances(of: method).toRelevant != nil }

  func mayNavigate(_ method: Method) -> Bool { distances(of: method).toSite != nil }

  /// True if some code outside an initializer assigns to a property of this name.
  func isAssigned(_ name: Name) -> Bool { assignedNames[name.number] != nil }

  func isMentioned(_ name: Name) -> Bool { mentionedNames[name.number] != nil }

  /// The functions that mention the name.
  func users(of name: Name) -> [Method] { (users[name.number] ?? []).map { nodes[Int($0)].method } }

  /// True if the app's own code has a call that could be of this method.
  func isCalled(_ method: Method) -> Bool {
    callKeys(of: method.function, named: method.function.name).contains { users[$0] != nil }
  }

  /// The calls and assignments in it that look like navigation.
  func sites(in method: Method) -> [(place: SourcePlace, pattern: LibraryTable.SitePattern)] {
    let (mentions, patterns) = (method.function.mentions, program.table.sites)
    guard
      [mentions.free, mentions.own, mentions.members].contains(where: { $0.contains { siteNames[$0.number] != nil } })
    else { return [] }
    var found: [(SourcePlace, LibraryTable.SitePattern)] = []
    method.function.body.walk { expression in
      guard let (name, place) = expression.nameAndPlace,
        let pattern = patterns[name]?.first(where: { $0.matches(expression) })
      else { return }
      found.append((place, pattern))
    }
    return found
  }

  private func hasSite(_ method: Method) -> Bool { !sites(in: method).isEmpty }

  private func navigates(_ method: Method) -> Bool {
    hasSite(method) || usedKeys(of: method).contains { navigatingKeys[$0] ?? .max <= 2 }
  }

  func distances(of method: Method) -> Distances {
    let key = UInt64(UInt(bitPattern: ObjectIdentifier(method.function)))
    if let known = distances[key] { return known }
    let used = usedKeys(of: method)
    let found = Distances(
      toRelevant: used.compactMap { relevantKeys[$0] }.min(),
      toSite: hasSite(method) ? 0 : used.compactMap { navigatingKeys[$0] }.min())
    distances[key] = found
    return found
  }

  private func add(_ method: Method, of type: TypeInfo) {
    let function = method.function
    guard function.name != Names.initializer else {
      return add(
        method, keys: callKeys(of: function, named: type.name) + [family(of: type).mixed(with: function.name.number)])
    }
    if program.table.actionMethods.contains(function.name) { return add(method, keys: [type.name.number]) }
    let asValue = function.parameters.isEmpty ? [] : [family(of: type).mixed(with: function.name.number)]
    add(method, keys: callKeys(of: function, named: function.name) + asValue)
  }

  private func add(_ method: Method, keys: [UInt64]) {
    for key in usedKeys(of: method) { users[key, default: []].append(Int32(nodes.count)) }
    nodes.append(Node(method: method, keys: keys))
    let mentions = method.function.mentions
    for name in mentions.names { mentionedNames[name.number] = true }
    guard method.function.name != Names.initializer else { return }
    for name in mentions.assigned { assignedNames[name.number] = true }
  }

  private func keys(forProperty name: Name, of type: TypeInfo) -> [UInt64] {
    let isShared = type.kind == .protocol || type.isLibrary
    return [isShared ? name.number : ~name.number, family(of: type).mixed(with: name.number)]
  }

  /// A call may leave out any label that has a default, or that belongs to a trailing closure.
  private func callKeys(of function: Function, named name: Name) -> [UInt64] {
    var keys: [UInt64] = []
    for parameter in function.parameters where parameter.label != nil {
      keys.append(Mentions.callKey(name, firstLabel: parameter.label))
      let mayBeClosure = parameter.type?.shape == .function || parameter.name == function.parameters.last?.name
      let isPlain = parameter.type?.shape != .function && !parameter.marks.contains(.escaping)
      if parameter.defaultValue == nil, !mayBeClosure || isPlain && keys.count > 1 { return keys }
      if parameter.defaultValue == nil, isPlain, parameter.type?.optionality == TypeName.Optionality.none {
        return keys
      }
    }
    return keys + [Mentions.callKey(name, firstLabel: nil)]
  }

  /// A name after a dot may be any type's, which its inverted number stands for. A bare one is the family's.
  private func usedKeys(of method: Method) -> [UInt64] {
    let mentions = method.function.mentions
    let family = method.scope.type.map(family) ?? 0
    var keys = mentions.calls
    keys.reserveCapacity(keys.count + 2 * (mentions.free.count + mentions.own.count + mentions.members.count))
    for name in mentions.free + mentions.own { keys += [name.number, family.mixed(with: name.number)] }
    for name in mentions.members { keys += [name.number, ~name.number] }
    return changesState(mentions) ? keys + [Relevance.stateKey] : keys
  }

  private func changesState(_ mentions: Mentions) -> Bool {
    let names = program.stateNames
    guard !names.isEmpty else { return false }
    return !names.isDisjoint(with: mentions.assigned)
      || !program.table.mutatingNames.isDisjoint(with: mentions.members)
        && !names.isDisjoint(with: mentions.names)
  }

  /// Stands for a class with all that share its topmost superclass in the app.
  private func family(of type: TypeInfo) -> UInt64 {
    var top = type
    for _ in 0..<16 {
      guard let next = top.superclass, !next.isLibrary else { break }
      top = next
    }
    return UInt64(top.number)
  }

  /// True if its wrapper passes each new value on, and some code takes the projection.
  private func isObserved(_ variable: Variable) -> Bool {
    variable.property.attributes.contains { $0.name.map(program.table.relevantNames.contains) == true }
      && isMentioned(Name("$" + variable.property.name.text))
  }

  private func holdsCode(_ variable: Variable) -> Bool {
    guard var type = variable.property.type else { return false }
    if type.shape == .list || type.shape == .dictionary { type = type.arguments.last ?? type }
    if type.shape == .function { return true }
    guard let name = type.path.last else { return false }
    return (variable.scope.type?.aliases[name] ?? program.index.globals.aliases[name])?.type.shape == .function
  }

  /// `seeds` has the keys that start at each distance.
  private func closure(of seeds: [[UInt64]]) -> NumberMap<Int> {
    var found = NumberMap<Int>()
    var isReached = [Bool](repeating: false, count: nodes.count)
    var (level, distance) = (seeds[0], 0)
    while !level.isEmpty || distance < seeds.count {
      var next = distance + 1 < seeds.count ? seeds[distance + 1] : []
      for key in level where found[key] == nil {
        found[key] = distance
        for user in users[key] ?? [] where !isReached[Int(user)] {
          isReached[Int(user)] = true
          next += nodes[Int(user)].keys
        }
      }
      (level, distance) = (next, distance + 1)
    }
    return found
  }
}

extension Expression {
  fileprivate var nameAndPlace: (Name, SourcePlace)? {
    switch self {
    case .call(let call): call.callee.lastName.map { ($0, call.place) }
    case .assignment(let assignment): assignment.target.lastName.map { ($0, assignment.place) }
    default: nil
    }
  }
}
