import AppSource

/// Checks, state by state, that every target of one reference has another owner while the reference is in use.
final class OwnerSearch {
  /// The references on the paths that own the targets. They have to stay strong.
  private(set) var requiredReferences: Set<StrongReference> = []
  /// The properties along those paths, by their declarations.
  private(set) var owningProperties: [Span: Variable] = [:]

  private let reference: StrongReference
  /// `reference`, and those that are already known to be safe to weaken.
  private let weakReferences: Set<StrongReference>
  private let program: Program
  /// By the identity of a heap page, the objects on it that may contain `reference`.
  private var holdersByPage: [UInt: [ObjectID]] = [:]
  /// By the identity of a target, the objects on the last path that owned it. It is tried before a new search.
  private var ownerPaths: [ObjectIdentifier: Set<ObjectID>] = [:]
  /// The identities of the targets that have been checked for unowned references.
  private var unownedChecks: Set<ObjectIdentifier> = []

  init(_ reference: StrongReference, besides weakened: Set<StrongReference>, program: Program) {
    (self.reference, weakReferences, self.program) = (reference, weakened.union([reference]), program)
  }

  func findHazard(in owners: StateOwners) -> WeakReferenceHazard? {
    let state = owners.state
    for holder in findHolders(in: state) {
      if let span = findUnknownTarget(in: holder, of: state) { return .unknownTarget(span) }
      for edge in References(state).edges(from: holder) where getReference(of: edge, in: state) == reference {
        if let hazard = findHazard(of: edge, in: owners, isPending: false) { return hazard }
      }
    }
    return owners.pendingEdges.lazy.filter { self.getReference(of: $0, in: state) == self.reference }
      .compactMap { self.findHazard(of: $0, in: owners, isPending: true) }.first
  }

  private func findHazard(of edge: References.Edge, in owners: StateOwners, isPending: Bool) -> WeakReferenceHazard? {
    let (state, object) = (owners.state, owners.state.heap[edge.held])
    // A symbolic object under an assumed entry point stands for what the real callers pass, which is checked there.
    if object.origin.unknown != nil {
      return state.isGuessed ? nil : .unknownTarget(edge.field?.place?.span ?? reference.span)
    }
    // A subview is owned by its screen.
    let target = program.role(of: object.type) == .view ? state.screen(holding: edge.held) ?? edge.held : edge.held
    if state.stage.level(of: target) != nil { return nil }
    let holderPath = isPending ? .always : state.heap[edge.holder].origin.path
    let condition = edge.condition.and(object.origin.path).and(holderPath)
    let hazard = findHazard(of: edge, to: target, when: condition, in: owners, isPending: isPending)
    // Solving the condition costs more than the search, so it comes last.
    return hazard != nil && state.decisions.allows(condition) ? hazard : nil
  }

  private func findHazard(
    of edge: References.Edge, to target: ObjectID, when condition: Formula, in owners: StateOwners, isPending: Bool
  ) -> WeakReferenceHazard? {
    let (state, object) = (owners.state, owners.state.heap[edge.held])
    let roots = owners.roots + owners.pendingEdges.filter { !isWeakened($0, in: state) }.map(\.held)
    if isOwned(target, by: roots, when: condition, in: state, searchesIf: owners.isRetained(target)) { return nil }
    let name = object.type.qualifiedName
    guard
      state.stage[target].openedAt != nil
        || isOwned(target, by: owners.finishedOwners, when: condition, in: state, searchesIf: true)
    else {
      return .soleOwner(of: name)
    }
    if isPending { return .outlivesOwner(of: name) }
    if owners.isRetained(edge.holder), findRetained(by: roots, in: state).contains(edge.holder) {
      return .outlivesOwner(of: name)
    }
    // What refers to an object when it leaves does so in every later state.
    guard unownedChecks.insert(ObjectIdentifier(object.origin)).inserted || !state.jobs.isEmpty else { return nil }
    return hasUnownedReference(to: target, in: state, among: owners.isRetained) ? .unownedReference(to: name) : nil
  }

