import AppAnalysis
import AppSource

/// What the text of the app's SwiftUI files tells before anything runs.
struct Survey {
  /// The properties that are bound to anything but an input.
  private(set) var stateNames: Set<Name> = []
  private(set) var pathNames: Set<Name> = []
  /// The properties of classes that a sheet or an alert is bound to.
  private(set) var presentedProperties: Set<UInt64> = []
  private(set) var navigatingViews: [TypeInfo] = []
  private(set) var inertViews: Set<TypeInfo> = []
  private var activeNames: Set<Name> = []
  /// What a presenter, a path or a selection is bound to, and the functions that change it.
  private var openingNames: Set<Name> = []
  private var openingFunctions: Set<Name> = []
  private(set) var titled: Set<TypeInfo> = []
  /// The calls that are sites, with the library that navigates in their place if there is one.
  private(set) var sites: [Span: String?] = [:]
  /// The calls that take a way out away for good, since their argument is a literal.
  private(set) var literalCalls: Set<Span> = []

  private static let declarative: Set<Name> = Set(Vocabulary.presenters.keys).union(Vocabulary.alerts).union([
    "NavigationLink", "navigationDestination",
  ])
  private static let locks: Set<Name> = [
    "interactiveDismissDisabled", "navigationBarBackButtonHidden", "navigationBarHidden",
  ]
  private static let titles: Set<Name> = ["navigationTitle", "navigationBarTitle"]
  private static let containers: Set<Name> = ["NavigationStack", "NavigationSplitView", "NavigationView", "TabView"]
  private static let dismiss: Name = "dismiss"
  private static let wanted: Set<Name> = declarative.union(locks).union(titles).union(containers).union([dismiss])

  init() {}

  init(_ index: Index) {
    (inertViews, activeNames) = InertViews.find(in: index)
    for type in index.typesWithCode {
      var navigates = false
      for method in type.allMethods + type.allProperties.flatMap(\.accessors) where !method.scope.isStub {
        let mentions = method.function.mentions
        let names = mentions.names
        guard !Survey.wanted.isDisjoint(with: names) || Survey.isView(type) && Survey.hasProjection(mentions) else {
          continue
        }
        method.function.body.walk { expression in
          guard case .call(let call) = expression, let name = call.callee.lastName else { return }
          navigates = read(call, named: name, in: method.scope, index) || navigates
        }
      }
      if navigates, type.isAppsOwn, Survey.isView(type), !type.inherits(from: "App") { navigatingViews.append(type) }
    }
    let (bound, functions) = (openingNames, index.typesWithCode.flatMap(\.allMethods).map(\.function))
    var writers = Set(functions.filter { Survey.changes(bound, $0.mentions) }.map(\.name)).subtracting(["init", "body"])
    writers.formUnion(
      functions.filter {
        $0.mentions.size < 60 && !writers.isDisjoint(with: $0.mentions.names)
      }.map(\.name))
    openingFunctions = writers.subtracting(["init", "body"]).union([Survey.dismiss])
  }

  static func describeSites(in table: inout LibraryTable, ledger: Ledger) {
    func isSite(_ expression: Expression) -> Bool {
      if case .call(let call) = expression { ledger.survey.sites[call.place.span] != nil } else { false }
    }
    table.site(Array(declarative), isDeclarative: true, if: isSite)
    table.site([dismiss], closes: true, if: isSite)
    table.follow(Array(Vocabulary.modifiers.union(containers).union(Vocabulary.inputs)) + ["Button", "Binding"])
  }

  /// A guess from names, which only orders the work.
  func mayOpen(_ action: Closure, depth: Int = 0) -> Bool {
    let mentions = action.function.mentions
    return Survey.changes(openingNames, mentions)
      || !openingFunctions.isDisjoint(with: mentions.names)
      || depth < 2
        && action.captured.flatMap { [$0] + ($0.record?.fields.map(\.value) ?? []) }.contains {
          $0.closure.map { mayOpen($0, depth: depth + 1) } == true
        }
  }

  private static func changes(_ names: Set<Name>, _ mentions: Mentions) -> Bool {
    !names.isDisjoint(with: mentions.assigned)
      || mentions.members.contains { $0 == "toggle" || $0 == "append" }
        && !names.isDisjoint(with: mentions.names)
  }

