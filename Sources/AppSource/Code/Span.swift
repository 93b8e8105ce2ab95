/// A stretch of one line. Lines and columns count from 1, columns in Unicode scalars.
package struct Span: Hashable, Sendable {
  package var file: Name
  package var line: Int32
  package var column: Int32
  package var length: Int32

  package init(file: Name, line: Int32, column: Int32 = 1, length: Int32 = 0) {
    (self.file, self.line, self.column, self.length) = (file, line, column, length)
  }
}

extension Span: Comparable {
  package static func < (left: Span, right: Span) -> Bool {
    left.file == right.file ? (left.line, left.column) < (right.line, right.column) : left.file.text < right.file.text
  }
}

/// Identifies a piece of code in a way that survives edits elsewhere.
///
/// It hashes the enclosing type, the member's signature and the code's own text without the bodies of its closures.
/// Only where that is the same twice in a member do the conditions over it count too, and position last.
package struct Symbol: Hashable, Sendable {
  package var number: UInt64

  package init(_ number: UInt64) { self.number = number }
}

/// Where a call, assignment or declaration is: the span is for people and the symbol for identity.
package struct SourcePlace: Hashable, Sendable {
  package var span: Span
  /// The calls through which execution reached this location. Equality and hashing ignore it.
  package var context: CallingContext = .none
  package var symbol: Symbol

  package init(span: Span, symbol: Symbol) { (self.span, self.symbol) = (span, symbol) }

  package static func == (left: SourcePlace, right: SourcePlace) -> Bool {
    left.symbol == right.symbol && left.span == right.span
  }

  package func hash(into hasher: inout Hasher) { hasher.combine(symbol) }
}

/// Identifies a node in the calling context tree of one analysis.
package struct CallingContext: Hashable, Sendable {
  /// The context of a location that is read from the source, not reached by execution.
  package static let none: CallingContext = CallingContext(index: -1)

  package let index: Int32

  package init(index: Int32) { self.index = index }
}
