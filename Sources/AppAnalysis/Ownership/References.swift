import AppSource

/// Who holds whom in one state.
struct References {
  /// One object's hold on another, through a field and the closures and collections in it.
  struct Edge {
    enum Hop {
      case element(ListValue.Item, isKeyed: Bool)
      case capture(Name, Closure)
    }

    var holder: ObjectID
    var held: ObjectID
    /// Nil where a container holds its child.
    var field: Field?
    var hops: [Hop] = []
    /// Code has cleared it under some condition on data.
    var mayBeCleared: Bool = false
    var condition: Formula = .always
  }

  /// The values that a walk has been through.
  final class Seen {
    private var keys: NumberMap<Bool> = NumberMap()

    func insert(_ key: UInt64) -> Bool {
      defer { keys[key] = true }
      return keys[key] == nil
    }
  }

  let state: AppState

  init(_ state: AppState) { self.state = state }

  func forEachHeld(by id: ObjectID, atLeast strength: Strength, seen: Seen? = nil, _ visit: (ObjectID) -> Void) {
    for field in state.heap[id].fields where field.strength.rawValue >= strength.rawValue {
      forEachObject(in: field.value, seen: seen, visit)
    }
    guard state.stage.isScreen(id) else { return }
    state.stage[id].children.forEach(visit)
    state.stage[id].embedded.forEach(visit)
  }

  /// `depth` guards against values that share their parts many times over.
  func forEachObject(in value: Value, depth: Int = 0, seen: Seen? = nil, _ visit: (ObjectID) -> Void) {
    guard depth < 10 else { return }
    var seen = seen
    switch value {
    case .closure, .record, .list, .choice, .native:
      if depth > 1, seen == nil { seen = Seen() }
      // A model's key need not tell apart all that its values hold.
      let key = value.native.map { UInt64(UInt(bitPattern: ObjectIdentifier($0))) } ?? value.key
      guard seen?.insert(key) != false else { return }
    default: break
    }
    switch value {
    case .object(let id):
      visit(id)
    case .unknown(let unknown):
      state.standIns[unknown.key].map(visit)
    case .choice(let choice) where !choice.isData:
      let truth = state.decisions.truth(of: choice.condition)
      if truth != false { forEachObject(in: choice.then, depth: depth, seen: seen, visit) }
      if truth != true { forEachObject(in: choice.otherwise, depth: depth, seen: seen, visit) }
    case .record(let record):
      for field in record.fields where record.holds(field) {
        forEachObject(in: field.value, depth: depth + 1, seen: seen, visit)
      }
    case .list(let list):
      for item in list.items where state.decisions.truth(of: item.condition) != false {
        forEachObject(in: item.value, depth: depth + 1, seen: seen, visit)
        item.key?.object.map(visit)
      }
    case .closure(let closure):
      for capture in closure.captures where capture.holds {
        forEachObject(in: capture.value, depth: depth + 1, seen: seen, visit)
      }
    case .native(let native):
      for held in native.held { forEachObject(in: held, depth: depth + 1, seen: seen, visit) }
    default:
      break
    }
  }

  /// What the object refers to in any way.
  func objects(near id: ObjectID) -> [ObjectID] {
    var found: [ObjectID] = []
    forEachHeld(by: id, atLeast: .weak) { found.append($0) }
    for field in state.heap[id].fields { found += field.value.closure?.captures.compactMap(\.value.object) ?? [] }
    return found
  }

  /// Marks all that the roots keep alive.
  func reachable(
    from roots: [ObjectID], atLeast strength: Strength, through isAllowed: (ObjectID) -> Bool = { _ in true }
  ) -> [Bool] {
    var marks = [Bool](repeating: false, count: state.heap.count)
    var work = roots
    let seen = Seen()
    while let id = work.popLast() {
      guard !marks[Int(id.index)], isAllowed(id) else { continue }
      marks[Int(id.index)] = true
      forEachHeld(by: id, atLeast: strength, seen: seen) { if !marks[Int($0.index)] { work.append($0) } }
    }
    return marks
  }

