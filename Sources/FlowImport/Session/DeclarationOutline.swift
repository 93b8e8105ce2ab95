import AppRules
import AppSource
import FlowSpec

/// The declarations of a source tree, as far as matching findings across revisions needs them.
package struct DeclarationOutline: SourceOutline, Sendable {
  private static let tokenLimit: Int = 12
  private static let receivers: Set<Name> = ["self", "Self", "super"]

  /// By the name of a type, its declaration and extensions. The top levels of files have the empty name.
  private var declarations: [String: [Declaration]] = [:]
  /// By the name of a member, the names of the types that declare one.
  private var declaringTypes: [Name: Set<Name>] = [:]
  private var files: [Name: FileSummary] = [:]

  package init(_ tree: SourceTree) {
    for file in tree.products.flatMap(\.modules).flatMap(\.files)
    where files.updateValue(file, forKey: file.path) == nil {
      for declaration in file.top.allDeclarations {
        declarations[declaration.name, default: []].append(declaration)
        for member in declaration.functions.map(\.name) + declaration.properties.map(\.name)
          + declaration.cases.map(\.name)
        {
          declaringTypes[member, default: []].insert(declaration.path.last ?? "")
        }
      }
    }
  }

  package func declaresType(_ name: String) -> Bool {
    !name.isEmpty && declarations[name]?.contains { $0.kind != .extension } == true
  }

  package func isRename(from oldName: String, to newName: String) -> Bool {
    !declaringTypes[Name(newName), default: []].isSubset(of: declaringTypes[Name(oldName), default: []])
  }

  package func containsStatement(id: String, rule: String, in type: String) -> Bool {
    var isFound = false
    func visit(_ place: SourcePlace) { isFound = isFound || findingID(rule: rule, symbol: place.symbol.number) == id }
    for declaration in declarations[type] ?? [] {
      ([declaration.place] + declaration.properties.map(\.place)).forEach(visit)
      for function in declaration.allFunctions { function.body.walk { $0.place.map(visit) } }
    }
    return isFound
  }

  package func usesName(_ name: String, in member: String, of type: String) -> Bool {
    (declarations[type] ?? []).flatMap(\.allFunctions).contains {
      $0.name.text == member && $0.mentions.names.contains(Name(name))
    }
  }

  func makeSignature(of finding: SourceFinding) -> FindingSignature {
    var signature = describeCode(at: finding.place.span)
    if let helper = finding.helpers.first { signature.callee = describeCode(at: helper.span).callee }
    signature.subjects = finding.subjects.flatMap(Self.splitWords)
    signature.screen =
      finding.trace.last { $0.screen != nil }?.screen.flatMap { Self.splitWords(in: $0).last(where: declaresType) }
      ?? ""
    signature.action = finding.trace.last { $0.screen != nil }?.action ?? ""
    signature.helperIDs = finding.helpers.map { findingID(rule: finding.rule, symbol: $0.symbol.number) }
    signature.callerIDs = finding.callers.map { findingID(rule: finding.rule, symbol: $0.symbol.number) }
    return signature
  }

  private static func splitWords(in text: String) -> [String] {
    text.split { !$0.isLetter && !$0.isNumber && $0 != "_" }.map(String.init)
  }

  /// The part of a signature that describes the statement or declaration at `span`.
  private func describeCode(at span: Span) -> FindingSignature {
    var signature = FindingSignature()
    for declaration in files[span.file]?.top.allDeclarations ?? [] {
      signature.type = declaration.name
      if let property = declaration.properties.first(where: { $0.place.span == span }) {
        (signature.member, signature.callee) = (property.name.text, property.name.text)
        signature.code = property.type?.path.map(\.text) ?? []
        return signature
      }
      if declaration.kind != .file, declaration.place.span == span {
        signature.code = (declaration.inherited.flatMap(\.path) + declaration.properties.map(\.name))
          .prefix(Self.tokenLimit).map(\.text)
        return signature
      }
      for function in declaration.allFunctions where function.place.span.line <= span.line {
        guard let statement = Self.findStatement(at: span, in: function) else { continue }
        let freeNames = Set(function.mentions.free)
        var body: [String] = []
        statement.forEachPart { part in
          guard case .closure(let closure) = part else { return }
          closure.body.walk { body += Self.getTokens(of: $0, freeNames: freeNames) }
        }
        signature.member = function.name.text
        signature.code =
          Self.tokenize(statement, freeNames: freeNames).suffix(Self.tokenLimit)
          + (body.isEmpty ? [] : [FindingSignature.bodyMarker] + body.prefix(Self.tokenLimit))
        signature.callee = statement.headName?.text ?? ""
        return signature
      }
    }
    return FindingSignature()
  }

  /// The expression at `span`, or for a closure the call or assignment that takes it.
  private static func findStatement(at span: Span, in function: Function) -> Expression? {
    var found: Expression?
    function.body.walk { expression in
      var isMatch = expression.place?.span == span
      expression.forEachPart { if case .closure(let closure) = $0, closure.place.span == span { isMatch = true } }
      if found == nil, isMatch { found = expression }
    }
    return found
  }

  /// The tokens of `expression` and its parts, without closures. `freeNames` are the names that are not local.
  private static func tokenize(_ expression: Expression, freeNames: Set<Name>) -> [String] {
    var tokens: [String] = []
    expression.forEachPart { tokens += tokenize($0, freeNames: freeNames) }
    return tokens + getTokens(of: expression, freeNames: freeNames)
  }

  /// The names or the literal of `expression` itself. `$name` counts as `name`.
  private static func getTokens(of expression: Expression, freeNames: Set<Name>) -> [String] {
    switch expression {
    case .name(let name) where receivers.contains(name): []
    case .name(let name) where !freeNames.contains(name): [FindingSignature.localName]
    case .name(let name), .member(_, let name), .implicitMember(let name): [String(name.text.trimmingPrefix("$"))]
    case .cast(_, let type, _, _), .type(let type): type.path.map(\.text)
    case .string(let text): ["#" + String(text.number >> 40, radix: 16)]
    default: []
    }
  }
}

extension Declaration {
  fileprivate var name: String { path.last?.text ?? "" }
}

extension Expression {
  /// The name that is called or assigned.
  fileprivate var headName: Name? {
    switch self {
    case .call(let call): call.callee.lastName
    case .assignment(let assignment): assignment.target.lastName
    default: nil
    }
  }
}
