import AppSource
import SwiftSyntax

/// Inserts `guard let self else { return }` at the start of a closure, in the style of its file.
struct GuardLayout {
  let variable: String
  let closure: ClosureExprSyntax
  let source: SourceText

  func makeEdits(before statement: CodeBlockItemSyntax) -> [TextEdit] {
    let headEnd = closure.signature?.end ?? closure.leftBrace.end
    let (openingLine, firstLine) = (source.line(at: headEnd), source.line(at: statement.start))
    if openingLine < firstLine, !source.line(openingLine).contains("/*") {
      // Above the comments of the first statement.
      let indentation = source.indentation(ofLine: firstLine)
      let text = indentation + makeGuard(indentation: indentation) + source.lineEnd
      return [TextEdit(inserting: text, at: source.range(ofLine: openingLine + 1).lowerBound)]
    }
    guard canBreakLines, source.text(in: headEnd..<statement.start).allSatisfy(\.isWhitespace) else {
      return [TextEdit(inserting: "guard let \(binding) else { return }; ", at: statement.start)]
    }
    let outerIndentation = source.indentation(ofLine: openingLine)
    let indentation = outerIndentation + indentationUnit
    let lineBreak = source.lineEnd + indentation
    var edits = [
      TextEdit(replacing: headEnd..<statement.start, with: lineBreak + makeGuard(indentation: indentation) + lineBreak)
    ]
    let tail = closure.statements.end..<closure.rightBrace.start
    if source.text(in: tail).allSatisfy({ $0 == " " || $0 == "\t" }) {
      edits.append(TextEdit(replacing: tail, with: source.lineEnd + outerIndentation))
    }
    return edits
  }

  /// False inside a string literal, or a block that is written on one line.
  private var canBreakLines: Bool {
    let statement = closure.ancestors.first { $0.is(CodeBlockItemSyntax.self) || $0.is(MemberBlockItemSyntax.self) }
    return statement?.leadingTrivia.contains(where: \.isNewline) == true
      && !closure.ancestors.contains { $0.is(StringLiteralExprSyntax.self) }
  }

  /// By how much the nearest enclosing block is indented against the line that opens it.
  private var indentationUnit: String {
    let items = closure.ancestors.filter { $0.is(CodeBlockItemSyntax.self) || $0.is(MemberBlockItemSyntax.self) }
    let indentations = items.map { source.indentation(ofLine: source.line(at: $0.start)) }
    return zip(indentations, indentations.dropFirst()).first { $0.count > $1.count }.map {
      String($0.dropFirst($1.count))
    }
      ?? "    "
  }

  /// The first guard of the file that unwraps `self`.
  private var example: GuardStmtSyntax? {
    closure.root.allTokens.lazy.compactMap { $0.parent?.as(GuardStmtSyntax.self) }.first { statement in
      let condition = statement.conditions.first?.condition.as(OptionalBindingConditionSyntax.self)
      return statement.conditions.count == 1 && ["self", "`self`"].contains(condition?.pattern.trimmedDescription)
    }
  }

  private var binding: String {
    let condition = example?.conditions.first?.condition.as(OptionalBindingConditionSyntax.self)
    return condition?.initializer == nil ? variable : "\(variable) = \(variable)"
  }

  private func makeGuard(indentation: String) -> String {
    guard example?.body.rightBrace.leadingTrivia.contains(where: \.isNewline) == true else {
      return "guard let \(binding) else { return }"
    }
    return ["guard let \(binding) else {", indentationUnit + "return", "}"].joined(
      separator: source.lineEnd + indentation)
  }
}
