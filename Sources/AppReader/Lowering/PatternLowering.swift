import AppSource
import SwiftSyntax

/// Lowers patterns and the conditions of `if`, `guard` and `while`.
struct PatternLowering {
  let member: MemberContext

  func conditions(_ list: ConditionElementListSyntax) -> [Condition] {
    list.map { element in
      switch element.condition {
      case .expression(let node): .holds(member.expressions.expression(node))
      case .matchingPattern(let node):
        .matches(pattern(node.pattern), member.expressions.expression(node.initializer.value))
      case .optionalBinding(let node): binding(node)
      case .availability(let node): availability(node)
      @unknown default: .holds(.opaque([]))
      }
    }
  }

  func pattern(_ syntax: PatternSyntax) -> Pattern {
    switch syntax.as(PatternSyntaxEnum.self) {
    case .identifierPattern(let node): .binding(node.identifier.name)
    case .valueBindingPattern(let node): pattern(node.pattern)
    case .tuplePattern(let node): tuple(node.elements.map { pattern($0.pattern) })
    case .isTypePattern(let node): .typed(.anything, member.types.type(node.type))
    case .expressionPattern(let node): pattern(node.expression)
    default: .anything
    }
  }

  private func binding(_ node: OptionalBindingConditionSyntax) -> Condition {
    let bound = pattern(node.pattern)
    guard var value = node.initializer.map({ member.expressions.expression($0.value) }) else {
      guard case .binding(let name) = bound else { return .holds(.opaque([])) }
      return .matches(.present(bound), .name(name))
    }
    // The annotation may be all that tells which type a generic factory makes.
    if let annotation = node.typeAnnotation {
      let type = member.types.type(annotation.type)
      let fingerprint = Fingerprint.of(value).mixed(with: Fingerprint.of(type))
      value = .cast(value, type, .plain, member.place(member.file.span(annotation.colon), fingerprint: fingerprint))
    }
    return .matches(.present(bound), value)
  }

  private func availability(_ node: AvailabilityConditionSyntax) -> Condition {
    let versions = node.availabilityArguments.compactMap { $0.argument.as(PlatformVersionSyntax.self) }
    let version = versions.first { $0.platform.text == "iOS" }?.version.flatMap {
      OSVersion(parsing: $0.trimmedDescription)
    }
    return .available(version ?? OSVersion(0), isNegated: node.availabilityKeyword.tokenKind == .poundUnavailable)
  }

  private func tuple(_ parts: [Pattern]) -> Pattern { parts.count == 1 ? parts[0] : .tuple(parts) }

  private func pattern(_ syntax: ExprSyntax) -> Pattern {
    guard member.file.descend(into: syntax) else { return .anything }
    defer { member.file.ascend() }
    switch syntax.as(ExprSyntaxEnum.self) {
    case .patternExpr(let node): return pattern(node.pattern)
    case .discardAssignmentExpr: return .anything
    case .optionalChainingExpr(let node): return .present(pattern(node.expression))
    case .tupleExpr(let node): return tuple(node.elements.map { pattern($0.expression) })
    case .memberAccessExpr(let node) where node.base == nil: return .enumCase(node.declName.baseName.name, [])
    case .functionCallExpr(let node):
      guard let callee = node.calledExpression.as(MemberAccessExprSyntax.self) else { break }
      return .enumCase(callee.declName.baseName.name, node.arguments.map { pattern($0.expression) })
    case .sequenceExpr(let node):
      let parts = Array(node.elements)
      guard parts.count == 3, parts[1].is(UnresolvedAsExprSyntax.self), let type = parts[2].as(TypeExprSyntax.self)
      else { break }
      return .typed(pattern(parts[0]), member.types.type(type.type))
    default: break
    }
    return .equal(member.expressions.expression(syntax))
  }
}
