import AppSource

/// One call of a function.
final class Frame {
  let method: Method
  let callPlace: SourcePlace
  /// A hash of the calls that lead here.
  let chain: UInt64
  let entry: Formula
  var context: CallingContext = .none
  var locals: [Local]
  var result: Value?
  /// The paths that have left by each statement.
  var returned: Formula = .never
  var broke: Formula = .never
  var continued: Formula = .never
  /// The values of a result builder's statements.
  var collected: [ListValue.Item]?

  init(_ method: Method, locals: [Local], callPlace: SourcePlace, chain: UInt64, entry: Formula) {
    (self.method, self.locals, self.callPlace, self.chain, self.entry) = (method, locals, callPlace, chain, entry)
  }

  var scope: Scope { method.scope }

  func position(of name: Name) -> Int? {
    var position = locals.count - 1
    while position >= 0, locals[position].name.number != name.number { position -= 1 }
    return position < 0 ? nil : position
  }

  var receiver: Value? { position(of: Names.`self`).map { locals[$0].value } }
}

/// Where a run is in the app's code, and how much work it has left.
final class CallStack {

  static let depthLimit: Int = 400
  /// A helper that is called more often than this in one run has shown what it does.
  static let repeatLimit: Int = 96

  var frames: [Frame] = []
  /// The call or assignment at hand.
  var place: SourcePlace = .nowhere
  var thread: ThreadKind = .main
  var guess: Assumption?
  /// The paths that have thrown and are not caught yet, with the error.
  var thrown: Formula = .never
  var error: Value = .null
  var catchDepth: Int = 0
  /// Counts the jumps, so that code without any can restore its path cheaply.
  var exits: Int = 0
  var steps: Int = 0
  var stepLimit: Int = 16_000
  /// Counts what may lead to navigation: steps, new screens and triggers, and what is stored in screens.
  var effects: Int = 0
  var loopDepth: Int = 0
  /// How many screens have been made under a condition on data.
  var undecidedScreens: Int = 0
  /// The screen whose view is being loaded.
  var loading: ObjectID?
  /// How many calls in a row have been neither on a screen or a view, nor given anything that can navigate.
  var dataDepth: Int = 0
  var callCounts: NumberMap<Int> = NumberMap()
  /// What the last call did to its receiver (at -1) and to its `inout` arguments.
  var changes: [(position: Int, value: Value)] = []
  /// What the library call at hand does to its `inout` arguments.
  var argumentChanges: [(position: Int, value: Value)] = []
  var writtenGenerics: [TypeInfo?] = []
  /// The type that the value of the call at hand is declared to have.
  var expectedType: TypeInfo?

  var top: Frame { frames[frames.count - 1] }
  var chain: UInt64 { frames.last?.chain ?? 0 }
  /// The place at hand with its two nearest callers.
  var site: UInt64 { frames.suffix(2).reduce(place.symbol.number) { $0.mixed(with: $1.callPlace.symbol.number) } }
  var isSpent: Bool { steps > stepLimit }

  var isInStaticValue: Bool {
    frames.suffix(3).contains { $0.receiver?.type != nil && $0.scope.type?.properties[$0.method.function.name] != nil }
  }

  /// The place at hand, or the call that led into a stub.
  var appPlace: SourcePlace {
    var place = place
    for frame in frames.reversed() {
      guard frame.scope.isStub else { break }
      place = frame.callPlace
    }
    if place.context == .none, let frame = frames.last { place.context = frame.context }
    return place
  }

  /// The objects whose methods are running, the innermost first.
  var receivers: [ObjectID] {
    frames.reversed().reduce(into: []) { found, frame in
      if let id = frame.receiver?.object, !found.contains(id) { found.append(id) }
    }
  }

  /// Code that builds many screens at once, as a tab bar's coordinator does, needs work for each.
  func allowForScreen() { stepLimit = min(max(stepLimit, steps + 12_000), 128_000) }
}

extension SourcePlace {
  /// For what the system does by itself.
  static let nowhere: SourcePlace = SourcePlace(span: Span(file: Name(number: 0), line: 0), symbol: Symbol(0))
}
