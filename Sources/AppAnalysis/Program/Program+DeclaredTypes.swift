import AppSource

extension Program {
  /// The methods and accessors that the app declares in `type` and in what it inherits from.
  func getUserDefinedMethods(of type: TypeInfo) -> [Method] {
    type.lineage.filter(\.isAppsOwn).flatMap { $0.allMethods + $0.allProperties.flatMap(\.accessors) }
  }

  /// The type that declarations give `expression`, or nil if they do not.
  func getDeclaredType(of expression: Expression, in method: Method) -> TypeInfo? {
    func getType(ofProperty name: Name, in type: TypeInfo?) -> TypeInfo? {
      guard let variable = type.flatMap({ member(name, of: $0, isStatic: false).variables.first }) else {
        return nil
      }
      return variable.property.type.map { resolve($0, in: variable.scope) } ?? inferredType(of: variable)
    }
    switch expression {
    case .name(Names.`self`):
      return method.scope.type
    case .name(let name) where method.function.mentions.free.contains(name):
      return getType(ofProperty: name, in: method.scope.type)
    case .name(let name):
      if let parameter = method.function.parameters.first(where: { $0.name == name }) {
        return parameter.type.flatMap { method.function.header.generics.isEmpty ? resolve($0, in: method.scope) : nil }
      }
      for case .variable(.binding(name), _, .call(let call)?, _) in method.function.body {
        guard case .name(let type) = call.callee, isCapitalized(type) else { continue }
        return resolve(TypeName(path: [type]), in: method.scope)
      }
      return nil
    case .member(let base, let name):
      return getType(ofProperty: name, in: getDeclaredType(of: base, in: method))
    default:
      return nil
    }
  }

  /// Nil for a generic parameter, which can stand for any type.
  private func resolve(_ type: TypeName, in scope: Scope) -> TypeInfo? {
    guard let name = type.path.last, scope.type?.declaration?.generics.contains(where: { $0.name == name }) != true
    else { return nil }
    return declaredType(at: type.path, in: scope) ?? index.libraryType(name)
  }
}
