import SwiftSyntax

extension SyntaxProtocol {
  var start: Int { positionAfterSkippingLeadingTrivia.utf8Offset }
  var end: Int { endPositionBeforeTrailingTrivia.utf8Offset }

  /// The nearest first.
  var ancestors: [Syntax] { Array(sequence(first: Syntax(self), next: \.parent).dropFirst()) }

  var allTokens: [TokenSyntax] { Array(tokens(viewMode: .sourceAccurate)) }

  /// The names of the types and extensions around it, the nearest first.
  var enclosingTypeNames: [String] {
    ancestors.filter { $0.isProtocol((any DeclGroupSyntax).self) }.flatMap { type in
      type.as(ExtensionDeclSyntax.self).map { $0.extendedType.allTokens.filter(\.isIdentifier).map(\.text).reversed() }
        ?? [type.asProtocol((any NamedDeclSyntax).self)?.name.text ?? ""]
    }
  }

  /// The parameters and local variables named `name` anywhere in the member around it.
  func findBindings(of name: String) -> [Syntax] {
    let member = ancestors.first { $0.is(MemberBlockItemSyntax.self) } ?? root
    return member.allTokens.filter { token in
      let parameter = token.parent?.as(FunctionParameterSyntax.self)
      return token.text == name && parameter.map { ($0.secondName ?? $0.firstName).id == token.id } != false
    }
    .compactMap(\.parent).filter {
      [.identifierPattern, .functionParameter, .closureParameter, .closureShorthandParameter].contains($0.kind)
    }
  }
}

extension TokenSyntax {
  var isIdentifier: Bool { if case .identifier = tokenKind { true } else { false } }

  /// True for `name` in `if let name`, which reads the name as well.
  var isShorthandBinding: Bool {
    parent?.parent?.as(OptionalBindingConditionSyntax.self).map { $0.initializer == nil && $0.pattern.id == parent?.id }
      ?? false
  }

  /// True for a name in an expression that does not follow a dot.
  var isUnqualifiedReference: Bool {
    guard let reference = parent?.as(DeclReferenceExprSyntax.self), reference.baseName.id == id else { return false }
    return reference.keyPathInParent != \MemberAccessExprSyntax.declName
      && reference.parent?.is(KeyPathPropertyComponentSyntax.self) != true
  }
}

extension TypeSyntax {
  /// The name of a plain type, or those of a composition. None for an optional, a collection or a function.
  var names: [String] {
    switch self.as(TypeSyntaxEnum.self) {
    case .identifierType(let type): [type.name.text]
    case .memberType(let type): [type.name.text]
    case .someOrAnyType(let type): type.constraint.names
    case .compositionType(let type): type.elements.flatMap(\.type.names)
    case .tupleType(let type) where type.elements.count == 1: type.elements.flatMap(\.type.names)
    default: []
    }
  }
}
