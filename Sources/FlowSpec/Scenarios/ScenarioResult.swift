/// How one of a flow's `scenarios` went.
public struct ScenarioResult: Sendable {
  public struct Failure: Sendable {
    /// The move or the expectation.
    public var location: Location
    public var message: String
    public var expected: String?
    public var actual: String?
    /// Given when the move was not possible.
    public var possibleMoves: [String]?
    /// Given when the move ended in a fault.
    public var fault: Rule?
  }

  public var name: String
  public var location: Location
  /// Empty if it passed. A scenario stops at a move that fails, or before the move after an expectation that does.
  public var failures: [Failure]
  /// The moves that were made.
  public var trace: Trace
}

/// The results of running a flow's scenarios.
package struct ScenarioRun {
  package private(set) var results: [ScenarioResult] = []
  package private(set) var coverage: Coverage = Coverage()

  package init(_ flow: Flow, where isChosen: (String) -> Bool) {
    let navigator = Navigator(flow)
    for scenario in flow.scenarios where isChosen(scenario.name) {
      var driver = Driver(navigator, start: scenario.start ?? flow.starts[0])
      let failures = driver.play(scenario.lines)
      coverage.formUnion(driver.coverage)
      results.append(
        ScenarioResult(
          name: scenario.name, location: flow.location(of: scenario.place), failures: failures, trace: driver.trace))
    }
  }
}

extension Flow {
  /// Runs the flow's `scenarios`, in their order.
  public func runScenarios() -> [ScenarioResult] { ScenarioRun(self) { _ in true }.results }
}

extension Driver {
  fileprivate mutating func play(_ lines: [Scenario.Line]) -> [ScenarioResult.Failure] {
    var failures: [ScenarioResult.Failure] = []
    for (index, line) in lines.enumerated() {
      let location = flow.location(of: line.place)
      do {
        switch line.action {
        case .expect(let expectation):
          guard let mismatch = mismatch(with: expectation) else { continue }
          // Every detail of an alert that is not there fails in the same way.
          let failure = ScenarioResult.Failure(
            location: location, message: "\(mismatch.subject) is not as expected", expected: mismatch.expected,
            actual: mismatch.actual)
          if failures.last.map({ ($0.message, $0.expected) != (failure.message, failure.expected) }) ?? true {
            failures.append(failure)
          }
        case _ where !failures.isEmpty: return failures
        case .tap(let name): try make(.fire(transition(named: name)))
        case .doubleTap(let name): try make(.fire(transition(named: name)), twice: true)
        case .finish(let name, let isLate): try make(move(finishing: name, late: isLate))
        case .back(let screen): try back(to: screen)
        case .move(let move): try make(move)
        }
      } catch {
        var failure = ScenarioResult.Failure(location: location, message: "\(error)")
        if case MoveError.impossible(_, _, let moves) = error { failure.possibleMoves = moves }
        if case MoveError.fault(let rule, _) = error { failure.fault = rule }
        if let rule = failure.fault, Self.expectedFindings(in: lines[(index + 1)...]).contains(rule) { continue }
        return [failure]
      }
    }
    return failures
  }

  /// Those that are expected before the next move.
  private static func expectedFindings(in lines: ArraySlice<Scenario.Line>) -> [Rule] {
    var rules: [Rule] = []
    for line in lines {
      guard case .expect(let expectation) = line.action else { break }
      if case .findings(let more) = expectation { rules += more }
    }
    return rules
  }
}
