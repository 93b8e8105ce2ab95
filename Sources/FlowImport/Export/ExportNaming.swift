import AppAnalysis
import AppSource
import FlowSpec

/// Short names for a flow file, made from the app's own and never from a line number. Corrections rely on them.
struct ExportNaming: FlowNaming {
  private static let classEndings: [String] = [
    "TableViewController", "CollectionViewController", "ViewController", "VC", "Controller",
  ]
  private static let applesPrefixes: Set<Substring> = [
    "UI", "SF", "MF", "PH", "QL", "AV", "CN", "EK", "SK", "VN", "PK", "SL", "MP", "GK",
  ]
  private static let prepositions: [String] = ["ForRowAt", "ForRowWith", "At", "With", "For"]

  /// What a storyboard calls each of its scenes.
  private var labels: [Span: String] = [:]

  init(_ tree: SourceTree) {
    for scene in tree.products.flatMap(\.modules).flatMap(\.interfaces).flatMap(\.scenes).compactMap(\.first) {
      let isStack = scene.element == "navigationController"
      let keys: [Name] =
        ["customClass", "referencedIdentifier", "storyboardName"]
        + (isStack ? [] : ["userLabel", "storyboardIdentifier", "title"])
      let title = isStack ? nil : scene.children.first { $0.element == "navigationItem" }?.attributes["title"]
      labels[scene.place.span] = (keys.lazy.compactMap { scene.attributes[$0] }.first ?? title)?.text
    }
  }

  func candidates(forScreen screen: Int, openers: [Int], in model: MergedModel) -> [String] {
    let base = baseName(of: screen, opener: openers.first, in: model)
    let context = openers.first { model.screens[$0].root == nil }
    return [base] + (context.map { [base + "From" + baseName(of: $0, opener: nil, in: model).capitalizedFirst] } ?? [])
  }

  func name(of transition: ModelTransition, isButton: Bool) -> String {
    let name = isButton ? transition.title ?? transition.name : actionName(of: transition)
    // A flow allows no empty name.
    return name.isEmpty ? "untitled" : name
  }

  private func actionName(of transition: ModelTransition) -> String {
    // A segue or a menu's item has a title, and no method.
    if transition.name == transition.title || Files.ending(of: transition.place.span.file.text) == "storyboard" {
      return "tap" + (transition.title ?? transition.name).camelCased.capitalizedFirst
    }
    let preposition = transition.name.hasPrefix("did") ? Self.prepositions.first(where: transition.name.hasSuffix) : nil
    let name = String(transition.name.dropLast(preposition?.count ?? 0))
    return name.contains(" ") ? name.camelCased : name
  }

  func name(_ name: String, withOutcome outcome: String, isButton: Bool) -> String {
    isButton ? "\(name) (\(outcome))" : name + outcome.camelCased.capitalizedFirst
  }

  func name(_ name: String, numbered number: Int, isButton: Bool) -> String {
    name + (isButton ? " " : name.last?.isNumber == true ? "_" : "") + String(number)
  }

  private func baseName(of position: Int, opener: Int?, in model: MergedModel) -> String {
    let screen = model.screens[position]
    if case .alert(let title, _, let isActionSheet) = screen.kind {
      let kind = isActionSheet ? "Sheet" : "Alert"
      let stem = title.flatMap(Self.stem) ?? opener.map { baseName(of: $0, opener: nil, in: model) } ?? "untitled"
      return stem.hasSuffix(kind) ? stem : stem + kind
    }
    let label = labels[screen.place.span]
    let type = label ?? screen.type ?? String(screen.name.prefix { $0 != "(" })
    let isGeneric = !screen.isAppsOwn || type.hasSuffix("NavigationController") && screen.routeIdentifier == nil
    if label == nil, isGeneric, let root = screen.root { return baseName(of: root, opener: nil, in: model) + "Nav" }
    let isApples = label == nil && !screen.isAppsOwn && Self.applesPrefixes.contains(type.prefix(2))
    let bare = type.dropFirst(isApples && type != "UIHostingController" ? 2 : 0)
    let ending = Self.classEndings.first { bare.hasSuffix($0) && bare != $0 }
    let short = String(bare.dropLast(ending?.count ?? 0)).camelCased
    return short.isEmpty ? "screen" : short
  }

  /// From an alert's title, which may be the name of a constant: `deleteTunnel` for `alertDeleteTunnelTitle`.
  private static func stem(of title: String) -> String? {
    var stem = Substring(title.camelCased.capitalizedFirst)
    if !title.contains(" ") {
      if stem.hasSuffix("Title") { stem.removeLast("Title".count) }
      stem.trimPrefix("Alert")
    }
    return stem.isEmpty || stem == "None" ? nil : String(stem).camelCased
  }
}

extension String {
  var capitalizedFirst: String { prefix(1).uppercased() + dropFirst() }

  /// `faqList` for "FAQ list", `FAQList` and `faq_list`.
  var camelCased: String {
    let words = filter { $0 != "'" && $0 != "’" }.split { !$0.isLetter && !$0.isNumber }.prefix(6).map(String.init)
    guard let first = words.first else { return "" }
    let capitals = first.prefix(while: \.isUppercase).count
    let lowered = capitals > 1 && first.dropFirst(capitals).first?.isLowercase == true ? capitals - 1 : capitals
    return first.prefix(lowered).lowercased() + first.dropFirst(lowered)
      + words.dropFirst().map(\.capitalizedFirst).joined()
  }
}