  /// True for a builder whose views have no controls, no state that navigates and no needs.
  func onlyDraws(_ builder: Closure, _ app: Actions) -> Bool {
    let mentions = builder.function.mentions
    guard !builder.isMethod, builder.methods[0].scope.type?.declaration?.generics.isEmpty == true,
      [mentions.free, mentions.own, mentions.members].allSatisfy(activeNames.isDisjoint)
    else { return false }
    return !mentions.free.contains { name in
      name != "self" && builder.captured(name).map { $0.closure != nil || ViewCall.isView($0, app) } == true
    }
  }

  static func property(_ name: Name, of type: TypeInfo) -> UInt64 { name.number.mixed(with: UInt64(type.number)) }

  private static func isView(_ type: TypeInfo) -> Bool {
    type.kind != .class && type.lineage.contains(where: Vocabulary.isViewProtocol)
  }

  private static func hasProjection(_ mentions: Mentions) -> Bool {
    (mentions.free + mentions.own).contains { $0.text.hasPrefix("$") }
  }

  /// True if the call makes its view one that navigates, or that is meant to be a screen.
  private mutating func read(_ call: Call, named name: Name, in scope: Scope, _ index: Index) -> Bool {
    if !Vocabulary.inputs.contains(name) { noteBindings(in: call, named: name, scope, index) }
    if Survey.locks.contains(name), call.arguments.allSatisfy({ if case .bool = $0.value { true } else { false } }) {
      literalCalls.insert(call.place.span)
    }
    if Survey.titles.contains(name), let type = scope.type {
      titled.insert(type)
      return true
    }
    guard name == Survey.dismiss ? isDismissAction(call, in: scope) : isDeclaration(call, named: name) else {
      return false
    }
    sites[call.place.span] = .some(Vocabulary.navigationLibraries.first { scope.imports.contains($0.module) }?.name)
    return true
  }

  private func isDeclaration(_ call: Call, named name: Name) -> Bool {
    guard Survey.declarative.contains(name) else { return false }
    if case .implicitMember = call.callee { return false }
    let isBound = call.arguments.contains { ["isPresented", "item", "store"].contains($0.label) }
    return isBound || name == "NavigationLink" || name == "navigationDestination"
      || call.arguments.first.flatMap { Survey.projected($0.value) } != nil
  }

  private func isDismissAction(_ call: Call, in scope: Scope) -> Bool {
    guard call.arguments.isEmpty else { return false }
    if case .member(.member(_, "wrappedValue"), _) = call.callee { return true }
    if case .member(let base, _) = call.callee, base.lastName != "self" { return false }
    return scope.type?.properties[Survey.dismiss]?.first?.property.attributes.first?.name == "Environment"
  }

  private mutating func noteBindings(in call: Call, named name: Name, _ scope: Scope, _ index: Index) {
    let isPresenter = Survey.declarative.contains(name)
    let isPlain = call.arguments.contains { $0.label == Vocabulary.isPresented || $0.label == "item" }
    for argument in call.arguments {
      if let names = Survey.projected(argument.value), let last = names.last {
        stateNames.insert(last)
        if argument.label == "path" { pathNames.insert(last) }
        if isPresenter || isPlain || argument.label == "path" || Survey.containers.contains(name) {
          openingNames.insert(last)
        }
        if isPresenter, isPlain, names.count == 2, let owner = Survey.type(of: names[0], in: scope, index) {
          presentedProperties.insert(Survey.property(last, of: owner))
        }
      } else if isPresenter || Survey.containers.contains(name), case .call(let made) = argument.value {
        for case .closure(let getter) in made.arguments.filter({ $0.label == "get" }).map(\.value) {
          stateNames.formUnion(getter.mentions.names)
          openingNames.formUnion(getter.mentions.names)
        }
      }
    }
  }

  /// `["router", "path"]` for `$router.path`.
  private static func projected(_ expression: Expression) -> [Name]? {
    switch expression {
    case .name(let name), .member(.name("self"), let name):
      let text = name.text
      return text.hasPrefix("$") && text.dropFirst().first?.isNumber == false ? [Name(String(text.dropFirst()))] : nil
    case .member(let base, let name): return projected(base).map { $0 + [name] }
    case .call(let call): return projected(call.callee).map { $0.dropLast() }
    default: return nil
    }
  }

  private static func type(of name: Name, in scope: Scope, _ index: Index) -> TypeInfo? {
    guard let property = scope.type?.properties[name]?.first?.property else { return nil }
    if let written = property.type { return index.type(at: written.path, in: scope) }
    guard case .expression(.call(let call))? = property.accessors.initial?.body.first else { return nil }
    return call.callee.lastName.flatMap { index.type(at: [$0], in: scope) }
  }
}
