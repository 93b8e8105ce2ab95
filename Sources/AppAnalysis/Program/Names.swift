import AppSource

/// Names that the evaluator meets in its inner loops.
enum Names {
  static let `self`: Name = "self"
  static let selfType: Name = "Self"
  static let `super`: Name = "super"
  static let initializer: Name = "init"
  static let wildcard: Name = "_"
  static let value: Name = "$value"
  static let wrappedValue: Name = "wrappedValue"
  static let projectedValue: Name = "projectedValue"
  static let rawValue: Name = "rawValue"
  static let allCases: Name = "allCases"
  static let subscriptGetter: Name = "subscript"
  static let subscriptSetter: Name = "subscript="
  static let callAsFunction: Name = "callAsFunction"
  static let some: Name = "some"
  static let none: Name = "none"
  /// The screens that an object has made or shown.
  static let screens: Name = "$screens"
  /// Its place is where the object was last let go of.
  static let releasedAt: Name = "$releasedAt"
  /// Holds where the control is part of a screen.
  static let isAttached: Name = "$isAttached"
  /// A screen has been given to code that was not followed.
  static let hasEscaped: Name = "$hasEscaped"
  static let deinitializer: Name = "deinit"
  static let dataTypes: Set<Name> = ["String", "Int", "Int64", "Double", "Data", "Date", "UUID"]
  /// The call that stands for a `for await` loop.
  static let forAwait: Name = "for await"
  /// The call that stands for a loop that waits in each round, and that nothing but a cancellation ends.
  static let endlessLoop: Name = "endless loop"
  /// Marks an object that is cancelled when a property lets go of it.
  static let endsOnRelease: Name = "$endsOnRelease"
  static let isCancelled: Name = "isCancelled"
  static let fatal: Set<Name> = ["fatalError", "preconditionFailure", "assertionFailure", "abort", "exit"]
  static let anyTypes: Set<Name> = ["Any", "AnyObject", "AnyHashable", "AnyClass", "NSObject", "Void", "Error"]

  /// True for the types that only keep a subscription or a task alive.
  static func isToken(_ type: Name) -> Bool {
    ["Cancel", "Dispos", "Observ", "Token", "Task", "Protocol", "Timer"].contains(where: type.text.contains)
  }
}
