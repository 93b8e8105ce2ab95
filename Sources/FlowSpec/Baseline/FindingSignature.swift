/// What identifies a finding in source after a rename or a move has changed its id.
package struct FindingSignature: Hashable, Sendable {
  /// Stands in `code` for a local variable or parameter.
  package static let localName: String = "_"
  /// Precedes the body of the statement's closures in `code`.
  package static let bodyMarker: String = "{"

  /// The type and the member that contain the statement. Either can be empty.
  package var type: String = ""
  package var member: String = ""
  /// The name of what fails: the function that is called, or the property that is assigned or declared.
  package var callee: String = ""
  /// The names and literals of the statement, and then those of its closures.
  package var code: [String] = []
  /// The words with which the message names its screens and objects.
  package var subjects: [String] = []
  /// The screen and the action of the last step of the trace.
  package var screen: String = ""
  package var action: String = ""
  /// The ids that the finding would have inside the helpers that the statement calls.
  package var helperIDs: [String] = []
  /// The ids that it would have at the callers for which it occurs.
  package var callerIDs: [String] = []

  package init() {}

  var statementCode: ArraySlice<String> { code.prefix { $0 != Self.bodyMarker } }
}

/// Answers the questions about the current source that tell a rename or a move from a new finding.
package protocol SourceOutline {
  func declaresType(_ name: String) -> Bool
  /// True if a type declares the member `newName` and no member `oldName`.
  func isRename(from oldName: String, to newName: String) -> Bool
  /// True if `type` still has the statement at which a finding of `rule` has `id`.
  func containsStatement(id: String, rule: String, in type: String) -> Bool
  func usesName(_ name: String, in member: String, of type: String) -> Bool
}
