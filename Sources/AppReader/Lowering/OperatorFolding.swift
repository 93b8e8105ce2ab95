import AppSource
import SwiftSyntax

/// Lowers a flat sequence of operands and operators to an expression tree.
///
/// Folded syntax has no source positions, so it supplies only the shape. Operands and operators come from the original
/// sequence, which is an in-order traversal of that shape.
struct OperatorFolding {
  /// A longer left-associative chain would make a tree too deep to walk, so it becomes a flat list of such chains.
  private static let chainLengthLimit: Int = 200
  /// SwiftOperators recurses once for each operator of a right-associative chain.
  private static let operatorCountLimit: Int = 10_000

  private let member: MemberContext
  /// The elements that are not lowered yet.
  private var elements: ArraySlice<ExprSyntax>

  static func fold(_ node: SequenceExprSyntax, in member: MemberContext) -> Expression {
    let elements = Array(node.elements)
    guard elements.count / 2 <= operatorCountLimit else {
      member.file.skip(node, because: "this expression has more than \(operatorCountLimit) operators")
      return .opaque([])
    }
    var folding = OperatorFolding(member: member, elements: elements[...])
    return folding.lowerExpression(shape: OperatorPrecedence.foldShape(of: elements))
  }

  private mutating func lowerExpression(shape: ExprSyntax) -> Expression {
    guard let first = elements.popFirst() else { return .opaque([]) }
    return lowerExpression(shape: shape, startingWith: first)
  }

  private mutating func lowerExpression(shape: ExprSyntax, startingWith first: ExprSyntax) -> Expression {
    guard member.file.descend(into: first) else {
      elements = []
      return .opaque([])
    }
    defer { member.file.ascend() }
    // `try` and `await` cover everything to their right.
    if let node = first.as(TryExprSyntax.self) {
      return member.expressions.tried(lowerExpression(shape: shape, startingWith: node.expression), by: node)
    }
    if let node = first.as(AwaitExprSyntax.self) {
      return member.expressions.awaited(lowerExpression(shape: shape, startingWith: node.expression), by: node)
    }
    var left = member.expressions.expression(first)
    var overflow: [Expression] = []
    for (index, rightShape) in Self.collectRightOperands(of: shape).enumerated() {
      guard let operation = elements.popFirst() else { break }
      if (index + 1).isMultiple(of: Self.chainLengthLimit) {
        overflow.append(left)
        left = .opaque([])
      }
      left = lowerOperation(operation, left: left, writtenAs: first, rightShape: rightShape)
    }
    return overflow.isEmpty ? left : .opaque(overflow + [left])
  }

  /// The right operands along the left spine of `shape`, in source order.
  private static func collectRightOperands(of shape: ExprSyntax) -> [ExprSyntax] {
    var (left, operands) = (shape, [ExprSyntax]())
    while true {
      let right: ExprSyntax
      switch left.as(ExprSyntaxEnum.self) {
      case .infixOperatorExpr(let node): (left, right) = (node.leftOperand, node.rightOperand)
      case .isExpr(let node): (left, right) = (node.expression, OperatorPrecedence.operand)
      default: return operands.reversed()
      }
      operands.append(right)
    }
  }

  private mutating func lowerOperation(
    _ operation: ExprSyntax, left: Expression, writtenAs first: ExprSyntax, rightShape: ExprSyntax
  ) -> Expression {
    let group = OperatorPrecedence.findGroup(of: operation)
    if group == "CastingPrecedence" { return lowerCast(of: left, by: operation) }
    let middle = operation.as(UnresolvedTernaryExprSyntax.self).map { member.expressions.expression($0.thenExpression) }
    let right = lowerExpression(shape: rightShape)
    if let middle { return .ternary(left, middle, right) }
    let text = operation.as(BinaryOperatorExprSyntax.self)?.operator.text
    guard group == "AssignmentPrecedence" else { return text.map { .binary(Name($0), left, right) } ?? .opaque([]) }
    let name = text.map { Name(String($0.dropLast())) }
    let fingerprint = Fingerprint.of(left).mixed(with: name?.number ?? 21).mixed(with: Fingerprint.of(right))
    let place = member.place(member.expressions.span(ofName: first), fingerprint: fingerprint)
    return .assignment(Assignment(target: left, operation: name, value: right, place: place))
  }

  private mutating func lowerCast(of value: Expression, by operation: ExprSyntax) -> Expression {
    let type = elements.popFirst()?.as(TypeExprSyntax.self).map { member.types.type($0.type) } ?? TypeName()
    guard let node = operation.as(UnresolvedAsExprSyntax.self) else { return .isType(value, type) }
    let kind: CastKind = node.questionOrExclamationMark.map { $0.text == "?" ? .conditional : .forced } ?? .plain
    let fingerprint = Fingerprint.of(value).mixed(with: Fingerprint.of(type)).mixed(with: UInt64(kind.rawValue))
    var span = member.file.span(node.asKeyword)
    if kind != .plain { span.length += 1 }
    return .cast(value, type, kind, member.place(span, fingerprint: fingerprint))
  }
}
