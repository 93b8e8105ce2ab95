import AppSource
import SwiftSyntax

/// Lowers types and generic clauses.
struct TypeLowering {
  let file: FileContext

  func type(_ syntax: TypeSyntax) -> TypeName {
    guard file.descend(into: syntax) else { return TypeName() }
    defer { file.ascend() }
    switch syntax.as(TypeSyntaxEnum.self) {
    case .identifierType(let node):
      return named([node.name.name], node.genericArgumentClause)
    case .memberType(let node):
      return named(type(node.baseType).path + [node.name.name], node.genericArgumentClause)
    case .optionalType(let node): return type(node.wrappedType).with(.optional)
    case .implicitlyUnwrappedOptionalType(let node): return type(node.wrappedType).with(.implicitlyUnwrapped)
    case .attributedType(let node): return type(node.baseType)
    case .someOrAnyType(let node): return type(node.constraint)
    case .packExpansionType(let node): return type(node.repetitionPattern)
    case .packElementType(let node): return type(node.pack)
    case .classRestrictionType: return TypeName(path: ["AnyObject"])
    case .arrayType(let node): return TypeName(shape: .list, arguments: [type(node.element)])
    case .dictionaryType(let node): return TypeName(shape: .dictionary, arguments: [type(node.key), type(node.value)])
    case .metatypeType(let node): return TypeName(shape: .metatype, arguments: [type(node.baseType)])
    case .compositionType(let node):
      return TypeName(shape: .composition, arguments: node.elements.map { type($0.type) })
    case .tupleType(let node):
      let parts = node.elements.map { type($0.type) }
      guard parts.count != 1 else { return parts[0] }
      var tuple = TypeName(shape: .tuple, arguments: parts)
      tuple.labels = node.elements.map { $0.firstName?.name ?? "_" }
      return tuple
    case .functionType(let node):
      return TypeName(
        shape: .function, arguments: node.parameters.map { type($0.type) } + [type(node.returnClause.type)])
    default: return TypeName()
    }
  }

  /// `Array<T>` is `[T]`, and so on.
  func named(_ path: [Name], _ clause: GenericArgumentClauseSyntax?) -> TypeName {
    guard let clause else { return TypeName(path: path) }
    let arguments = clause.arguments.map { $0.argument.as(TypeSyntax.self).map(type) ?? TypeName() }
    let isStandard = path.count == 1 || path.count == 2 && path[0].text == "Swift"
    return switch (isStandard ? path.last?.text : nil, arguments.count) {
    case ("Array", 1), ("Set", 1): TypeName(shape: .list, arguments: arguments)
    case ("Dictionary", 2): TypeName(shape: .dictionary, arguments: arguments)
    case ("Optional", 1): arguments[0].with(.optional)
    default: TypeName(path: path, arguments: arguments)
    }
  }

  func generics(_ clause: GenericParameterClauseSyntax?, _ filter: GenericWhereClauseSyntax?) -> [GenericParameter] {
    let declared = clause?.parameters.map {
      GenericParameter(name: $0.name.name, constraints: $0.inheritedType.map { [type($0)] } ?? [])
    }
    return constrained(declared ?? [], by: filter)
  }

  /// Adds what `where` asks of plain parameters. `T == Home` counts as a constraint too.
  func constrained(_ parameters: [GenericParameter], by filter: GenericWhereClauseSyntax?) -> [GenericParameter] {
    guard let filter else { return parameters }
    var parameters = parameters
    for requirement in filter.requirements {
      let sides: (TypeSyntax?, TypeSyntax?) =
        switch requirement.requirement {
        case .conformanceRequirement(let node): (node.leftType, node.rightType)
        case .sameTypeRequirement(let node): (node.leftType.as(TypeSyntax.self), node.rightType.as(TypeSyntax.self))
        default: (nil, nil)
        }
      guard let name = sides.0?.as(IdentifierTypeSyntax.self)?.name.name, let constraint = sides.1 else { continue }
      if let index = parameters.firstIndex(where: { $0.name == name }) {
        parameters[index].constraints.append(type(constraint))
      } else {
        parameters.append(GenericParameter(name: name, constraints: [type(constraint)]))
      }
    }
    return parameters
  }
}

extension TypeName {
  fileprivate func with(_ optionality: Optionality) -> TypeName {
    var type = self
    type.optionality = optionality
    return type
  }
}
