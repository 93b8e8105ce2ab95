typealias NodeID = ID<Node>
typealias ItemID = ID<Item>

/// A frame and the rest of the move that added it. What can happen on top of it is worked out once, for all the
/// routes that it can lie on.
struct Node: CheaplyHashable {
  var frame: Frame
  var entry: ID<Errand>
  var scope: Scope
  /// Of the route that ends in this frame.
  var facts: Facts

  var cheapHash: CheapHash {
    frame.cheapHash.mixing(entry.raw, scope.code)
      .mixing(Int32(truncatingIfNeeded: facts >> 32), Int32(truncatingIfNeeded: facts))
  }
}

/// Which runs a part of the graph follows, and what it looks for in them.
enum Scope: Equatable {
  /// Every run, for everything that can go wrong.
  case everything
  /// Runs up to the first route that has one of these screens, for `after` invariants.
  case before(ScreenSet)
  /// Runs that try to get away from a screen. Of events they have only those whose `if` names the one given.
  case escaping(ScreenID)
  /// Every run, for where transitions lead. An `Unwinding` is either followed or only reported.
  case outcomes(followsUnwindings: Bool)

  var code: Int32 {
    switch self {
    case .everything, .outcomes: 0
    case .before(let set): set.raw
    case .escaping(let screen): screen.raw
    }
  }
}

/// The rest of a move, with the reason for which it is followed.
struct Errand: CheaplyHashable {
  enum Purpose: Equatable {
    /// To go on from the route that it leads to.
    case exploring
    /// To reach this goal, by ending without a fault.
    case confirming(ID<Goal>)
    /// To see where the transition leads.
    case following(TransitionID, hasJustRemoved: Bool)
    /// To tell the frames underneath that a fault or a waiting soft dismiss counts as their way out.
    case releasing
  }

  var cursor: Cursor = Cursor()
  var purpose: Purpose = .exploring
  var context: ID<Context> = ID(0)

  var cheapHash: CheapHash {
    switch purpose {
    case .exploring, .releasing: cursor.cheapHash.mixing(context.raw)
    case .confirming(let goal): cursor.cheapHash.mixing(goal.raw, context.raw)
    case .following(let transition, _): cursor.cheapHash.mixing(transition.raw, context.raw)
    }
  }
}

/// Something that some run may reach.
enum Goal: Hashable, CheaplyHashable {
  case problem(Problem)
  case opens(ScreenID)
  case outcome(Outcome)
  case unwinding(TransitionID, Unwinding)
  /// A route on which no gesture closes the last pushed or presented screen, with the state in which it rests there.
  case enclosure(ID<Errand>)
  /// Each event of the tree breaks the rule, in the steps that they share.
  case shared(Rule, EventTreeID)
  /// A move that the graph could not follow.
  case pastCountingLimit(Subject)

  var cheapHash: CheapHash {
    switch self {
    case .problem(let problem): CheapHash().mixing(0, problem.subject.code)
    case .opens(let screen): CheapHash().mixing(1, screen.raw)
    case .outcome(let outcome): CheapHash().mixing(outcome.transition.raw, outcome.screen.raw)
    case .unwinding(let transition, _): CheapHash().mixing(2, transition.raw)
    case .enclosure(let errand): CheapHash().mixing(3, errand.raw)
    case .shared(_, let tree): CheapHash().mixing(4, tree.raw)
    case .pastCountingLimit(let subject): CheapHash().mixing(5, subject.code)
    }
  }
}

extension Subject {
  fileprivate var code: Int32 {
    switch self {
    case .screen(let id): id.raw
    case .transition(let id): id.raw
    case .coordinator(let id): id.raw
    case .invariant(let id): id.raw
    }
  }
}

extension Goal {
  /// Puts open questions in an order that does not depend on hashing.
  var order: (Int32, Int32, String) {
    switch self {
    case .pastCountingLimit(let subject): (0, subject.code, "")
    case .opens(let screen): (1, screen.raw, "")
    case .problem(let problem): (2, problem.subject.code, problem.rule.rawValue)
    default: (3, 0, "")
    }
  }
}
