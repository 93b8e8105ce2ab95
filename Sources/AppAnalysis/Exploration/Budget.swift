/// The work that one move may still do, counted in expressions so that every machine gives the same result.
///
/// Once it is spent, only choices that no move has yet tried the other way get another run.
final class Budget {
  /// What a run costs before its first expression.
  static let overhead: Int = 100
  private static let perMove: Int = 30_000

  /// Work in proportion to the source. Beyond it moves get less, and each further screen is explored once.
  private var allowance: Int
  private var granted: Int = Budget.perMove
  private var left: Int = Budget.perMove
  /// By the sites and screens that the move is the first to get to. A menu of many routes pays for itself.
  private var earned: Int = 0
  private var triedChoices: Set<UInt64> = []
  /// By all moves so far.
  private(set) var spent: Int = 0

  private var visitStart: Int = 0
  /// Nil for five allowances, which is what the runs from the launch have.
  private var ceiling: Int?

  init(sourceSize: Int, isExtension: Bool) { allowance = (1_200_000 + 3 * sourceSize) / (isExtension ? 3 : 1) }

  var isPastAllowance: Bool { spent > allowance }
  /// `Explorer.explore` gives up on the visits that still wait.
  var isAtCeiling: Bool { spent > ceiling ?? 5 * allowance }
  /// One visit has cost so much that only its likeliest moves are made for now.
  var isVisitSpent: Bool { spent - visitStart > (isPastAllowance ? 60_000 : 250_000) }
  var isSpent: Bool { left < 0 }
  var isOverdrawn: Bool { left < -granted }
  var isExhausted: Bool { left + earned < -4 * granted }
  /// Even a screen that the move has opened is no longer loaded. Without this, a router with many routes has no bound.
  var isForfeit: Bool { isPastAllowance && left + earned < -16 * granted }

  /// The move ends where it is.
  var isRunaway: Bool { left + earned < -max(20 * Budget.perMove, 8 * granted) }

  /// Everything else depends on the launch, so it gets more.
  func renew(isStart: Bool = false) {
    granted =
      isStart
      ? 4 * Budget.perMove : isPastAllowance ? Budget.perMove / 4 : Budget.perMove
    (left, earned) = (granted, 0)
  }

  func isPastShare(of allowances: Int) -> Bool { spent > allowances * allowance }

  func beginVisit() { visitStart = spent }

  /// Where so many more allowances end.
  func end(afterAllowances count: Double) -> Int { spent + Int(count * Double(allowance)) }

  /// Lets the next of some tasks have a few times its part of the work up to the end, since most need less.
  func setCeiling(sharing end: Int, among count: Int) { ceiling = spent + (end - spent) * 3 / (count + 2) }

  /// Leaves the launch out of the allowance.
  func startCounting() { allowance += spent }

  /// A probe only gathers writes, so it gets less.
  func renewForProbe() { (granted, left, earned) = (Budget.perMove / 4, Budget.perMove / 4, 0) }

  func spend(_ steps: Int) {
    left -= steps + Budget.overhead
    spent += steps + Budget.overhead
  }

  func earn(for progress: Int) { earned += progress * Budget.perMove / 2 }

  func isFirstChoice(at site: UInt64) -> Bool { triedChoices.insert(site).inserted }

  /// A screen cannot do without its description, so a move pays for only a part of it.
  func spendOnDescriptions(_ steps: Int) {
    left -= steps / 2
    spent += steps
  }
}
