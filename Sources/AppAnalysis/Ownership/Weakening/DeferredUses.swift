import AppSource

/// Looks for code that uses a reference after its target's screen may have left: asynchronous work, and `deinit`.
///
/// In `api.save { self.onSaved?() }` the request retains the model. Today the cycle keeps the screen for `onSaved`.
struct DeferredUses {
  let program: Program

  /// Library functions that run their closure at once, or store it where the heap shows it.
  private static let synchronousFunctions: Set<Name> = [
    "forEach", "map", "compactMap", "flatMap", "filter", "first", "firstIndex", "contains", "allSatisfy", "reduce",
    "sort", "sorted", "removeAll", "append", "insert", "sync", "assumeIsolated", "withAnimation", "animate",
    "performWithoutAnimation", "UIAction", "UIAlertAction", "sink", "subscribe", "bind", "drive", "print",
  ]

  func findHazard(for candidate: WeakeningCandidate) -> WeakReferenceHazard? {
    if let span = findAsynchronousUse(of: candidate) ?? EscapingHolders(program: program).findEscape(of: candidate) {
      return .asynchronousUse(span)
    }
    guard case .property(let variable) = candidate.declaration, let type = variable.scope.type else { return nil }
    let users = findUsers(of: [variable.property.name], in: [type])
    let deinitializer = program.getUserDefinedMethods(of: type).map(\.function).first { function in
      function.name == Names.deinitializer
        && function.mentions.names.contains { users.contains($0) && !function.mentions.assigned.contains($0) }
    }
    return deinitializer.map { .usedInDeinitializer($0.place.span) }
  }

  /// Work that retains an object between the target and the reference, but not the target, and uses the reference.
  private func findAsynchronousUse(of candidate: WeakeningCandidate) -> Span? {
    let holderTypes = candidate.path.map(\.type)
    let users = findUsers(of: Set(candidate.path.map(\.name)), in: holderTypes)
    let closureProperties = candidate.path.filter { holdsClosure($0.name, in: $0.type) }.map(\.name)
    let methods = users.flatMap(program.relevance.users).sorted { $0.function.place.span < $1.function.place.span }
    for method in methods {
      let isHolder = holderTypes.contains { holder in method.scope.type.map(holder.inherits) == true }
      if isHolder, method.function.marks.contains(.async), users.contains(method.function.name) {
        return method.function.place.span
      }
      /// True if `expression` may be a holder. Without a declared type, only the cycle's own code is suspected.
      func mayBeHolder(_ expression: Expression) -> Bool {
        guard let type = program.getDeclaredType(of: expression, in: method) else {
          return candidate.cycleTypes.contains { $0 === method.scope.type }
        }
        return holderTypes.contains { $0.inherits(from: type) }
      }
      func usesReference(_ argument: Expression) -> Bool {
        switch argument {
        case .closure(let closure) where retainsSelf(closure, in: method):
          // The closure of a screen or of the target retains the target too.
          return isHolder && !users.isDisjoint(with: closure.mentions.names + closure.header.captures.map(\.name))
        case .closure(let closure):
          let weakNames = closure.header.captures.filter { !$0.marks.isEmpty }.map(\.name)
          var isUsed = false
          closure.body.walk { expression in
            guard case .member(.name(let base), let name) = expression, users.contains(name), !weakNames.contains(base),
              closure.mentions.free.contains(base) || closure.header.captures.contains(where: { $0.name == base })
            else { return }
            isUsed = isUsed || mayBeHolder(.name(base))
          }
          return isUsed
        case .member(let base, let name): return closureProperties.contains(name) && mayBeHolder(base)
        case .name(let name): return closureProperties.contains(name) && isHolder
        default: return false
        }
      }
      var span: Span?
      method.function.body.walk { expression in
        guard span == nil, case .call(let call) = expression else { return }
        if call.arguments.map(\.value).contains(where: usesReference), mayEscape(call) { span = call.place.span }
      }
      if let span { return span }
    }
    return nil
  }

  private func retainsSelf(_ closure: Function, in method: Method) -> Bool {
    if let capture = closure.header.captures.first(where: { $0.name == Names.`self` }) { return capture.marks.isEmpty }
    return closure.mentions.free.contains { name in
      name == Names.`self`
        || method.function.mentions.free.contains(name)
          && method.scope.type.map { !program.member(name, of: $0, isStatic: false).isEmpty } == true
    }
  }

  private func holdsClosure(_ property: Name, in type: TypeInfo) -> Bool {
    program.member(property, of: type, isStatic: false).variables.contains { variable in
      let written = variable.property.type
      return (written?.path.last.flatMap { program.alias($0, in: variable.scope)?.type } ?? written)?.shape == .function
    }
  }

  /// `properties`, and the names of the methods of `types` that use one of them directly or through each other.
  private func findUsers(of properties: Set<Name>, in types: [TypeInfo]) -> Set<Name> {
    var (users, previousCount): (Set<Name>, Int) = (properties, 0)
    let functions = types.flatMap(program.getUserDefinedMethods).map(\.function)
    while users.count > previousCount {
      previousCount = users.count
      for function in functions where !users.isDisjoint(with: function.mentions.names) { users.insert(function.name) }
    }
    return users
  }

  private func mayEscape(_ call: Call) -> Bool {
    guard let name = call.callee.lastName else { return true }
    let declared = program.index.typesWithCode.flatMap { $0.methods[name] ?? [] }
    let isSynchronous = Self.synchronousFunctions.contains(name)
    // Only a parameter that is written as a function type, without `@escaping`, is known not to escape.
    let isBorrowed = { (parameter: Function.Parameter) in
      parameter.type?.shape == .function && parameter.type?.optionality == TypeName.Optionality.none
        && !parameter.marks.contains(.escaping)
    }
    guard case .name = call.callee, !declared.isEmpty else { return !isSynchronous }
    return declared.contains { method in
      let parameters = method.function.parameters
      return parameters.contains { $0.marks.contains(.escaping) } || !parameters.contains(where: isBorrowed)
    }
  }
}
