/// Turns nodes into a flow. It goes on after a mistake, so that one run lists them all.
struct FlowReader {
  let tree: YAMLTree
  var assembler: FlowAssembler
  var mistakes: [Mistake] = []
  /// Keys that were misspelt or whose value could not be read. The names that they would define are not missed.
  var damagedKeys: Set<String> = []

  var screenIDs: SymbolTable<Screen>
  var identifierIDs: SymbolTable<Identifier>
  var coordinatorIDs: SymbolTable<Coordinator>
  var flagIDs: ScopedNames<Flag> = ScopedNames()
  var workIDs: ScopedNames<Work> = ScopedNames()
  /// Those whose values could not be read.
  var damagedFlags: Set<FlagID> = []
  /// The screen whose flags and work need no prefix.
  var scope: ScreenID?
  var defaultDispatch: Dispatch?
  var isGuardedByDefault: Bool = false
  /// For each identifier, a `show` handler that has no screen to open unless the step gives one.
  var handlersWithoutTarget: [IdentifierID: HandlerID] = [:]
  /// How many the assembler had before anything was read.
  let givenScreens: Int
  let givenTransitions: Int

  var flow: Flow {
    _read { yield assembler.flow }
    _modify { yield &assembler.flow }
  }

  /// What `base` has already is overridden, as if the tree's file included it.
  init(tree: YAMLTree, over base: FlowAssembler) {
    var tree = tree
    let key = { (name: String, place: Place) in YAMLNode(.scalar, at: place, symbol: tree.symbol(for: name)) }
    let nowhere = Place(file: ID(0), line: 1, column: 1, length: 0)
    let screens = base.flow.screens.map { key($0.name, $0.place) }
    let identifiers = base.flow.identifiers.map { key($0.name, nowhere) }
    (self.tree, assembler) = (tree, base)
    screenIDs = SymbolTable(for: tree)
    identifierIDs = SymbolTable(for: tree)
    coordinatorIDs = SymbolTable(for: tree)
    for (index, name) in screens.enumerated() { screenIDs.define(name, as: ID(index)) }
    for (index, name) in identifiers.enumerated() { identifierIDs.define(name, as: ID(index)) }
    givenScreens = screens.count
    givenTransitions = base.flow.transitions.count
  }

  /// Reads the merged mapping of all the flow's files. Returns false if it has no `start`.
  mutating func read(_ root: YAMLNode) -> Bool {
    var sections: [FlowKey: [YAMLEntry]] = [:]
    for entry in entries(of: root, being: "a flow") {
      if let key: FlowKey = key(of: entry, in: "a flow") { sections[key, default: []].append(entry) }
    }
    flow.description = description(in: root)

    // Names are numbered first, so that the order of the file does not matter.
    let screens = definitions(in: sections[.screens])
    guard screens.count <= Limits.screens else {
      report(at: screens[Limits.screens].key, "the flow passes the limit of 100,000 screens")
      return true
    }
    if screens.isEmpty, !mistakes.isEmpty { damagedKeys.insert(FlowKey.screens.rawValue) }
    let coordinators = definitions(in: sections[.coordinators])
    let ids = screens.map { screen in
      let given = screenIDs[screen.key].flatMap { $0.index < givenScreens ? $0 : nil }
      let id = given ?? flow.screens.add(Screen(name: tree.text(of: screen.key), place: screen.key.place))
      screenIDs.define(screen.key, as: id)
      return id
    }
    for (index, coordinator) in coordinators.enumerated() { coordinatorIDs.define(coordinator.key, as: ID(index)) }
    flow.coordinators = coordinators.map {
      Coordinator(name: tree.text(of: $0.key), place: $0.key.place, retainedBy: [])
    }

    for section in sections[.defaults] ?? [] { readDefaults(section) }
    for section in sections[.rules] ?? [] { readRules(section) }
    for section in sections[.handlers] ?? [] { readHandlers(section, of: nil) }
    for section in sections[.flags] ?? [] { readFlags(section, of: nil) }
    var transitionTables: [(screen: ScreenID, table: YAMLEntry)] = []
    for (id, screen) in zip(ids, screens) { readScreen(screen, as: id, deferring: &transitionTables) }
    mistakes += assembler.containmentMistakes()

    // Steps come after every screen and handler, which define the identifiers.
    for (screen, table) in transitionTables where flow.isTimed { defineWork(in: table, of: screen) }
    for section in sections[.events] ?? [] where flow.isTimed { defineWork(in: section, of: nil) }
    flow.transitions.reserveCapacity(transitionTables.reduce(0) { $0 + tree.entries(of: $1.table.value).count })
    for (screen, table) in transitionTables { flow.screens[screen].transitions += readTransitions(table, of: screen) }
    for section in sections[.events] ?? [] { flow.events += readTransitions(section, of: nil) }
    scope = nil
    if flow.isTimed { noteWorkThatNeverStarts() }
    for (id, coordinator) in zip(flow.coordinators.ids, coordinators) { readCoordinator(coordinator, as: id) }
    readReferences(definitions(in: sections[.references]))
    for invariant in definitions(in: sections[.invariants]) { readInvariant(invariant) }
    readScenarios(definitions(in: sections[.scenarios]))

    if sections[.start] != nil { flow.starts = [] }
    for section in sections[.start] ?? [] { flow.starts += self.screens(in: section) }
    if let start = sections[.start]?.last, start.value.isEmpty {
      report(at: start.key, "'start' needs a screen", help: "name the app's first screen, as in `start: home`")
    }
    return sections[.start] != nil || damagedKeys.contains(FlowKey.start.rawValue)
  }

  private mutating func definitions(in sections: [YAMLEntry]?) -> [YAMLEntry] {
    (sections ?? []).flatMap { definitions(in: $0) }
  }

  private mutating func readDefaults(_ section: YAMLEntry) {
    for entry in entries(of: section) {
      switch key(of: entry, in: "'defaults'") as DefaultsKey? {
      case .dispatch: defaultDispatch = choice(in: entry)
      case .guarded: isGuardedByDefault = boolean(in: entry) ?? false
      case nil: break
      }
    }
  }

  private mutating func readRules(_ section: YAMLEntry) {
    for entry in entries(of: section) where !isRemark(entry) {
      let (rule, level): (Rule?, RuleLevel?) = (silenceableRule(entry.key), choice(in: entry))
      if let rule { flow.levels[rule] = level }
    }
  }
}

/// The things of one kind that the texts of a tree name.
struct SymbolTable<Element> {
  private var ids: [ID<Element>?]

  init(for tree: YAMLTree) { ids = Array(repeating: nil, count: tree.symbolCount) }

  subscript(name: YAMLNode) -> ID<Element>? { name.hasText ? ids[name.symbol.index] : nil }

  mutating func define(_ name: YAMLNode, as id: ID<Element>) { ids[name.symbol.index] = self[name] ?? id }
}
