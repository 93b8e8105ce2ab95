import AppSource
import SwiftSyntax

/// The edits that make a closure capture a variable weakly, and do nothing once that variable's object has gone.
struct WeakCapture {
  let variable: String
  let closure: ClosureExprSyntax
  let source: SourceText
  let declarations: Declarations

  /// Functions whose closures may use `self` implicitly.
  private static let implicitSelfCallees: Set<String> = ["Task", "immediate", "addTask", "task", "refreshable"]
  private static let globalFunctions: Set<String> = ["print", "min", "max", "abs", "zip", "stride", "assert"]

  func makeEdits() throws(FixItRefusal) -> [TextEdit] {
    let tokens = closure.statements.allTokens
    let uses = tokens.filter(isUse)
    let result = ClosureResult(closure, declarations)
    try checkCapture(tokens: tokens, uses: uses)
    if !allowsImplicitSelf(closure) {
      guard !uses.isEmpty || tokens.contains(where: mayBeImplicitMember) && variable == "self" && !callsLocalFunction
      else { throw FixItRefusal("a local function captures \(variable), not the closure") }
      if !uses.isEmpty, uses.allSatisfy(isInDirectWeakClosure), !tokens.contains(where: isImplicitMemberOfNestedClosure)
      {
        return [captureEdit]
      }
      if uses.count == 1, startsOnlyStatement(uses[0]), result.isExpectedVoid,
        !tokens.contains(where: isImplicitMemberOfNestedClosure)
      {
        return [captureEdit, TextEdit(inserting: "?", at: uses[0].end)]
      }
    }
    // A guard above a loop with no end would retain the object for as long as before.
    guard !tokens.contains(where: startsEndlessLoop) else {
      throw FixItRefusal("the closure's loop would retain \(variable) after a guard")
    }
    guard result.isVoid, let first = closure.statements.first else {
      throw FixItRefusal("the closure may have to return a value when \(variable) is nil")
    }
    // Swift 5 mode does not allow implicit self in a closure inside one that captures self weakly.
    let members = tokens.filter(isImplicitMemberOfNestedClosure)
    let type = closure.enclosingTypeNames.first ?? ""
    if let unknown = members.first(where: { $0.isShorthandBinding || !declarations.hasMember($0.text, in: type) }) {
      throw FixItRefusal("a nested closure may use \(unknown.text) without `self.`")
    }
    return [captureEdit] + GuardLayout(variable: variable, closure: closure, source: source).makeEdits(before: first)
      + members.map { TextEdit(inserting: "self.", at: $0.start) }
  }

  private func checkCapture(tokens: [TokenSyntax], uses: [TokenSyntax]) throws(FixItRefusal) {
    let capture = findCapture(in: closure)
    guard declarations.findClassName(of: variable, at: closure) != nil, capture?.specifier == nil,
      capture?.initializer == nil, !uses.contains(where: isUnwrapped)
    else { throw FixItRefusal("\(variable) is not a non-optional constant of a known class") }
    guard !tokens.contains(where: { $0.tokenKind == .keyword(.super) }) else {
      throw FixItRefusal("the closure uses super")
    }
    guard !closure.ancestors.contains(where: { $0.is(DeinitializerDeclSyntax.self) }) else {
      throw FixItRefusal("a deinit cannot form a weak reference")
    }
    guard !callsLocalFunction else { throw FixItRefusal("a local function may capture \(variable) too") }
  }

  private func findCapture(in closure: ClosureExprSyntax) -> ClosureCaptureSyntax? {
    closure.signature?.capture?.items.first { $0.name.text == variable }
  }

  private func allowsImplicitSelf(_ closure: ClosureExprSyntax) -> Bool {
    variable == "self"
      && (findCapture(in: closure) != nil
        || ClosureResult(closure, declarations).callee.map(Self.implicitSelfCallees.contains) == true)
  }

  /// True if the closure names a local function that is declared outside it.
  private var callsLocalFunction: Bool {
    let functions = closure.ancestors.compactMap { $0.as(CodeBlockItemListSyntax.self) }
      .filter { $0.parent?.is(SourceFileSyntax.self) == false }
      .flatMap { $0.compactMap { $0.item.as(FunctionDeclSyntax.self)?.name.text } }
    return closure.statements.allTokens.contains { $0.isUnqualifiedReference && functions.contains($0.text) }
  }

  /// True for a lowercase name that is neither a local variable nor a known global function.
  private func mayBeImplicitMember(_ token: TokenSyntax) -> Bool {
    token.isIdentifier && (token.isUnqualifiedReference || token.isShorthandBinding)
      && token.text.first?.isUppercase == false
      && !token.text.hasPrefix("$") && !Self.globalFunctions.contains(token.text) && !isLocal(token)
  }

