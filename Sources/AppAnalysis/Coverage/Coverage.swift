import AppSource

/// Which of the calls that look like navigation have been part of a run, and which limits were met.
final class Coverage {
  final class Site {
    let place: SourcePlace
    let pattern: LibraryTable.SitePattern
    let method: Method
    var status: NavigationSite.Status = .unread
    var reason: String?
    /// It is known why no run gets here.
    var isRuledOut: Bool = false
    /// What the run at hand has found out about it.
    fileprivate var verdict: (status: NavigationSite.Status, reason: String)?

    init(place: SourcePlace, pattern: LibraryTable.SitePattern, method: Method) {
      (self.place, self.pattern, self.method) = (place, pattern, method)
    }
  }

  let callTree: CallingContextTree = CallingContextTree()
  let execution: ExecutionRecord = ExecutionRecord()
  private(set) var sites: [Site] = []
  private(set) var limits: [Assumption] = []
  /// How often a site has got a better status, or a type of screen has been opened for the first time.
  private(set) var progress: Int = 0
  private var sitesByPlace: NumberMap<Site> = NumberMap()
  private var knownLimits: Set<Assumption> = []
  private var openedTypes: Set<TypeInfo> = []
  /// The functions that the user cannot set off.
  private(set) var ruledOut: Set<Function> = []
  /// For each function that has run, whether it did so without a guess.
  private var functions: NumberMap<Bool> = NumberMap()

  init(_ program: Program) {
    for method in program.relevance.methods where !method.scope.isStub {
      for (place, pattern) in program.relevance.sites(in: method) {
        sites.append(Site(place: place, pattern: pattern, method: method))
        sitesByPlace[Coverage.key(place)] = sites.last
      }
    }
  }

  /// Runs a call or an assignment, and notes the outcome if it is a site.
  func watching(_ place: SourcePlace, in run: Evaluation, _ body: () -> Void) {
    if run.isLive { execution.recordExecution(of: place) }
    guard let site = sitesByPlace[Coverage.key(place)], run.isLive, !site.pattern.isDeclarative else { return body() }
    site.verdict = nil
    if !site.pattern.closes { run.log.hasShownSomething = true }
    body()
    if run.ending != .navigates { update(site, in: run) }
  }

  func reach(_ place: SourcePlace, in run: Evaluation) {
    guard let site = sitesByPlace[Coverage.key(place)] else { return }
    update(site, in: run)
    site.verdict = nil
  }

  func noteNotUnderstood(_ place: SourcePlace, because reason: String) {
    guard let site = sitesByPlace[Coverage.key(place)] else { return }
    site.verdict = (.unread, reason)
    if site.status == .unread { site.reason = reason }
  }

  func ruleOut(_ function: Function, because reason: String) {
    ruledOut.insert(function)
    function.body.walk { expression in
      guard case .call(let call) = expression, let site = sitesByPlace[Coverage.key(call.place)],
        site.status == .unread
      else { return }
      (site.isRuledOut, site.reason) = (true, reason)
    }
  }

  func noteDoubt(_ place: SourcePlace, because reason: String) {
    sitesByPlace[Coverage.key(place)]?.verdict = (.assumed, reason)
  }

  func noteOpening(of type: TypeInfo) {
    if openedTypes.insert(type).inserted { progress += 1 }
  }

  func note(_ limit: Assumption) {
    if knownLimits.insert(limit).inserted { limits.append(limit) }
  }

  func noteRun(of function: Function, in run: Evaluation) {
    let key = UInt64(UInt(bitPattern: ObjectIdentifier(function)))
    if functions[key] != true { functions[key] = run.stack.guess == nil && run.state.assumptions.isEmpty }
  }

  /// True if it has run without a guess.
  func hasRun(_ function: Function) -> Bool { functions[UInt64(UInt(bitPattern: ObjectIdentifier(function)))] == true }

  /// The methods of the type that assign to the property, and that no run without a guess has entered.
  func neverRun(assigning name: Name, in type: TypeInfo) -> [Function] {
    idleFunctions(of: type).filter { $0.mentions.assigned.contains(name) }
  }

  /// One that uses the property and sets it to nil, itself or through another method.
  func neverRun(clearing name: Name, in type: TypeInfo) -> Function? {
    let clearing = type.lineage.flatMap(\.allMethods).map(\.function).filter { Coverage.clears(name, in: $0) }
    return idleFunctions(of: type).first { function in
      let used = function.mentions.free + function.mentions.own
      return used.contains(name) && clearing.contains { $0 === function || used.contains($0.name) }
    }
  }

  private static func clears(_ name: Name, in function: Function) -> Bool {
    guard function.mentions.assigned.contains(name) else { return false }
    var clears = false
    function.body.walk { expression in
      if case .assignment(let assignment) = expression, case .null = assignment.value,
        assignment.target.lastName == name
      {
        clears = true
      }
    }
    return clears
  }

  private func idleFunctions(of type: TypeInfo) -> [Function] {
    type.lineage.filter(\.isAppsOwn).flatMap(\.allMethods).map(\.function).filter {
      !hasRun($0) && $0.name != Names.initializer && $0.name != Names.deinitializer
    }
  }

  var results: [NavigationSite] {
    sites.map { site in
      let reason = site.status == .verified ? nil : site.reason ?? "no run gets here"
      return NavigationSite(
        span: site.place.span, framework: site.pattern.framework, status: site.status, reason: reason)
    }
  }

  private func update(_ site: Site, in run: Evaluation) {
    guard site.status != .verified, site.verdict?.status != .unread else { return }
    let reason = run.assumption.map(Coverage.reason) ?? site.verdict?.reason
    guard reason == nil || site.status == .unread else { return }
    (site.status, site.reason) = (reason == nil ? .verified : .assumed, reason)
    progress += 1
  }

  private static func reason(for assumption: Assumption) -> String {
    switch assumption.kind {
    case .unknownCaller: "no known code leads to it from the launch or an event"
    case .unknownValue: "it is reached through a value that had to be guessed"
    case .unreadCode: "it is reached through code that was not read"
    case .changedData, .limit: "it is reached only on an assumption"
    }
  }

  private static func key(_ place: SourcePlace) -> UInt64 {
    place.span.file.number.mixed(with: UInt64(place.span.line) << 32 | UInt64(place.span.column))
  }

  /// The names that the type's methods and closures use, of those that no run without a guess has entered.
  func namesInIdleCode(of type: TypeInfo) -> Set<Name> {
    var names: Set<Name> = []
    func add(_ function: Function) {
      guard !hasRun(function) else { return }
      names.formUnion(function.mentions.names)
    }
    for holder in type.lineage where holder.isAppsOwn {
      for method in holder.allMethods + holder.allProperties.flatMap(\.accessors) {
        if method.function.name != Names.initializer, method.function.name != Names.deinitializer {
          add(method.function)
        }
        guard hasRun(method.function), !method.function.mentions.captured.isEmpty else { continue }
        method.function.body.walk { if case .closure(let inner) = $0 { add(inner) } }
      }
    }
    return names
  }
}