  /// The strong references, with how each is made.
  func edges(from id: ObjectID) -> [Edge] {
    var found: [Edge] = []
    for field in state.heap[id].fields where field.strength == .strong {
      collect(field.value, Edge(holder: id, held: id, field: field), depth: 0, into: &found)
    }
    guard state.stage.isScreen(id) else { return found }
    return found + (state.stage[id].children + state.stage[id].embedded).map { Edge(holder: id, held: $0) }
  }

  /// The strong references in a value that no object holds, such as a pending job's closure. They have no `holder`.
  func edges(in value: Value) -> [Edge] {
    var found: [Edge] = []
    collect(value, Edge(holder: ObjectID(index: -1), held: ObjectID(index: -1)), depth: 0, into: &found)
    return found
  }

  /// The shortest chain of allowed edges from one of the starts to the goal, which may be a start too.
  func chain(from starts: [ObjectID], to goal: ObjectID, through isAllowed: (Edge) -> Bool) -> [Edge]? {
    var (via, work): ([ObjectID: Edge], ArraySlice<ObjectID>) = ([:], starts[...])
    let first = Set(starts)
    while let id = work.popFirst() {
      for edge in edges(from: id)
      where via[edge.held] == nil && (edge.held == goal || !first.contains(edge.held)) && isAllowed(edge) {
        via[edge.held] = edge
        work.append(edge.held)
        guard edge.held == goal else { continue }
        return Array(sequence(first: edge) { first.contains($0.holder) ? nil : via[$0.holder] }.reversed())
      }
    }
    return nil
  }

  private func collect(_ value: Value, _ edge: Edge, depth: Int, into found: inout [Edge]) {
    guard depth < 10 else { return }
    var edge = edge
    switch state.decided(value) {
    case .object(let id):
      edge.held = id
      found.append(edge)
    case .unknown(let unknown):
      state.standIns[unknown.key].map { collect(.object($0), edge, depth: depth, into: &found) }
    case .choice(let choice) where !choice.isData:
      var older = edge
      (edge.condition, older.condition) = (edge.condition.and(choice.condition), edge.condition.and(!choice.condition))
      older.mayBeCleared =
        edge.mayBeCleared || choice.then.isNil || choice.then.list != nil || choice.then.unknown != nil
      collect(choice.then, edge, depth: depth, into: &found)
      collect(choice.otherwise, older, depth: depth, into: &found)
    case .record(let record):
      // What a library makes of its arguments is not known.
      if case .implicitCall = record.kind { return }
      for field in record.fields where record.holds(field) {
        collect(field.value, edge, depth: depth + 1, into: &found)
      }
    case .list(let list):
      for item in list.items where state.decisions.truth(of: item.condition) != false {
        var inner = edge
        inner.hops.append(.element(item, isKeyed: list.isDictionary))
        inner.mayBeCleared =
          edge.mayBeCleared || item.mayBeRemoved && state.decisions.truth(of: item.condition) == nil
          || item.mayBeRemoved && list.isDictionary
        inner.condition = edge.condition.and(item.condition)
        collect(item.value, inner, depth: depth + 1, into: &found)
        if let key = item.key, key.object != nil { collect(key, inner, depth: depth + 1, into: &found) }
      }
    case .closure(let closure):
      for capture in closure.captures where capture.holds {
        var inner = edge
        inner.hops.append(.capture(capture.name, closure))
        collect(capture.value, inner, depth: depth + 1, into: &found)
      }
    case .native(let native):
      for held in native.held { collect(held, edge, depth: depth + 1, into: &found) }
    default:
      break
    }
  }
}

extension Local {
  fileprivate var holds: Bool { storage == .strong || storage == .shared || storage == .computed }
}
