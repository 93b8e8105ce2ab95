import AppSource

/// Name lookup in the declarations of a Swift manifest. It has no types, so an ambiguous name is not found.
struct ManifestDeclarations {
  /// Those of the file, and of its types and extensions.
  let functions: [Function]
  private let file: Declaration
  private let types: [Declaration]

  init(_ file: Declaration) {
    func collectTypes(in declaration: Declaration) -> [Declaration] {
      declaration.nested.flatMap { [$0] + collectTypes(in: $0) }
    }
    (self.file, types) = (file, collectTypes(in: file))
    functions = ([file] + types).flatMap(\.functions).filter { $0.name != "init" }
  }

  /// The functions that a call with the argument `labels` can mean.
  func findFunctions(named name: Name, accepting labels: [String?]) -> [Function] {
    functions.filter { function in
      guard function.name == name else { return false }
      var remaining = labels[...]
      for parameter in function.parameters {
        if remaining.first == .some(parameter.label?.text) {
          remaining.removeFirst()
          if parameter.marks.contains(.variadic) { remaining = remaining.drop { $0 == nil } }
        } else if parameter.defaultValue == nil, !parameter.marks.contains(.variadic) {
          return false
        }
      }
      return remaining.isEmpty
    }
  }

  /// A member of the type that `base` names, else a global, else the only member of that name.
  func findProperty(named name: Name, on base: ManifestValue?, isImplicit: Bool) -> Property? {
    let find = { (owners: [Declaration]) in owners.flatMap(\.properties).filter { $0.name == name } }
    let members = find(types).filter { !isImplicit || $0.marks.contains(.isStatic) }
    return find(types.filter { $0.path.last?.text == base?.call?.name }).first
      ?? (isImplicit ? nil : find([file]).first) ?? (members.count == 1 ? members[0] : nil)
  }

  /// `allCases` of an enum that `base` names, or `rawValue` of a case that it names.
  func readEnumMember(_ name: Name, of base: ManifestCall) -> ManifestValue? {
    if name == "allCases", let type = types.first(where: { $0.kind == .enum && $0.path.last?.text == base.name }) {
      return .list(type.cases.map { .call(ManifestCall(name: $0.name.text)) })
    }
    guard name == "rawValue", let match = types.flatMap(\.cases).first(where: { $0.name.text == base.name }) else {
      return nil
    }
    return if case .string(let text)? = match.rawValue { .text(text.text) } else { .text(base.name) }
  }
}
