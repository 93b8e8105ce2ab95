import SwiftOperators
import SwiftSyntax

/// Groups operators with SwiftOperators, independently of the operator declarations of any file or library.
enum OperatorPrecedence {
  /// The placeholder for each operand. It is a type, because SwiftOperators requires one after a cast.
  static let operand: ExprSyntax = ExprSyntax(TypeExprSyntax(type: MissingTypeSyntax()))

  /// From lowest to highest. Unlike the standard order, this one is total: an operator of unknown precedence is in
  /// `DefaultPrecedence`, below `||`. Adding such a group to the standard table needs `lowerThan`, which SwiftOperators
  /// inverts.
  private static let groups: KeyValuePairs<PrecedenceGroupName, Associativity> = [
    "AssignmentPrecedence": .right, "TernaryPrecedence": .right, "DefaultPrecedence": .left,
    "LogicalDisjunctionPrecedence": .left, "LogicalConjunctionPrecedence": .left, "ComparisonPrecedence": .left,
    "NilCoalescingPrecedence": .right, "CastingPrecedence": .left, "RangeFormationPrecedence": .left,
    "AdditionPrecedence": .left, "MultiplicationPrecedence": .left, "BitwiseShiftPrecedence": .left,
  ]

  /// Has one placeholder operator for each of `groups`, with the name of the group.
  private static let table: OperatorTable = OperatorTable(
    precedenceGroups: groups.enumerated().map { index, group in
      PrecedenceGroup(
        name: group.key, associativity: group.value, relations: index > 0 ? [.higherThan(groups[index - 1].key)] : [])
    },
    operators: groups.map { Operator(kind: .infix, name: $0.key, precedenceGroup: $0.key) },
    errorHandler: { preconditionFailure($0.message) })

  /// The folded tree of placeholders for `elements`, which alternate between operands and operators. Each cast becomes
  /// an `IsExprSyntax`, and each other operation an `InfixOperatorExprSyntax`.
  static func foldShape(of elements: [ExprSyntax]) -> ExprSyntax {
    let placeholders = elements.enumerated().map { $0.isMultiple(of: 2) ? operand : makePlaceholder(for: $1) }
    let sequence = SequenceExprSyntax(elements: ExprListSyntax(placeholders))
    return table.foldSingle(sequence) { preconditionFailure($0.message) }
  }

  static func findGroup(of operation: ExprSyntax) -> PrecedenceGroupName {
    switch operation.as(ExprSyntaxEnum.self) {
    case .assignmentExpr: "AssignmentPrecedence"
    case .unresolvedTernaryExpr: "TernaryPrecedence"
    case .unresolvedAsExpr, .unresolvedIsExpr: "CastingPrecedence"
    case .binaryOperatorExpr(let node):
      OperatorTable.standardOperators.infixOperator(named: node.operator.text)?.precedenceGroup ?? "DefaultPrecedence"
    default: "DefaultPrecedence"
    }
  }

  private static func makePlaceholder(for operation: ExprSyntax) -> ExprSyntax {
    let group = findGroup(of: operation)
    return group == "CastingPrecedence"
      ? ExprSyntax(UnresolvedIsExprSyntax()) : ExprSyntax(BinaryOperatorExprSyntax(operator: .binaryOperator(group)))
  }
}
