import AppSource

/// Something that the analysis had to take for granted. Every guess and every limit yields one.
package struct Assumption: Hashable, Sendable {
  package enum Kind: String, Sendable {
    /// No known code opens the screen or runs the method.
    case unknownCaller
    /// Which type or screen a value is.
    case unknownValue
    /// What code that was not read does.
    case unreadCode
    /// App data changed between two moves.
    case changedData
    case limit
  }

  package enum Direction: Sendable {
    /// The app may not do what follows from it.
    case adds
    /// The app may do more than was seen.
    case misses
  }

  /// How code that nothing is known to reach was entered.
  enum EntryPoint: Hashable {
    case screen(Unopened.Context)
    case method
  }

  var entryPoint: EntryPoint?
  package var kind: Kind
  package var direction: Direction
  package var span: Span
  package var message: String

  package init(_ kind: Kind, _ direction: Direction = .adds, at span: Span, _ message: String) {
    (self.kind, self.direction, self.span, self.message) = (kind, direction, span, message)
  }
}
