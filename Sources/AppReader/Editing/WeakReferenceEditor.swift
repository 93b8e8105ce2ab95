import AppSource
import SwiftParser
import SwiftSyntax

/// Why there is no fix-it.
package struct FixItRefusal: Error {
  /// Completes "--fix declines: …".
  package var reason: String

  package init(_ reason: String) { self.reason = reason }
}

/// Makes the edits that turn a strong reference in one file into a weak one. It refuses unless the result compiles.
package struct WeakReferenceEditor {
  package let source: SourceText
  private let tree: SourceFileSyntax
  private let declarations: Declarations

  package init(_ source: SourceText, declarations: Declarations) {
    (self.source, self.declarations) = (source, declarations)
    tree = Parser.parse(source: source.text)
  }

  /// `span` is that of the closure's opening brace.
  package func weakenCapture(_ variable: String, inClosureAt span: Span) throws(FixItRefusal) -> [TextEdit] {
    guard let closure = try getToken(at: span).parent?.as(ClosureExprSyntax.self) else {
      throw FixItRefusal("a local function has no capture list")
    }
    return try WeakCapture(variable: variable, closure: closure, source: source, declarations: declarations).makeEdits()
  }

  /// `span` is that of the call or assignment that takes the method `name` as a value.
  package func weakenMethod(_ name: String, usedAt span: Span) throws(FixItRefusal) -> [TextEdit] {
    try WeakMethodValue(name: name, anchor: getToken(at: span), declarations: declarations).makeEdits()
  }

  /// `span` is that of the property's name.
  package func weakenProperty(at span: Span) throws(FixItRefusal) -> [TextEdit] {
    let name = try getToken(at: span)
    guard let binding = name.parent?.parent?.as(PatternBindingSyntax.self),
      let property = binding.parent?.parent?.as(VariableDeclSyntax.self),
      property.bindings.count == 1, property.bindingSpecifier.tokenKind == .keyword(.var),
      !property.modifiers.contains(where: { ["weak", "unowned", "lazy", "override"].contains($0.name.text) }),
      property.attributes.allSatisfy({ Self.plainAttributes.contains($0.trimmedDescription) }),
      isStored(binding), let type = binding.typeAnnotation?.type.wrapped
    else { throw FixItRefusal("\(name.text) is not a plain optional var that is declared by itself") }
    guard binding.initializer?.value.is(NilLiteralExprSyntax.self) ?? true else {
      throw FixItRefusal("\(name.text) is the only owner of its initial value")
    }
    guard !declarations.isOverridden(name.text) else { throw FixItRefusal("a subclass may override \(name.text)") }
    guard declarations.isReferenceType(type, at: property) else {
      throw FixItRefusal("\(type.trimmedDescription) is not known to be a class or a class-bound protocol")
    }
    return [TextEdit(inserting: "weak ", at: property.bindingSpecifier.start)]
  }

  private static let plainAttributes: Set<String> = ["@objc", "@IBOutlet", "@MainActor", "@ObservationIgnored"]

  private func isStored(_ binding: PatternBindingSyntax) -> Bool {
    guard let accessors = binding.accessorBlock?.accessors else { return true }
    return accessors.as(AccessorDeclListSyntax.self)?
      .allSatisfy { ["willSet", "didSet"].contains($0.accessorSpecifier.text) } ?? false
  }

  private func getToken(at span: Span) throws(FixItRefusal) -> TokenSyntax {
    let offset = source.offset(line: Int(span.line), column: Int(span.column))
    guard !tree.hasError, let token = tree.token(at: AbsolutePosition(utf8Offset: offset)) else {
      throw FixItRefusal("\(span.file) has a syntax error")
    }
    return token
  }
}

extension TypeSyntax {
  /// Nil unless it is optional.
  fileprivate var wrapped: TypeSyntax? {
    self.as(OptionalTypeSyntax.self)?.wrappedType ?? self.as(ImplicitlyUnwrappedOptionalTypeSyntax.self)?.wrappedType
  }
}
