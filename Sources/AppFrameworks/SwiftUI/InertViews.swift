import AppAnalysis
import AppSource

/// Finds the views that only draw, so that they need not be rendered. It goes by names, and errs towards rendering.
enum InertViews {
  private static let active: Set<Name> = Vocabulary.modifiers.subtracting(Vocabulary.decorations)
    .subtracting(["disabled", "allowsHitTesting", "tag", "modifier", "environment", "environmentObject"])
    .union(Vocabulary.stacks).union(Vocabulary.inputs)
    .union(["Button", "NavigationLink", "TabView", "WindowGroup", "AnyView", "toolbar"])

  /// Also gives the names of all that may do more than draw.
  static func find(in index: Index) -> (views: Set<TypeInfo>, activeNames: Set<Name>) {
    // Each view and each helper that builds one, under the name by which others use it.
    var users: [Name: [Name]] = [:]
    var (live, views): ([Name], [TypeInfo]) = (Array(active), [])
    for type in index.typesWithCode {
      let isView = type.isAppsOwn && type.kind == .struct && type.lineage.contains(where: Vocabulary.isViewProtocol)
      if isView { views.append(type) }
      if isView, isOpenEnded(type) { live.append(type.name) }
      if isView { live += type.allProperties.map(\.property).filter(mayBeActive).map(\.name) }
      let getters = type.allProperties.filter { isView || buildsView($0.property.type) }.flatMap(\.accessors)
      for method in type.allMethods.filter({ isView || buildsView($0.function.header.result) }) + getters {
        let mentions = method.function.mentions
        for name in mentions.names {
          users[name, default: []] += isView ? [type.name, method.function.name] : [method.function.name]
        }
      }
    }
    var reached = Set(live)
    while let name = live.popLast() { live += (users[name] ?? []).filter { reached.insert($0).inserted } }
    return (Set(views.filter { !reached.contains($0.name) }), reached)
  }

  private static func buildsView(_ type: TypeName?) -> Bool {
    type?.path.last.map { $0 == Vocabulary.view || $0.text.hasSuffix("View") || $0.text.hasSuffix("Content") } ?? false
  }

  /// It needs an object, shows what it is given, or gets its body from elsewhere.
  private static func isOpenEnded(_ type: TypeInfo) -> Bool {
    type.properties[Vocabulary.body] == nil || type.declaration?.generics.isEmpty == false
      || type.allProperties.contains { variable in
        let property = variable.property
        guard property.accessors.getter == nil else { return false }
        guard let wrapper = property.attributes.first(where: Wrappers.isInherited) else {
          return property.type?.shape == .function || buildsView(property.type)
            || property.attributes.contains { $0.name == "Binding" || $0.name == "StateObject" }
        }
        if case .keyPath? = wrapper.arguments.first?.value { return false }
        return true
      }
  }

  /// Reading it may crash, or it may hold any view.
  private static func mayBeActive(_ property: Property) -> Bool {
    guard property.accessors.getter == nil else { return false }
    return property.attributes.contains { $0.name == Wrappers.environmentObject }
      || property.marks.contains(.resultBuilder)
      || property.type?.shape == .function || buildsView(property.type)
  }
}
