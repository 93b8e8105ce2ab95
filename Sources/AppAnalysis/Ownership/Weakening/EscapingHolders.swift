import AppSource

/// Looks for code that gives a library the closure of a reference, or an object that has the reference.
///
/// A queue, a timer or a session then keeps it after the screen has left, and no state shows that.
struct EscapingHolders {
  let program: Program

  /// Their closures exist to be scheduled.
  private static let workTypes: Set<Name> = ["DispatchWorkItem", "BlockOperation", "Thread"]
  /// Library functions that do not retain their arguments, or store them where the heap shows it.
  private static let nonRetainingFunctions: Set<Name> = [
    "print", "debugPrint", "type", "ObjectIdentifier", "String", "append", "insert", "remove", "contains", "firstIndex",
    "addTarget", "removeTarget", "addObserver", "removeObserver", "setDelegate", "UIBarButtonItem",
    "UITapGestureRecognizer", "environment", "environmentObject",
  ]

  func findEscape(of candidate: WeakeningCandidate) -> Span? {
    let holderTypes = candidate.path.map(\.type)
    // A subclass of `Operation` or `Thread` is retained while it runs.
    for type in holderTypes where program.role(of: type) == nil {
      let base = sequence(first: type, next: \.superclass).first(where: \.isLibrary)?.name.text ?? ""
      if ["Operation", "Thread"].contains(where: base.hasSuffix) { return type.declaration?.place.span }
    }
    var span: Span?
    for method in candidate.cycleTypes.flatMap(program.getUserDefinedMethods) where span == nil {
      let closureNames = findNames(ofClosure: candidate, in: method)
      method.function.body.walk { expression in
        guard span == nil, case .call(let call) = expression, let name = call.callee.lastName else { return }
        let arguments = call.arguments.map(\.value)
        let passesClosure = arguments.contains { argument in
          guard case .closure(let function) = argument else {
            return argument.lastName.map(closureNames.contains) ?? false
          }
          return Self.workTypes.contains(name) && function.place.span == candidate.closureSpan
        }
        let passesHolder = getRetainedOperands(of: call).contains { operand in
          program.getDeclaredType(of: operand, in: method).map { type in
            holderTypes.contains(type) && (program.role(of: type) == nil || isSentToWindow(call))
          } ?? false
        }
        guard passesClosure || passesHolder, !Self.nonRetainingFunctions.contains(name),
          !isUserDefined(name, in: method)
        else { return }
        span = call.place.span
      }
    }
    return span
  }

  /// The arguments, and the receiver of `perform(_:with:afterDelay:)` and its like.
  private func getRetainedOperands(of call: Call) -> [Expression] {
    let arguments = call.arguments.map(\.value)
    guard call.callee.lastName?.text.hasPrefix("perform") == true, case .selector? = arguments.first else {
      return arguments
    }
    guard case .member(let receiver, _) = call.callee else { return arguments + [.name(Names.`self`)] }
    return arguments + [receiver]
  }

  /// The properties and the local constants of `method` that have the candidate's closure.
  private func findNames(ofClosure candidate: WeakeningCandidate, in method: Method) -> Set<Name> {
    var names = Set(candidate.closureProperty.map { [$0] } ?? [])
    for case .variable(.binding(let name), _, .closure(let function)?, _) in method.function.body
    where function.place.span == candidate.closureSpan {
      names.insert(name)
    }
    return names
  }

  /// A view in the window outlives its screen.
  private func isSentToWindow(_ call: Call) -> Bool {
    guard case .member(let receiver, _) = call.callee else { return false }
    return receiver.lastName?.text.lowercased().hasSuffix("window") == true
  }

  /// The app's own functions are followed by the analysis, and searched by `DeferredUses`.
  private func isUserDefined(_ name: Name, in method: Method) -> Bool {
    program.declaredType(at: [name], in: method.scope) != nil || name == Names.initializer
      || program.index.typesWithCode.contains { !$0.isLibrary && $0.methods[name] != nil }
      || program.index.globals.methods[name] != nil
  }
}
