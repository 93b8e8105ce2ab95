/// One route and one store, as a move sees them.
struct ConcreteWorld: World {
  let navigator: Navigator
  var route: [Frame]
  var store: Store
  var result: Run.Result = Run.Result()

  var top: Frame { route.last ?? .floor }
  var countingLimit: Int32 { .max }

  mutating func ask(_ query: Query) -> Answer {
    var query = query
    for frame in route.reversed() {
      if let answer = navigator.descend(&query, through: frame) { return answer }
    }
    return .absent
  }

  mutating func warn(of problem: Problem, if query: Query?) {
    guard query.map({ ask($0) == .yes }) ?? true, !result.problems.contains(problem) else { return }
    result.problems.append(problem)
    result.effects.append(.warns(problem))
  }

  mutating func note(_ remark: Remark) {
    switch remark {
    case .acts(let anchor): result.effects += position(of: anchor).map { [.acts(from: route[$0].screen)] } ?? []
    case .runs(let identifier, let shows, let declarer):
      let screen = declarer.flatMap(position).map { route[$0].screen } ?? .none
      result.effects += navigator.handler(of: screen, for: identifier, shows: shows).map { [.runs($0)] } ?? []
    case .softDismissWaits(let anchor): result.effects += position(of: anchor).map { [.softDismissWaits(at: $0)] } ?? []
    case .secondTapBegins: result.effects.append(.secondTapBegins)
    case .changes(let change): result.effects.append(.changes(change))
    case .animates(let animation): result.effects.append(.animates(animation))
    case .calls(let transition): result.effects.append(.calls(transition))
    case .testsFront: break
    }
  }

  func value(of variable: VariableID) -> Int32 { store[orZero: variable] }
  func valueToOverwrite(_ variable: VariableID) -> Int32 { store[orZero: variable] }
  mutating func set(_ variable: VariableID, to value: Int32) { store[orZero: variable] = value }

  mutating func exchange(_ variables: [VariableID], for values: StoreID?) -> StoreID {
    let new = navigator.timetable.stores[values ?? .empty]
    var old = Store()
    for variable in variables { (old[variable], store[variable]) = (store[variable], new[variable]) }
    return navigator.timetable.stores.intern(old)
  }

  func stash(_ frame: StashedFrame) -> Stash { navigator.timetable.stashes.intern(frame) }
  func rest(of stash: Stash) -> Stash { navigator.timetable.stashes[stash].rest }

  private func position(of anchor: Anchor) -> Int? {
    var anchor = anchor
    return route.lastIndex { navigator.sets.reaches(&anchor, at: $0.screen) }
  }
}
