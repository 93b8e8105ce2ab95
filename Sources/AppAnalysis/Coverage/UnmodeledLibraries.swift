import AppSource

/// Finds the navigation that goes through a library without a model, so that coverage counts it as unread.
///
/// No model knows these calls, so they are recognized by their names.
struct UnmodeledLibraries {
  /// The first word of a call that navigates whatever it is sent to.
  private static let navigationVerbs: Set<String> = ["navigate", "route"]
  /// These navigate if the library is for navigation, or the call is given a screen.
  private static let transitionVerbs: Set<String> = ["push", "pop", "present", "dismiss"]
  /// These navigate if the receiver is named like a router.
  private static let routerVerbs: Set<String> = [
    "show", "open", "close", "go", "back", "next", "replace", "trigger", "attach", "detach", "sheet", "transition",
    "accept", "coordinate",
  ]
  private static let routerWords: Set<String> = ["router", "routes", "navigator", "coordinator", "flow", "steps"]
  /// Apple's methods that begin with one of the verbs.
  private static let systemMethods: Set<Name> = [
    "popLast", "popFirst", "presentOpenInMenu", "presentOptionsMenu", "presentPreview", "presentEditMenu",
    "presentLimitedLibraryPicker", "presentCodeRedemptionSheet", "presentOfferCodeRedeemSheet", "dismissMenu",
    "replacePersistentStore",
  ]

  private let program: Program
  private let coverage: Coverage
  private let libraries: ImportedLibraries

  init(_ program: Program, coverage: Coverage) {
    (self.program, self.coverage, libraries) = (program, coverage, ImportedLibraries(program))
  }

  /// The sites of the models, followed by those of the libraries that have none.
  var sites: [NavigationSite] {
    guard !libraries.isEmpty else { return coverage.results }
    var sites = zip(coverage.results, coverage.sites).map { result, site in
      var result = result
      if result.status == .unread { result.unmodeledLibrary = libraries.findNavigationLibrary(in: site.method.scope) }
      return result
    }
    var spans = Set(sites.map(\.span))
    let declaredNames = Set(
      program.index.typesWithCode.flatMap { Array($0.methods.keys) + $0.properties.keys }
        + program.index.declaredTypes.flatMap { [$0.name] + ($0.declaration?.cases.map(\.name) ?? []) })
    var candidateNames: [Name: Bool] = [:]
    func isCandidate(_ name: Name) -> Bool {
      if candidateNames[name] == nil { candidateNames[name] = Self.isCandidate(name) }
      return candidateNames[name] == true
    }
    for method in program.relevance.methods where !method.scope.isStub {
      guard method.function.mentions.names.contains(where: isCandidate),
        let library = libraries.findResponsibleLibrary(in: method.scope)
      else { continue }
      method.function.body.walk { expression in
        guard case .call(let call) = expression, let name = call.callee.lastName, isCandidate(name),
          !declaredNames.contains(name) || library.isForNavigation && coverage.execution.isUnmodeledCall(call.place),
          navigates(call, in: method, isNavigationLibrary: library.isForNavigation),
          spans.insert(call.place.span).inserted
        else { return }
        // A heuristic has run a call that is given a view controller as a presentation.
        let status: NavigationSite.Status =
          coverage.execution.transitions[call.place.symbol] == nil ? .unread : .assumed
        var site = NavigationSite(
          span: call.place.span, framework: library.name, status: status,
          reason: "it goes through \(library.name), which has no model")
        site.unmodeledLibrary = library.name
        sites.append(site)
      }
    }
    return sites
  }

  private static func isCandidate(_ name: Name) -> Bool {
    let words = name.text.camelCaseWords
    guard let verb = words.first, !systemMethods.contains(name) else { return false }
    if name.text.first?.isUppercase == true { return ImportedLibraries.isNamedForNavigation(name.text) }
    return navigationVerbs.contains(verb) || transitionVerbs.contains(verb) || routerVerbs.contains(verb)
  }

  private func navigates(_ call: Call, in method: Method, isNavigationLibrary: Bool) -> Bool {
    guard let name = call.callee.lastName, let verb = name.text.camelCaseWords.first else { return false }
    if program.isCapitalized(name) {
      // A container view, such as `RouteStack(navigator) { … }`, shows the screens that its closures build.
      return isNavigationLibrary && call.arguments.contains(where: \.isTrailing) && !name.text.hasPrefix("Navigation")
        && name != "Route"
    }
    // `NSFileCoordinator` has methods of this name too.
    if verb == "coordinate" { return call.arguments.first?.label == "to" }
    var receiver: Name?
    switch call.callee {
    case .member(.member(let base, let name), _) where ["shared", "default", "current"].contains(name):
      receiver = base.lastName
    case .member(let base, _): receiver = base.lastName
    case .name where method.function.mentions.free.contains(name): break
    default: return false
    }
    let isSentToRouter = receiver?.text.camelCaseWords.last.map(Self.routerWords.contains) ?? false
    if isSentToRouter || Self.navigationVerbs.contains(verb) { return true }
    let takesScreen = call.arguments.contains { makesScreen($0.value, in: method.scope) }
    return Self.transitionVerbs.contains(verb) ? isNavigationLibrary || takesScreen : verb == "show" && takesScreen
  }

  private func makesScreen(_ expression: Expression, in scope: Scope) -> Bool {
    switch expression {
    case .call(let call):
      call.callee.lastName.flatMap { program.declaredType(at: [$0], in: scope) }.flatMap(program.role) != nil
    case .name(let name):
      name.text.camelCaseWords.last.map(["controller", "vc", "screen"].contains) ?? false
    default:
      false
    }
  }
}
