import AppSource

/// One run of one job, with one answer to each choice. Its state ends with it.
final class Evaluation {
  enum Mode {
    case normal
    /// Finds out what a trigger writes if it does not navigate, and gives up as soon as it would.
    case probe
    /// Stops at the `await` with this number.
    case stopping(atWait: Int)
  }

  enum Ending {
    case suspended
    /// The probe would have to navigate.
    case navigates
    /// The move cannot be made here, or the app has crashed.
    case impossible
    case crashed
  }

  let program: Program
  let coverage: Coverage
  let job: Job
  let mode: Mode
  var state: AppState
  var log: MoveLog
  var choices: Choices
  var stack: CallStack = CallStack()
  private var facts: PathFacts = PathFacts()
  var waits: WaitLog
  /// Set while a framework runs code that describes a screen.
  var description: Observation.Description?
  /// The work of the descriptions, which have stacks of their own.
  var describingSteps: Int = 0
  /// What must hold for the code at hand to run.
  var path: Formula = .always
  private(set) var ending: Ending?

  init(_ job: Job, in state: AppState, log: MoveLog, script: [Bool], mode: Mode, program: Program, coverage: Coverage) {
    (self.program, self.coverage, self.mode) = (program, coverage, mode)
    let resumed = job.suspension
    self.job = resumed?.job ?? job
    (self.state, self.log) = resumed?.start ?? (state, log)
    choices = Choices(script: (resumed?.choices ?? []) + script, fixed: resumed?.choices.count ?? 0)
    waits = WaitLog(
      start: (self.state, self.log), resumptions: resumed.map { $0.resumptions + [($0.wait, (state, log))] } ?? [])
  }

  func perform() {
    stack.thread = job.thread
    // Building a screen takes more work than any tap, and every tap on it depends on that.
    if job.lifecycle == .load || job.cause == .launch && job.timing == .now { stack.stepLimit *= 4 }
    (stack.guess, stack.dataDepth) = (job.assumption, job.dataDepth)
    path = simplified(job.condition)
    if isLive { job.body(Actions(run: self)) }
  }

  var isLive: Bool { !path.isNever }
  var isProbe: Bool { if case .probe = mode { true } else { false } }
  /// What a description reads shows in the shape of its screen.
  var logsReads: Bool { description == nil }
  var cause: Cause { job.cause ?? .callback }

  func end(_ ending: Ending) {
    self.ending = self.ending ?? ending
    path = .never
  }

  /// Ends a run that has gone far beyond its limit, with what it has done so far.
  func cutShort() {
    assume(
      Assumption(
        .limit, .misses, at: stack.appPlace.span,
        "the rest of this move was not followed: the limit on work was reached"))
    log.lostTrack = stack.appPlace.span
    end(.suspended)
  }

  /// Goes on under a path that was left for a while.
  func resume(_ earlier: Formula) {
    guard ending == nil else { return }
    path = state.decisions.truth(of: earlier).map(Formula.init) ?? earlier
  }

  /// The formula, or a constant if the decisions and the path settle it.
  func simplified(_ formula: Formula) -> Formula {
    formula.node == nil ? formula : truth(of: formula, depth: 2).map(Formula.init) ?? formula
  }

  /// The value without the alternatives that are ruled out here.
  func simplified(_ value: Value) -> Value {
    var value = value
    while case .choice(let choice) = value, let truth = truth(of: choice.condition, depth: 2) {
      value = truth ? choice.then : choice.otherwise
    }
    return value
  }

  /// Runs the body where the condition holds, if it can.
  func under<Result>(_ condition: Formula, _ body: () -> Result) -> Result? {
    let (entry, exits) = (path, stack.exits)
    path = path.and(simplified(condition))
    let result = isLive ? body() : nil
    resume(stack.exits == exits ? entry : entry.and(!stack.thrown))
    return result
  }

  /// Runs the body for each alternative of the value, under its condition.
  func each(_ value: Value, _ body: (Value) -> Value) -> Value {
    guard case .choice = value else { return body(value) }
    let value = simplified(value)
    guard case .choice(let choice) = value else { return body(value) }
    stack.steps += 2
    let then = under(choice.condition) { each(choice.then, body) }
    let otherwise = under(!choice.condition) { each(choice.otherwise, body) }
    return join(choice.condition, then, otherwise)
  }

  func join(_ condition: Formula, _ then: Value?, _ otherwise: Value?) -> Value {
    guard let then, let otherwise else { return then ?? otherwise ?? .null }
    return .either(simplified(condition), then, otherwise)
  }

  /// Settles a formula. If it can go either way, the expected answer comes first, and the job is run again with the other.
  func decide(_ formula: Formula, expecting expected: Bool = true) -> Bool {
    if let truth = state.decisions.truth(of: formula) { return truth }
    let (mayHold, mayFail) = (state.decisions.allows(formula), state.decisions.allows(!formula))
    if isProbe, mayHold {
      end(.navigates)
      return false
    }
    if formula.node?.isLost == true, mayHold, mayFail { log.lostTrack = log.lostTrack ?? stack.appPlace.span }
    let holds =
      mayHold
      && (!mayFail
        || choices.next(at: stack.chain.mixed(with: stack.place.symbol.number), site: stack.site, expecting: expected))
    if holds, mayFail {
      let tests = formula.tests.filter { $0.family != 0 }
      let open = tests.filter { state.decisions.truth(of: Formula($0)) == nil }
      if !open.isEmpty { log.branches.append(MoveLog.Branch(tests: tests, open: open, stepCount: log.steps.count)) }
    }
    state.decisions.require(holds ? formula : !formula, move: state.move)
    resume(path)
    return holds
  }

