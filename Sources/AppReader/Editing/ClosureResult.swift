import SwiftSyntax

/// Tells whether a closure is sure to return nothing, so that it may return early.
struct ClosureResult {
  private let closure: ClosureExprSyntax
  private let declarations: Declarations

  init(_ closure: ClosureExprSyntax, _ declarations: Declarations) {
    (self.closure, self.declarations) = (closure, declarations)
  }

  /// The name of the function or type that the closure is passed to.
  var callee: String? { Self.findCall(taking: closure).flatMap { Self.getName(of: $0.calledExpression) } }

  /// By its signature, or by what it is assigned or passed to.
  var isExpectedVoid: Bool {
    guard let result = closure.signature?.returnClause?.type else {
      return Self.isVoidExpected(of: closure, declarations)
    }
    return ["Void", "()"].contains(result.trimmedDescription)
  }

  /// By that, or by its body.
  var isVoid: Bool {
    if isExpectedVoid { return true }
    guard closure.signature?.returnClause == nil, !returnsValue, !mayNeverReturn else { return false }
    // The statements of a result builder are values, so at least one must be known to have none.
    return closure.statements.contains { hasNoValue(Syntax($0.item)) }
  }

  /// True if the declaration that `value` is assigned or passed to takes a function that returns `Void`.
  static func isVoidExpected(of value: some SyntaxProtocol, _ declarations: Declarations) -> Bool {
    if let call = findCall(taking: value) {
      let collection = call.calledExpression.as(MemberAccessExprSyntax.self)?.base.flatMap(getName)
      guard let name = getName(of: call.calledExpression) else { return false }
      return ["append", "insert"].contains(name) && collection.map(declarations.holdsProcedures) == true
        || declarations.takesProcedures(name)
    }
    if let binding = value.parent?.parent?.as(PatternBindingSyntax.self) {
      return binding.typeAnnotation != nil && binding.ancestors.dropFirst(2).first?.kind == .memberBlockItem
        && declarations.holdsProcedure(binding.pattern.trimmedDescription)
    }
    guard let operands = value.parent?.as(ExprListSyntax.self).map(Array.init), operands.count == 3,
      operands[1].is(AssignmentExprSyntax.self), let name = getName(of: operands[0])
    else { return false }
    let isLocal = operands[0].is(DeclReferenceExprSyntax.self) && !value.findBindings(of: name).isEmpty
    return !isLocal && declarations.holdsProcedure(name)
  }

  static func isAssignment(_ node: Syntax) -> Bool {
    guard let sign = node.as(SequenceExprSyntax.self)?.elements.dropFirst().first else { return false }
    return sign.is(AssignmentExprSyntax.self) || ["+=", "-="].contains(sign.trimmedDescription)
  }

  private var returnsValue: Bool {
    closure.statements.allTokens.contains { token in
      guard token.parent?.as(ReturnStmtSyntax.self)?.expression != nil else { return false }
      return token.ancestors.first { [.closureExpr, .functionDecl].contains($0.kind) }?.id == closure.id
    }
  }

  /// A closure that ends by trapping or throwing can have any result type.
  private var mayNeverReturn: Bool {
    closure.statements.last?.allTokens.contains { ["fatalError", "preconditionFailure", "throw"].contains($0.text) }
      ?? false
  }

  private func hasNoValue(_ node: Syntax) -> Bool {
    if let inner = node.as(AwaitExprSyntax.self)?.expression ?? node.as(ExpressionStmtSyntax.self)?.expression {
      return hasNoValue(Syntax(inner))
    }
    if let branch = node.as(IfExprSyntax.self) {
      return branch.body.statements.contains { hasNoValue(Syntax($0.item)) }
    }
    guard let call = node.as(FunctionCallExprSyntax.self) else {
      return node.is(GuardStmtSyntax.self) || Self.isAssignment(node)
    }
    guard let name = Self.getName(of: call.calledExpression) else { return false }
    let base = call.calledExpression.as(MemberAccessExprSyntax.self)?.base
    if base == nil, name == "print" { return true }
    // A call that is all of the closure is its result, so its method has to be looked up in the receiver's class.
    guard closure.statements.count > 1 else {
      let receiver = base.map { $0.as(DeclReferenceExprSyntax.self)?.baseName.text } ?? "self"
      guard let type = receiver.flatMap({ declarations.findClassName(of: $0, at: closure) }) else { return false }
      return declarations.isProcedure(name, of: type)
    }
    return declarations.isProcedure(name)
  }

  private static func findCall(taking argument: some SyntaxProtocol) -> FunctionCallExprSyntax? {
    let lists: [SyntaxKind] = [
      .labeledExpr, .labeledExprList, .multipleTrailingClosureElement, .multipleTrailingClosureElementList,
    ]
    let call = argument.ancestors.first { !lists.contains($0.kind) }?.as(FunctionCallExprSyntax.self)
    return call?.calledExpression.id == argument.id ? nil : call
  }

  private static func getName(of expression: ExprSyntax) -> String? {
    if let generic = expression.as(GenericSpecializationExprSyntax.self) { return getName(of: generic.expression) }
    return (expression.as(MemberAccessExprSyntax.self)?.declName ?? expression.as(DeclReferenceExprSyntax.self))?
      .baseName.text
  }
}
