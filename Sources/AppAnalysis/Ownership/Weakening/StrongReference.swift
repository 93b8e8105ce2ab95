import AppSource

/// A strong reference in the source that could be written as a weak one.
package enum StrongReference: Hashable, Sendable {
  /// A stored property, by the span of its name.
  case property(Name, declaration: Span)
  /// A captured variable, by the span of the closure's opening brace.
  case capture(Name, closure: Span)
  /// The receiver of a method that is used as a value, by the span of the call or assignment that takes it.
  case method(Name, use: Span)

  package var span: Span {
    switch self {
    case .property(_, let span), .capture(_, let span), .method(_, let span): span
    }
  }

  init(_ property: Property) { self = .property(property.name, declaration: property.place.span) }

  init(capturing name: Name, in closure: Closure) {
    let span = closure.place.span
    self = closure.isMethod ? .method(closure.function.name, use: span) : .capture(name, closure: span)
  }
}

/// Why a weak reference could be nil where the app uses the strong one today.
package enum WeakReferenceHazard: Sendable {
  /// The property is not an optional `var`, or has a wrapper.
  case notOptionalVariable
  /// At some time the reference is the only owner of an object. The type's name is given if it is known.
  case soleOwner(of: String?)
  /// The reference stays in use after the other owners have released the object of this type.
  case outlivesOwner(of: String)
  /// An `unowned` reference to the object of this type would dangle.
  case unownedReference(to: String)
  /// The analysis does not know the object that is assigned at the span.
  case unknownTarget(Span)
  /// The code at the span can set the reference, and was not analysed.
  case unanalyzedCode(Span)
  /// The asynchronous work at the span uses the reference, and can end after the screen has left.
  case asynchronousUse(Span)
  /// The code at the span, which was not analysed, can release the other owner of the target.
  case unanalyzedRelease(Span)
  /// The `deinit` at the span reads the property.
  case usedInDeinitializer(Span)
}

/// A reference on a reported cycle, with the declarations that the safety checks need.
struct WeakeningCandidate {
  enum Declaration {
    case property(Variable)
    /// A closure or a method value, and the name of what it captures.
    case closure(Closure, variable: Name)
  }

  var declaration: Declaration
  var targetType: TypeInfo
  /// The properties through which the target retains the reference, without the target's own.
  var path: [(type: TypeInfo, name: Name)]
  /// The types of the objects on the cycle.
  var cycleTypes: [TypeInfo]
  /// The property whose value is the closure.
  var closureProperty: Name?

  var closureSpan: Span? { if case .closure(let closure, _) = declaration { closure.place.span } else { nil } }
}
