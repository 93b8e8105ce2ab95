import AppSource
import SwiftSyntax

/// The edit that replaces a method value, which retains its receiver, with a closure that captures the receiver weakly.
///
/// `onChange = reload` becomes `onChange = { [weak self] in self?.reload() }`.
struct WeakMethodValue {
  let name: String
  /// A token of the call or assignment that takes the method.
  let anchor: TokenSyntax
  let declarations: Declarations

  func makeEdits() throws(FixItRefusal) -> [TextEdit] {
    let values = operands.compactMap { operand in findReceiver(of: operand).map { (operand: operand, receiver: $0) } }
    guard values.count == 1, let (operand, receiver) = values.first,
      let type = declarations.findClassName(of: receiver, at: operand),
      !anchor.ancestors.contains(where: { $0.is(DeinitializerDeclSyntax.self) })
    else { throw FixItRefusal("the receiver of \(name) is not self or a constant of a known class") }
    let methods = declarations.findMethods(name, of: type)
    guard methods.count == 1, let method = methods.first, declarations.returnsVoid(method),
      method.marks.isDisjoint(with: [.async, .throwing, .isStatic]), method.header.generics.isEmpty,
      method.parameters.allSatisfy({ $0.marks.isDisjoint(with: [.variadic, .inOut, .autoclosure]) })
    else { throw FixItRefusal("\(name) is overloaded, or is not a plain method that returns Void") }
    guard ClosureResult.isVoidExpected(of: operand, declarations) else {
      throw FixItRefusal("the function type that \(name) is passed as is not known")
    }
    let arguments = method.parameters.enumerated().map { index, parameter in
      (parameter.label.map { "\($0): " } ?? "") + "$\(index)"
    }
    let closure = "{ [weak \(receiver)] in \(receiver)?.\(name)(\(arguments.joined(separator: ", "))) }"
    return [TextEdit(replacing: operand.start..<operand.end, with: closure)]
  }

  /// The assigned value, or the arguments of the call.
  private var operands: [ExprSyntax] {
    for node in anchor.ancestors {
      if let call = node.as(FunctionCallExprSyntax.self) { return call.arguments.map(\.expression) }
      if let sequence = node.as(SequenceExprSyntax.self) { return Array(sequence.elements.dropFirst(2)) }
    }
    return []
  }

  /// Nil unless `operand` is the method, on `self` or on a variable.
  private func findReceiver(of operand: ExprSyntax) -> String? {
    if let reference = operand.as(DeclReferenceExprSyntax.self) {
      return reference.baseName.text == name && operand.findBindings(of: name).isEmpty ? "self" : nil
    }
    guard let member = operand.as(MemberAccessExprSyntax.self), member.declName.baseName.text == name else {
      return nil
    }
    return member.base?.as(DeclReferenceExprSyntax.self)?.baseName.text
  }
}
