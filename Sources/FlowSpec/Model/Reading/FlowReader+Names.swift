/// Resolves the names that one part of a flow uses for another.
extension FlowReader {
  enum NameKind: String {
    case screen, identifier, coordinator, transition, event, flag, work
    case screenOrFlag = "screen or flag"
    case object = "screen, coordinator or key of 'references'"

    /// The keys under which such names are defined.
    fileprivate var definingKeys: [String] {
      switch self {
      case .screen: ["screens"]
      case .identifier: ["screens", "id", "routable", "handlers", "show", "hide"]
      case .coordinator: ["coordinators"]
      case .transition: ["screens", "transitions"]
      case .event: ["events"]
      case .flag: ["flags"]
      case .work: ["transitions", "events", "after"]
      case .screenOrFlag: ["screens", "flags"]
      case .object: ["screens", "coordinators", "references"]
      }
    }
  }

  mutating func screen(in entry: YAMLEntry) -> ScreenID? {
    if let screen = screenIDs[entry.value] { return screen }
    reportUndefined(.screen, in: entry) { $0.screens.map(\.name) }
    return nil
  }

  /// Each once.
  mutating func screens(in entry: YAMLEntry) -> [ScreenID] {
    var seen: Set<ScreenID> = []
    return list(in: entry) { $0.screen(in: $1) }.filter { seen.insert($0).inserted }
  }

  mutating func identifier(in entry: YAMLEntry) -> IdentifierID? {
    if let identifier = identifierIDs[entry.value] { return identifier }
    let hint = screenIDs[entry.value].map { screen in
      flow.screens[screen].identifier.map { "the identifier of this screen is '\(flow.identifiers[$0].name)'" }
        ?? "this screen is not routable; give it an `id`"
    }
    reportUndefined(.identifier, in: entry, hint: hint) { $0.identifiers.map(\.name) }
    return nil
  }

  mutating func defineIdentifier(_ name: YAMLNode) -> IdentifierID {
    if let known = identifierIDs[name] { return known }
    let id = flow.identifiers.add(Identifier(name: tree.text(of: name)))
    identifierIDs.define(name, as: id)
    return id
  }

  mutating func coordinator(in entry: YAMLEntry) -> CoordinatorID? {
    if let coordinator = coordinatorIDs[entry.value] { return coordinator }
    reportUndefined(.coordinator, in: entry) { $0.coordinators.map(\.name) }
    return nil
  }

  /// True if a mistake that is already reported may have hidden a definition.
  func mayHaveMissed(_ kind: NameKind) -> Bool { !damagedKeys.isDisjoint(with: kind.definingKeys + ["include"]) }

  mutating func reportUndefined(
    _ kind: NameKind, in entry: YAMLEntry, hint: String? = nil, among names: (Flow) -> [String]
  ) {
    guard entry.value.kind == .scalar else { return reportMismatch(entry.value, of: entry.key, expected: "a name") }
    guard !mayHaveMissed(kind) else { return }
    mistakes.append(
      Mistake(
        .unknownName, at: entry.value.place, "no \(kind.rawValue) is named \(quoted(entry.value))",
        help: hint ?? suggestion(for: entry.value, among: names(flow)).map { "did you mean '\($0)'?" }))
  }
}