  /// True if a path from `roots` to `target` stays strong, and exists whenever `condition` holds.
  ///
  /// The last such path is tried first. Without `searchesIf`, no other is looked for.
  private func isOwned(
    _ target: ObjectID, by roots: [ObjectID], when condition: Formula, in state: AppState,
    searchesIf: @autoclosure () -> Bool
  ) -> Bool {
    if roots.contains(target) { return true }
    let key = ObjectIdentifier(state.heap[target].origin)
    func findPath(within objects: Set<ObjectID>?) -> [References.Edge]? {
      References(state).chain(from: objects.map { roots.filter($0.contains) } ?? roots, to: target) { edge in
        objects?.contains(edge.held) != false && !isWeakened(edge, in: state)
          && (edge.condition.isAlways || !state.decisions.allows(condition.and(!edge.condition)))
      }
    }
    guard let path = ownerPaths[key].flatMap(findPath) ?? (searchesIf() ? findPath(within: nil) : nil) else {
      return false
    }
    ownerPaths[key] = Set(path.map(\.holder) + [target])
    requiredReferences.formUnion(path.compactMap { getReference(of: $0, in: state) })
    for edge in path where state.heap[edge.holder].type.isAppsOwn {
      guard let variable = edge.field.flatMap({ program.getStoredProperty($0.name, of: edge.holder, in: state) }) else {
        continue
      }
      owningProperties[variable.property.place.span] = variable
    }
    return true
  }

  private func findRetained(by roots: [ObjectID], in state: AppState) -> Set<ObjectID> {
    var (retained, worklist) = (Set(roots), roots)
    while let id = worklist.popLast() {
      for edge in References(state).edges(from: id) where !isWeakened(edge, in: state) {
        if retained.insert(edge.held).inserted { worklist.append(edge.held) }
      }
    }
    return retained
  }

  private func hasUnownedReference(to target: ObjectID, in state: AppState, among isHolder: (ObjectID) -> Bool) -> Bool
  {
    func capturesUnowned(_ value: Value) -> Bool {
      (value.list?.items.map(\.value) ?? value.alternatives).contains {
        $0.closure?.captures.contains { $0.storage == .unowned && $0.value.object == target } ?? false
      }
    }
    return (state.jobs + state.heldBack).contains { $0.held.contains(where: capturesUnowned) }
      || state.heap.ids.contains { id in
        isHolder(id)
          && state.heap[id].fields.contains { field in
            guard field.strength == .weak else { return !field.value.isData && capturesUnowned(field.value) }
            return field.value.object == target
              && program.getStoredProperty(field.name, of: id, in: state)?.property.marks.contains(.unowned) == true
          }
      }
  }

  /// The span of an assignment that gives the property a value of which the analysis knows no object.
  private func findUnknownTarget(in holder: ObjectID, of state: AppState) -> Span? {
    guard case .property(let name, let declaration) = reference, !state.isGuessed,
      let field = state.heap[holder].fields.first(where: { $0.name == name }),
      program.getStoredProperty(name, of: holder, in: state)?.property.place.span == declaration,
      field.place?.span != declaration
    else { return nil }
    // The older alternatives of a symbolic or long-lived holder are its unknown initial value.
    let latest = state.decided(field.value).alternatives.first
    return latest?.unknown == nil ? nil : field.place?.span
  }

  private func findHolders(in state: AppState) -> [ObjectID] {
    state.heap.pageIdentities.flatMap { identity, objects in
      if let holders = holdersByPage[identity] { return holders }
      let holders = objects.filter { id in
        state.heap[id].fields.contains { field in
          guard case .property(let name, _) = reference else { return mayContainClosure(field.value, depth: 0) }
          return field.name == name
        }
      }
      holdersByPage[identity] = holders
      return holders
    }
  }

  private func mayContainClosure(_ value: Value, depth: Int) -> Bool {
    guard depth < 6 else { return false }
    let parts: [Value]
    switch value {
    case .closure(let closure) where closure.place.span == reference.span: return true
    case .closure(let closure): parts = closure.captured
    case .choice(let choice) where !choice.isData:
      return value.alternatives.contains { mayContainClosure($0, depth: depth + 1) }
    case .list(let list): parts = list.items.map(\.value)
    case .record(let record): parts = record.fields.map(\.value)
    case .native(let native): parts = native.held
    default: return false
    }
    return parts.contains { mayContainClosure($0, depth: depth + 1) }
  }

  private func isWeakened(_ edge: References.Edge, in state: AppState) -> Bool {
    getReference(of: edge, in: state).map(weakReferences.contains) ?? false
  }

  private func getReference(of edge: References.Edge, in state: AppState) -> StrongReference? {
    if case .capture(let name, let closure)? = edge.hops.last { return StrongReference(capturing: name, in: closure) }
    guard edge.hops.isEmpty, let field = edge.field, state.heap[edge.holder].type.isAppsOwn else { return nil }
    return program.getStoredProperty(field.name, of: edge.holder, in: state).map { StrongReference($0.property) }
  }
}
