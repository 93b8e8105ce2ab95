import SwiftSyntax

extension Declarations {
  /// True if `type`, as it is written at `node`, is a class or a class-bound protocol.
  func isReferenceType(_ type: TypeSyntax, at node: some SyntaxProtocol) -> Bool {
    type.names.contains { isReferenceType(named: $0, at: node) }
  }

  /// The class of the non-optional constant `variable` at `node`. Nil unless its declaration shows one.
  func findClassName(of variable: String, at node: some SyntaxProtocol) -> String? {
    guard variable != "self" else {
      let type = node.ancestors.first { $0.isProtocol((any DeclGroupSyntax).self) }
      let isClass =
        type?.as(ExtensionDeclSyntax.self)?.extendedType.names.contains(where: isReferenceType)
        ?? [.classDecl, .actorDecl].contains(type?.kind)
      return isClass ? node.enclosingTypeNames.first : nil
    }
    let types = Set(
      node.findBindings(of: variable).map {
        $0.as(FunctionParameterSyntax.self)?.type.names ?? getTypeNames(ofConstant: $0)
      })
    return types.count == 1 ? types.joined().first { isReferenceType(named: $0, at: node) } : nil
  }

  /// A generic parameter shadows a class of its name, and is a reference type only by its constraints.
  private func isReferenceType(named name: String, at node: some SyntaxProtocol) -> Bool {
    let clauses = node.ancestors.compactMap {
      $0.asProtocol((any WithGenericParametersSyntax).self)?.genericParameterClause
    }
    if let parameter = clauses.flatMap(\.parameters).first(where: { $0.name.text == name }) {
      return parameter.inheritedType?.names.contains(where: isReferenceType) ?? false
    }
    return !node.enclosingTypeNames.contains { hasGenericParameter(name, in: $0) } && isReferenceType(name)
  }

  private func getTypeNames(ofConstant pattern: Syntax) -> [String] {
    guard let binding = pattern.parent?.as(PatternBindingSyntax.self),
      binding.parent?.parent?.as(VariableDeclSyntax.self)?.bindingSpecifier.tokenKind == .keyword(.let)
    else { return [] }
    if let type = binding.typeAnnotation?.type { return type.names }
    let call = binding.initializer?.value.as(FunctionCallExprSyntax.self)
    let type = call?.calledExpression.as(DeclReferenceExprSyntax.self)?.baseName.text
    return type.map { hasFailableInitializer($0) ? [] : [$0] } ?? []
  }
}