  /// True if a scope around `token` has bound its name before it.
  private func isLocal(_ token: TokenSyntax) -> Bool {
    let scopes = Set(token.ancestors.map(\.id))
    let kinds: [SyntaxKind] = [
      .codeBlockItemList, .closureExpr, .functionDecl, .initializerDecl, .ifExpr, .forStmt, .switchCase,
    ]
    let isCaptured = token.ancestors.contains { node in
      node.as(ClosureExprSyntax.self)?.signature?.capture?.items.contains { $0.name.text == token.text } ?? false
    }
    return isCaptured
      || closure.findBindings(of: token.text).contains { binding in
        binding.end <= token.start
          && binding.ancestors.first { kinds.contains($0.kind) }.map { scopes.contains($0.id) } == true
      }
  }

  private func isImplicitMemberOfNestedClosure(_ token: TokenSyntax) -> Bool {
    guard variable == "self", token.isUnqualifiedReference || token.isShorthandBinding else { return false }
    let scopes = getNestedScopes(around: token)
    let closures = scopes.compactMap { $0.as(ClosureExprSyntax.self) }
    // A closure that has its own weak capture and guard keeps its implicit self.
    guard let innermost = scopes.first, innermost.as(ClosureExprSyntax.self).flatMap(findCapture)?.specifier == nil
    else { return false }
    let isAllowed = scopes.count > closures.count || (closures + [closure]).contains(where: allowsImplicitSelf)
    return isAllowed && mayBeImplicitMember(token)
  }

  /// The closures and functions between `token` and the closure, the nearest first.
  private func getNestedScopes(around token: TokenSyntax) -> [Syntax] {
    token.ancestors.prefix { $0.id != closure.id }.filter { [.closureExpr, .functionDecl].contains($0.kind) }
  }

  private func startsEndlessLoop(_ token: TokenSyntax) -> Bool {
    [.whileStmt, .repeatStmt].contains(token.parent?.kind) || token.parent?.as(ForStmtSyntax.self)?.awaitKeyword != nil
  }

  private var captureEdit: TextEdit {
    if let capture = findCapture(in: closure) { return TextEdit(inserting: "weak ", at: capture.start) }
    guard let signature = closure.signature else {
      let isTight = closure.statements.start == closure.leftBrace.end
      return TextEdit(
        inserting: isTight ? "[weak \(variable)] in " : " [weak \(variable)] in", at: closure.leftBrace.end)
    }
    if let list = signature.capture {
      return TextEdit(inserting: "weak \(variable)" + (list.items.isEmpty ? "" : ", "), at: list.leftSquare.end)
    }
    return TextEdit(inserting: "[weak \(variable)] ", at: signature.parameterClause?.start ?? signature.inKeyword.start)
  }

  private func isUse(_ token: TokenSyntax) -> Bool {
    token.text == variable
      && (token.isUnqualifiedReference || [.closureCapture, .identifierPattern].contains(token.parent?.kind))
  }

  /// True if the use shows the variable to be optional already, or binds its name anew.
  private func isUnwrapped(_ use: TokenSyntax) -> Bool {
    let next = use.nextToken(viewMode: .sourceAccurate)?.tokenKind
    let isOptional = next == .postfixQuestionMark || next == .exclamationMark
    return (isOptional || use.parent?.is(IdentifierPatternSyntax.self) == true)
      && !getNestedScopes(around: use).contains(where: capturesWeakly)
  }

  /// A closure in between would capture the weak variable, which concurrent code may not do in Swift 5.
  private func isInDirectWeakClosure(_ use: TokenSyntax) -> Bool {
    getNestedScopes(around: use).last.map(capturesWeakly) ?? false
  }

  private func capturesWeakly(_ scope: Syntax) -> Bool {
    scope.as(ClosureExprSyntax.self).flatMap(findCapture)?.specifier?.specifier.text == "weak"
  }

  /// As in `self.reload()` or `self.model.count = 0`, where a `?` after it skips the whole statement.
  private func startsOnlyStatement(_ use: TokenSyntax) -> Bool {
    guard closure.statements.count == 1, let statement = closure.statements.first?.item, statement.start == use.start
    else { return false }
    return use.nextToken(viewMode: .sourceAccurate)?.tokenKind == .period
      && (statement.is(FunctionCallExprSyntax.self) || ClosureResult.isAssignment(Syntax(statement)))
  }
}
