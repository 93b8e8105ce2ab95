import AppSource
import SwiftIfConfig
import SwiftSyntax

/// Names in the order of their first use.
struct NameList {
  private(set) var elements: [Name] = []
  private var seen: Set<Name> = []

  mutating func add(_ name: Name) {
    if seen.insert(name).inserted { elements.append(name) }
  }
}

/// What the lowering of one file looks up and collects on the side.
final class FileContext {
  /// Everything after the reader walks code by recursion too.
  private static let depthLimit: Int = 600
  /// In bytes. SwiftIfConfig recurses once for each operator of a condition.
  private static let conditionLengthLimit: Int = 10_000
  private static let navigationNames: Set<String> = [
    "present", "dismiss", "pushViewController", "popViewController", "popToViewController", "popToRootViewController",
    "setViewControllers", "show", "showDetailViewController", "performSegue", "rootViewController", "addChild",
    "NavigationLink", "navigationDestination", "sheet", "fullScreenCover", "popover",
  ]

  let path: Name
  let lines: LineTable
  var imports: NameList = NameList()
  var inactiveNames: NameList = NameList()
  var quotedNames: NameList = NameList()
  var skipped: [Skipped] = []
  private let configuration: BuildConfiguration
  private var depth: Int = 0
  private var wasTooDeep: Bool = false
  private var declarations: [UInt64: UInt64] = [:]

  init(path: Name, text: String, conditions: Set<String>) {
    self.path = path
    lines = LineTable(file: path, bytes: Array(text.utf8))
    configuration = BuildConfiguration(conditions: conditions)
  }

  func span(_ token: TokenSyntax) -> Span {
    lines.span(at: token.positionAfterSkippingLeadingTrivia.utf8Offset, bytes: token.trimmedLength.utf8Length)
  }

  func span(startOf node: some SyntaxProtocol) -> Span {
    node.firstToken(viewMode: .sourceAccurate).map(span) ?? lines.span(at: node.position.utf8Offset, bytes: 0)
  }

  /// The symbol of a declaration. Only a second one with the same key depends on its position.
  func symbol(declaring key: UInt64) -> Symbol {
    let earlier = declarations[key, default: 0]
    declarations[key] = earlier + 1
    return Symbol(key.mixed(with: earlier))
  }

  /// Goes one level into the code, to be matched by `ascend`. False, with a note, if that is too deep.
  func descend(into node: some SyntaxProtocol) -> Bool {
    guard depth < Self.depthLimit else {
      let message = "this code is nested more than \(Self.depthLimit) deep, so its inner part is not read"
      if !wasTooDeep { skipped.append(Skipped(.invalidFile, at: span(startOf: node), message: message)) }
      wasTooDeep = true
      return false
    }
    depth += 1
    return true
  }

  func ascend() { depth -= 1 }

  /// Reports that `node` is not lowered. `reason` names the limit that it exceeds.
  func skip(_ node: some SyntaxProtocol, because reason: String) {
    skipped.append(Skipped(.invalidFile, at: span(startOf: node), message: "\(reason), so it is not read"))
  }

  /// What an iOS release build compiles of an `#if`. The other clauses are noted as inactive.
  func activeElements(of node: IfConfigDeclSyntax) -> IfConfigClauseSyntax.Elements? {
    var active: IfConfigClauseSyntax?
    for clause in node.clauses {
      if active == nil, clause.condition.map(evaluateCondition) ?? true {
        active = clause
      } else if let elements = clause.elements, ignore(elements) {
        let message = "this code seems to navigate, but a release build for iOS does not compile it"
        skipped.append(Skipped(.inactiveCode, at: span(clause.poundKeyword), message: message))
      }
    }
    return active?.elements
  }

  private func evaluateCondition(_ condition: ExprSyntax) -> Bool {
    guard condition.trimmedLength.utf8Length <= Self.conditionLengthLimit else {
      skip(condition, because: "the condition of this clause is longer than \(Self.conditionLengthLimit) bytes")
      return false
    }
    return IfConfigRegionState.evaluating(condition, in: configuration).state == .active
  }

  /// Notes the identifiers of code that is no part of the app, and tells whether it seems to navigate.
  @discardableResult func ignore(_ node: some SyntaxProtocol) -> Bool {
    var navigates = false
    var pending = [Syntax(node)]
    while let next = pending.popLast() {
      guard let token = next.as(TokenSyntax.self) else {
        pending += next.children(viewMode: .sourceAccurate).reversed()
        continue
      }
      guard case .identifier(let text) = token.tokenKind else { continue }
      inactiveNames.add(token.name)
      if Self.navigationNames.contains(text), token.parent?.is(DeclReferenceExprSyntax.self) == true {
        navigates = true
      }
    }
    return navigates
  }
}

extension TokenSyntax {
  /// Without backticks.
  var name: Name {
    let text = text
    return Name(text.utf8.first == UInt8(ascii: "`") ? String(text.unicodeScalars.dropFirst().dropLast()) : text)
  }

  /// Nil for `_`.
  var label: Name? { tokenKind == .wildcard ? nil : name }
}
