import AppSource

/// Looks for code that can set a reference but was not executed, so that no state shows who owns its target.
struct AssignmentCoverage {
  let program: Program
  let execution: ExecutionRecord
  /// The other products of the repository.
  let otherProducts: [Product]

  private static let callerDepthLimit: Int = 4

  func findHazard(for candidate: WeakeningCandidate) -> WeakReferenceHazard? {
    switch candidate.declaration {
    case .property(let variable):
      let files = program.index.product.modules.flatMap(\.files)
      if let file = files.first(where: { $0.inactiveNames.contains(variable.property.name) }) {
        return .unanalyzedCode(Span(file: file.path, line: 0))
      }
      return findAssignmentHazard(of: variable) ?? findUseInOtherProduct(of: variable.scope)
    case .closure(let closure, let name):
      let span = closure.place.span
      if name == Names.`self`, isOwnedByHierarchy(candidate.targetType) { return nil }
      let candidates = program.relevance.methods.filter { $0.scope.file == span.file }
      // A property's initial value has no caller.
      guard let method = candidates.first(where: { $0.function.findExpression { $0 == span } != nil }) else {
        return nil
      }
      return findUnexecutedCall(of: method, depth: 0).map { .unanalyzedCode($0) }
        ?? findUseInOtherProduct(of: method.scope)
    }
  }

  /// An assignment to `variable`, or a removal from it, that was not executed.
  func findUnexecutedRelease(from variable: Variable) -> Span? {
    guard variable.property.marks.contains(.mutable) else { return nil }
    let name = variable.property.name
    var span: Span?
    for method in program.relevance.users(of: name)
    where ![Names.initializer, Names.deinitializer].contains(method.function.name) {
      method.function.body.walk { expression in
        let target: Expression
        switch expression {
        case .assignment(let assignment):
          target = if case .element(let collection, _) = assignment.target { collection } else { assignment.target }
        case .call(let call):
          guard case .member(let collection, let verb) = call.callee,
            ["remove", "pop"].contains(where: verb.text.hasPrefix)
          else { return }
          target = collection
        default:
          return
        }
        guard span == nil, target.lastName == name, let place = expression.place, !execution.isFullyExecuted(place),
          mayAccess(variable.scope.type, through: target, in: method)
        else { return }
        span = place.span
      }
    }
    return span
  }

  private func findAssignmentHazard(of variable: Variable) -> WeakReferenceHazard? {
    let name = variable.property.name
    var hazard: WeakReferenceHazard?
    for method in program.relevance.users(of: name) {
      method.function.body.walk { expression in
        guard hazard == nil else { return }
        switch expression {
        case .assignment(let assignment) where assignment.target.lastName == name:
          guard mayAccess(variable.scope.type, through: assignment.target, in: method) else { return }
          hazard = findHazard(of: assignment, in: method)
        case .assignment(let assignment):
          guard case .tuple(let parts) = assignment.target, parts.contains(where: { $0.value.lastName == name }) else {
            return
          }
          hazard = .unanalyzedCode(assignment.place.span)
        case .inOut(let target) where target.lastName == name:
          hazard = .unanalyzedCode(method.function.place.span)
        case .keyPath(let names) where names.last == name:
          hazard = .unanalyzedCode(method.function.place.span)
        default:
          break
        }
      }
    }
    return hazard
  }

  private func findHazard(of assignment: Assignment, in method: Method) -> WeakReferenceHazard? {
    switch assignment.value {
    case .null: return nil
    case .name(Names.`self`) where method.scope.type.map(isOwnedByHierarchy) == true: return nil
    // The result of a call may have no other owner even before the next statement.
    case let value where value.rootName == nil: return .unknownTarget(assignment.place.span)
    default:
      guard execution.isFullyExecuted(assignment.place) else { return .unanalyzedCode(assignment.place.span) }
      return findUnexecutedCall(of: method, depth: 0).map { .unanalyzedCode($0) }
    }
  }

  /// A call of `method` that was not executed, or of a caller that passes its own parameter or `self` on.
  private func findUnexecutedCall(of method: Method, depth: Int) -> Span? {
    guard depth < Self.callerDepthLimit else { return nil }
    let isInitializer = method.function.name == Names.initializer
    let name = isInitializer ? method.scope.type?.name ?? Names.initializer : method.function.name
    var span: Span?
    for caller in program.relevance.users(of: name) where caller.function !== method.function {
      caller.function.body.walk { expression in
        guard span == nil, case .call(let call) = expression, call.callee.lastName == name,
          Overloads.bind(call.arguments.map(Labeled.init(matching:)), to: method.function.parameters) != nil,
          isInitializer || mayAccess(method.scope.type, through: call.callee, in: caller)
        else { return }
        if !execution.isFullyExecuted(call.place) {
          span = call.place.span
        } else if passesInput(call, of: caller) {
          span = findUnexecutedCall(of: caller, depth: depth + 1)
        }
      }
    }
    return span
  }

  /// True if the call's receiver or arguments come from the callers of `caller`.
  private func passesInput(_ call: Call, of caller: Method) -> Bool {
    let names = ([call.callee] + call.arguments.map(\.value)).compactMap(\.rootName)
    if caller.function.parameters.contains(where: { names.contains($0.name) }) { return true }
    guard let type = caller.scope.type, !isOwnedByHierarchy(type) else { return false }
    return names.contains(Names.`self`) || names.first == call.callee.lastName
  }

  /// False if the receiver of `member` is declared with a type that is unrelated to `owner`.
  private func mayAccess(_ owner: TypeInfo?, through member: Expression, in method: Method) -> Bool {
    let receiver: TypeInfo? =
      if case .member(let base, _) = member { program.getDeclaredType(of: base, in: method) } else { method.scope.type }
    guard let owner, let receiver else { return true }
    return receiver.inherits(from: owner) || owner.inherits(from: receiver) || owner.kind == .protocol
  }

  /// A screen or a view is retained by its container for as long as the user can reach it.
  private func isOwnedByHierarchy(_ type: TypeInfo) -> Bool { program.role(of: type) != nil }

  /// A file that uses the type of `scope`, and that only another product compiles.
  private func findUseInOtherProduct(of scope: Scope) -> WeakReferenceHazard? {
    guard let name = scope.type?.name else { return nil }
    let analyzed = Set(program.index.product.modules.flatMap(\.files).map(\.path))
    let files = otherProducts.map { $0.modules.flatMap(\.files) }.filter { $0.contains { $0.path == scope.file } }
    let user = files.joined().first { file in
      !analyzed.contains(file.path)
        && file.top.allDeclarations.contains { declaration in
          declaration.allFunctions.contains { $0.mentions.names.contains(name) }
            || (declaration.inherited + declaration.properties.compactMap(\.type)).contains { $0.path.contains(name) }
        }
    }
    return user.map { .unanalyzedCode(Span(file: $0.path, line: 0)) }
  }
}

extension Labeled {
  /// An argument with the label and position of `argument`, for matching against parameters.
  fileprivate init(matching argument: Argument) {
    self.init(argument.label, .null)
    isTrailing = argument.isTrailing
  }
}
