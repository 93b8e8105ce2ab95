import AppAnalysis
import AppSource

/// One faulty call or declaration, however many routes lead to it. Its identity is its rule and its symbol.
package struct SourceFinding: Sendable {
  package struct Note: Sendable {
    package var message: String
    package var span: Span
  }

  /// A way to break a retain cycle by making one of its references weak.
  package struct Weakening: Sendable {
    package var reference: StrongReference
    /// As in "capture it as [weak self]".
    package var advice: String
    /// Why that could change the app's behaviour. Nil if it cannot.
    package var hazard: String?
  }

  package var rule: String
  package var place: SourcePlace
  /// The type or screen that it is about.
  package var subject: String
  package var message: String
  package var help: String?
  /// The app crashes, traps its user, leaks on every visit, or fails to do what the tap is for.
  package var isHarmful: Bool
  package var notes: [Note] = []
  /// Empty if it is certain.
  package var assumptions: [Assumption] = []
  package var trace: [TraceMove] = []
  /// The one at `place` comes first.
  package var weakenings: [Weakening] = []
  /// The screens and objects that the message names.
  package var subjects: [String] = []
  /// The calls inside the helpers that `place` calls, innermost first.
  package var helpers: [SourcePlace] = []
  /// The calls of the function around `place` for which it occurs.
  package var callers: [SourcePlace] = []
  /// It occurs only on an iPad, in an app whose device family is not known.
  var assumesIPad: Bool = false
}
