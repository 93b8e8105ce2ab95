import AppSource

/// Records the references that are followed while nothing else retains their target.
///
/// `OwnerSearch` sees only the states between events. In `screen = Detail(); push(screen!)` the stack owns the screen
/// by then, although a weak `screen` would be nil before the push.
struct SoleOwnerCheck {
  unowned(unsafe) let run: Evaluation

  private static let depthLimit: Int = 4

  func recordRead(of property: Property, in holder: ObjectID, value: Value) {
    guard let target = value.object, isNew(target), property.canBeWeak else { return }
    record(StrongReference(property), to: target) { $0 == holder && $1 == property.name }
  }

  func recordCall(of closure: Closure) {
    for capture in closure.captures where capture.storage == .strong {
      guard let target = capture.value.object, isNew(target) else { continue }
      record(StrongReference(capturing: capture.name, in: closure), to: target) { _, _ in false }
    }
  }

  private func isNew(_ object: ObjectID) -> Bool {
    let origin = run.state.heap[object].origin
    return origin.move == run.state.move && origin.unknown == nil && run.state.heap[object].type.isAppsOwn
  }

  private func record(_ reference: StrongReference, to target: ObjectID, isReference: (ObjectID, Name) -> Bool) {
    let isLocal = run.stack.frames.contains {
      $0.locals.contains { $0.storage == .strong && $0.value.object == target }
    }
    let (execution, key) = (run.coverage.execution, UInt64(target.index) << 1)
    guard !isLocal, run.state.heap[target].holder == nil, run.state.stage[target].parent == nil,
      run.state.stage[target].openedAt == nil, !execution.soleOwners.contains(reference)
    else { return }
    func isOwner(_ id: ObjectID) -> Bool {
      run.state.heap.contains(id)
        && run.state.heap[id].fields.contains {
          $0.strength == .strong && Self.contains($0.value, target, depth: 0) && !isReference(id, $0.name)
        }
    }
    if execution.lastOwners[key].map(isOwner) == true { return }
    if let owner = (0..<Int32(run.state.heap.count)).reversed().lazy.map(ObjectID.init).first(where: isOwner) {
      execution.lastOwners[key] = owner
    } else {
      execution.soleOwners.insert(reference)
    }
  }

  /// True if `value` retains `target` other than through a closure.
  private static func contains(_ value: Value, _ target: ObjectID, depth: Int) -> Bool {
    switch value {
    case .object(let id): id == target
    case _ where depth > depthLimit: false
    case .choice(let choice):
      !choice.isData && [choice.then, choice.otherwise].contains { contains($0, target, depth: depth + 1) }
    case .list(let list): list.items.contains { contains($0.value, target, depth: depth + 1) }
    case .record(let record):
      record.fields.contains { contains($0.value, target, depth: depth + 1) && record.holds($0) }
    default: false
    }
  }
}

extension Property {
  /// It is a strong, optional, stored `var` without a property wrapper's storage.
  var canBeWeak: Bool {
    marks.contains(.mutable) && marks.isDisjoint(with: [.weak, .unowned, .lazy]) && type?.shape != .function
      && (type?.optionality ?? .none) != .none
  }
}
