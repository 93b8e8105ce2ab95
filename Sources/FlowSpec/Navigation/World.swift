/// The route as a move sees it. A `Run` has one concrete route; the verifier has all that share a top frame.
protocol World {
  var top: Frame { get }
  /// How many like frames a move may count through. Only the verifier, which must stay finite, sets a limit.
  var countingLimit: Int32 { get }

  mutating func ask(_ query: Query) -> Answer
  /// The move gives `problem`, provided that it does not fault and that the query, if any, answers yes.
  mutating func warn(of problem: Problem, if query: Query?)
  mutating func note(_ remark: Remark)

  mutating func value(of variable: VariableID) -> Int32
  /// For a value that decides nothing but what is written back.
  mutating func valueToOverwrite(_ variable: VariableID) -> Int32
  mutating func set(_ variable: VariableID, to value: Int32)
  /// Gives the variables these values, or else their first ones, and returns those that they had.
  mutating func exchange(_ variables: [VariableID], for values: StoreID?) -> StoreID
  mutating func stash(_ frame: StashedFrame) -> Stash
  /// The frames over its lowest.
  mutating func rest(of stash: Stash) -> Stash
}

/// Something that a move does besides adding and removing frames.
enum Remark {
  case acts(from: Anchor)
  /// Without a declarer for a top-level handler.
  case runs(IdentifierID, shows: Bool, declarer: Anchor?)
  case softDismissWaits(Anchor)
  case secondTapBegins
  case changes(Change)
  case animates(Animation)
  /// A `swipe` or `leave` transition runs.
  case calls(TransitionID)
  /// A condition asks whether the screen is in front, which the top frame may answer without a query.
  case testsFront(ScreenID)
}

/// What a move does next.
enum Action {
  /// `isChild` is true for the first child that opens with a container.
  case add(Frame, isChild: Bool = false)
  case remove(Leaving?)
  /// Nothing, but the verifier may take stock.
  case pause
  /// The events of the cursor's tree go different ways from here.
  case fork
  case rest
  case fault(Fault)
  /// A double tap is over, with the rule that it breaks and the fault that the second tap ended in.
  case endDoubleTap(Rule?, Fault?)
  case impossible(Obstacle)
  case pastCountingLimit
}