  /// Settles whether the code at hand runs, before it does something that cannot be done conditionally.
  func commit(expecting expected: Bool = true) -> Bool {
    stack.effects += 1
    guard isLive else { return false }
    if isProbe, path.isAlways { end(.navigates) }
    let isSpared = log.isCalm && state.stage.root != nil && stack.loading == nil
    path = Formula(decide(path, expecting: expected && !isSpared && path.node?.isLost != true) && ending == nil)
    return isLive
  }

  /// Settles which alternative the value is.
  func resolve(_ value: Value) -> Value {
    var value = simplified(value)
    while case .choice(let choice) = value {
      value = simplified(decide(choice.condition) ? choice.then : choice.otherwise)
    }
    return value
  }

  /// Ends the run unless the formula can hold, and takes it to.
  func require(_ formula: Formula) {
    let formula = simplified(formula)
    if isProbe {
      path = path.and(formula)
    } else if state.decisions.allows(formula) {
      state.decisions.require(formula, move: state.move)
    } else {
      end(.impossible)
    }
  }

  /// A test of the app's data. What was decided before the front screen opened, or before an event, may have changed.
  func test(_ subject: UInt64, is alternative: UInt64, domain: Int = 0, about unknown: Unknown? = nil) -> Formula {
    var subject = subject
    if let description {
      // A screen that is described again has to agree with itself.
      if let earlier = state.decisions.known[subject], earlier.move < description.since {
        let renewed = subject.mixed(with: UInt64(description.since))
        state.renewed = state.renewed.filter { $0.subject != renewed }.suffix(31)
        state.renewed.append(
          (Formula.Test(subject: subject, alternative: alternative, domain: 0), renewed, stack.place.span))
        subject = renewed
      }
    } else if let earlier = state.decisions.known[subject], earlier.move < state.move {
      let opened = state.stage.route.last { state.stage[$0].role != .alert }.map { state.stage[$0].openedInMove } ?? 0
      if cause == .event {
        subject = subject.mixed(with: UInt64(state.move))
      } else if earlier.move < opened {
        let renewed = subject.mixed(with: UInt64(opened))
        state.renewed = state.renewed.filter { $0.subject != renewed }.suffix(31)
        state.renewed.append(
          (Formula.Test(subject: subject, alternative: alternative, domain: 0), renewed, stack.place.span))
        subject = renewed
      } else {
        log.reads.append(.decision(subject, earlier))
      }
    }
    let test = Formula.Test(
      subject: subject, alternative: alternative, domain: Int32(domain), family: unknown?.family ?? 0)
    return simplified(Formula(test))
  }

  /// A value that has no tie to any other.
  func freshUnknown(_ type: StaticType = StaticType(), salt: UInt64 = 0) -> Unknown {
    let moment =
      description?.seed ?? UInt64(state.move).mixed(with: UInt64(log.jobCount)).mixed(with: job.place.symbol.number)
    return Unknown(
      key: moment.mixed(with: stack.chain).mixed(with: stack.place.symbol.number).mixed(with: salt), type: type)
  }

  /// The guess that the code at hand rests on, if any.
  var assumption: Assumption? { stack.guess ?? state.assumptions.first }

  func assume(_ assumption: Assumption) {
    if assumption.direction == .misses { return coverage.note(assumption) }
    if !state.assumptions.contains(assumption) { state.assumptions.append(assumption) }
  }

  func guessing<Result>(_ assumption: Assumption?, _ body: () -> Result) -> Result {
    let outer = stack.guess
    stack.guess = outer ?? assumption
    defer { stack.guess = outer }
    return body()
  }

  private func truth(of formula: Formula, depth: Int) -> Bool? {
    if let truth = state.decisions.truth(of: formula) { return truth }
    if path.subjects & formula.subjects == 0 { return nil }
    if let truth = facts.truth(of: formula, on: path) { return truth }
    guard depth > 0, let node = formula.node, node.test == nil else { return nil }
    let right = truth(of: node.right, depth: depth - 1)
    let left = right == false ? false : truth(of: node.left, depth: depth - 1)
    return left == false ? formula.isNegated : left == nil || right == nil ? nil : !formula.isNegated
  }
}

/// The answers that a run gives where the app's data could go either way. Beyond its script it gives the expected one.
struct Choices {
  let script: [Bool]
  /// How many of them belong to the part of the job that has run before.
  let fixed: Int
  private(set) var made: [(key: UInt64, site: UInt64, answer: Bool)] = []

  init(script: [Bool], fixed: Int) { (self.script, self.fixed) = (script, fixed) }

  var answers: [Bool] { made.map(\.answer) }

  mutating func next(at call: UInt64, site: UInt64, expecting expected: Bool) -> Bool {
    var (key, site) = (call, site)
    while made.contains(where: { $0.key == key }) { (key, site) = (key.mixed(with: 1), site.mixed(with: 1)) }
    let answer = made.count < script.count ? script[made.count] : expected
    made.append((key, site, answer))
    return answer
  }
}
