import AppSource

/// What is sure about a name without a type checker: that which holds for every declaration that has the name.
package struct Declarations {
  private var types: [Name: [Declaration]] = [:]
  private var functions: [Name: [Function]] = [:]
  private var properties: [Name: [Property]] = [:]
  private var aliases: [Name: [TypeName]] = [:]
  private var extensions: [Name: [Declaration]] = [:]

  /// Apple's functions whose closures return nothing.
  private static let callbackTakers: Set<String> = [
    "UIAction", "UIAlertAction", "UIContextualAction", "UITableViewRowAction", "DispatchWorkItem", "Timer",
    "scheduledTimer", "addObserver", "observe", "sink", "addTextField", "addPeriodicTimeObserver", "setEventHandler",
    "CellRegistration", "SupplementaryRegistration", "subscribe", "bind", "drive",
  ]
  /// The standard library's functions whose closures return a value. An app's function of the same name proves nothing.
  private static let transformers: Set<String> = [
    "map", "flatMap", "compactMap", "filter", "first", "contains", "reduce", "sort", "sorted", "removeAll", "Task",
  ]
  /// Apple's methods that return nothing.
  private static let procedures: Set<String> = [
    "present", "dismiss", "show", "pushViewController", "performSegue", "reloadData",
  ]

  package init(_ tree: SourceTree) {
    var seen: Set<Name> = []
    let files = tree.products.flatMap(\.modules).flatMap(\.files).filter { seen.insert($0.path).inserted }
    var pending = files.map(\.top)
    while let declaration = pending.popLast() {
      pending += declaration.nested
      if let name = declaration.path.last {
        if declaration.kind == .extension {
          extensions[name, default: []].append(declaration)
        } else {
          types[name, default: []].append(declaration)
        }
      }
      for function in declaration.functions {
        let name = function.name == "init" ? declaration.path.last ?? function.name : function.name
        functions[name, default: []].append(function)
      }
      for property in declaration.properties { properties[property.name, default: []].append(property) }
      for alias in declaration.aliases { aliases[alias.name, default: []].append(alias.type) }
    }
  }

  /// True for a class, or for a protocol that only classes can adopt: what `weak` needs.
  func isReferenceType(_ name: String) -> Bool {
    var seen: Set<Name> = []
    func holds(for name: Name) -> Bool {
      guard seen.insert(name).inserted else { return false }
      // An alias can shadow a class of its name.
      let aliasesHold = aliases[name]?.allSatisfy { $0.optionality == .none && $0.path.last.map(holds) == true }
      guard aliasesHold != false else { return false }
      guard let declarations = types[name] else { return aliasesHold ?? Self.isSystemReferenceType(name.text) }
      return declarations.allSatisfy { declaration in
        let parents = declaration.inherited.flatMap { $0.shape == .composition ? $0.arguments : [$0] }
        return [.class, .actor].contains(declaration.kind)
          || declaration.kind == .protocol
            && (declaration.attributes.contains { $0.name == "objc" }
              || parents.compactMap(\.path.last).contains(where: holds))
      }
    }
    return holds(for: Name(name))
  }

  func hasGenericParameter(_ name: String, in type: String) -> Bool {
    types[Name(type), default: []].contains { $0.generics.contains { $0.name == Name(name) } }
  }

  func isOverridden(_ property: String) -> Bool {
    properties[Name(property), default: []].contains { $0.marks.contains(.override) }
  }

  /// The methods of that name in `type`, or else in its nearest superclass or protocol that has any.
  func findMethods(_ name: String, of type: String) -> [Function] {
    getLineage(of: type).lazy.map { $0.flatMap(\.functions).filter { $0.name == Name(name) } }.first { !$0.isEmpty }
      ?? []
  }

  func hasMember(_ name: String, in type: String) -> Bool {
    getLineage(of: type).joined().contains {
      ($0.functions.map(\.name) + $0.properties.map(\.name)).contains(Name(name))
    }
  }

  /// The declaration and extensions of `type`, and then those of each type that it inherits from.
  private func getLineage(of type: String) -> [[Declaration]] {
    var (lineage, worklist, seen): ([[Declaration]], ArraySlice<Name>, Set<Name>) = ([], [Name(type)], [])
    while let type = worklist.popFirst() {
      guard seen.insert(type).inserted else { continue }
      let parts = types[type, default: []] + extensions[type, default: []]
      lineage.append(parts)
      worklist += parts.flatMap(\.inherited).compactMap(\.path.last)
    }
    return lineage
  }

  func returnsVoid(_ function: Function) -> Bool { function.header.result.map(isVoid) ?? true }

  func hasFailableInitializer(_ type: String) -> Bool {
    functions[Name(type), default: []].contains {
      $0.marks.contains(.failable) && $0.parameters.first?.label != "coder"
    }
  }

  /// True if a closure that is assigned to this property returns nothing.
  func holdsProcedure(_ property: String) -> Bool {
    properties[Name(property)]?.allSatisfy { $0.type.flatMap { returnsNothing($0) } == true } ?? false
  }

  /// True if the closures in this array property return nothing.
  func holdsProcedures(_ property: String) -> Bool {
    properties[Name(property)]?.allSatisfy { property in
      property.type?.shape == .list && property.type?.arguments.first.flatMap { returnsNothing($0) } == true
    } ?? false
  }

  /// True if a closure that is passed to this function or initializer returns nothing.
  func takesProcedures(_ function: String) -> Bool {
    guard !Self.transformers.contains(function) else { return false }
    guard let declared = functions[Name(function)] else { return Self.callbackTakers.contains(function) }
    guard !declared.flatMap(\.parameters).contains(where: { $0.marks.contains(.resultBuilder) }) else { return false }
    let results = declared.flatMap(\.parameters).compactMap { $0.type.flatMap { returnsNothing($0) } }
    return !results.isEmpty && results.allSatisfy(\.self)
  }

  func isProcedure(_ function: String) -> Bool {
    functions[Name(function)]?.allSatisfy(returnsVoid) ?? Self.procedures.contains(function)
  }

  func isProcedure(_ method: String, of type: String) -> Bool {
    let methods = findMethods(method, of: type)
    return methods.isEmpty ? Self.procedures.contains(method) : methods.allSatisfy(returnsVoid)
  }

  /// Nil unless it is a function type.
  private func returnsNothing(_ type: TypeName, aliasesLeft: Int = 4) -> Bool? {
    if type.shape == .function { return type.arguments.last.map(isVoid) }
    guard aliasesLeft > 0, let meanings = type.path.last.flatMap({ aliases[$0] }) else { return nil }
    let results = meanings.map { returnsNothing($0, aliasesLeft: aliasesLeft - 1) }
    return results.allSatisfy { $0 == nil } ? nil : results.allSatisfy { $0 == true }
  }

  private func isVoid(_ type: TypeName) -> Bool {
    type.optionality == .none && (type.path.last == "Void" || type.shape == .tuple && type.arguments.isEmpty)
  }

  private static func isSystemReferenceType(_ name: String) -> Bool {
    let kinds = ["Controller", "Delegate", "DataSource", "View", "Window", "Cell", "Button", "Field", "Action"]
    return ["AnyObject", "class", "NSObject", "NSObjectProtocol", "ObservableObject"].contains(name)
      || ["UI", "WK", "MK", "AV"].contains(where: name.hasPrefix) && kinds.contains(where: name.hasSuffix)
  }
}
