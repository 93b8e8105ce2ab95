/// A type as it is written, reduced to what name lookup needs. `some`, `any`, `inout` and attributes are dropped.
package struct TypeName: Hashable, Sendable {
  package enum Shape: UInt8, Sendable {
    /// `arguments` are the generic ones.
    case named
    /// `[T]`, `Array<T>` or `Set<T>`, with T as the one argument.
    case list
    /// The arguments are the key and the value.
    case dictionary
    /// The arguments are the parameters and then the result.
    case function
    /// `T.Type`, with T as the one argument.
    case metatype
    /// The arguments are the elements.
    case tuple
    /// `A & B`. The arguments are the parts.
    case composition
  }

  package enum Optionality: UInt8, Sendable { case none, optional, implicitlyUnwrapped }

  package var shape: Shape
  /// `["Home", "Model"]` for `Home.Model`. Empty unless the shape is `named`.
  package var path: [Name]
  package var arguments: [TypeName]
  package var optionality: Optionality
  /// Of a tuple's elements, with `_` for none.
  package var labels: [Name] = []

  package init(shape: Shape = .named, path: [Name] = [], arguments: [TypeName] = [], optionality: Optionality = .none) {
    (self.shape, self.path, self.arguments, self.optionality) = (shape, path, arguments, optionality)
  }
}
