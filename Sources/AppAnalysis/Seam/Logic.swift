import AppSource

/// Conditions on the app's data, for a framework's model.
package struct Logic {
  unowned(unsafe) let run: Evaluation

  /// What must hold for the code at hand to run.
  package var path: Formula { run.path }

  package func truth(of value: Value?) -> Formula { value.map(Tests(run: run).truth) ?? .never }
  package func isPresent(_ value: Value?) -> Formula { value.map(Tests(run: run).isPresent) ?? .never }
  package func isInstance(_ value: Value, of type: TypeInfo) -> Formula {
    Types(run: run).test(value, is: StaticType(type))
  }
  package func unwrapped(_ value: Value) -> Value { Tests(run: run).unwrapped(value) }
  package func equal(_ left: Value, _ right: Value) -> Formula { Tests(run: run).equal(left, right) }
  package func simplified(_ value: Value) -> Value { run.simplified(value) }
  package func simplified(_ formula: Formula) -> Formula { run.simplified(formula) }
  /// Whether the unknown with this key is the alternative.
  package func test(_ key: UInt64, is alternative: UInt64 = 1) -> Formula { run.test(key, is: alternative) }
  /// A test of something that never changes while the app runs.
  package func constant(_ key: UInt64) -> Formula {
    // A state that has decided it the other way then counts as different.
    if run.logsReads, let decision = run.state.decisions.known[key] { run.log.reads.append(.decision(key, decision)) }
    return run.simplified(Formula(Formula.Test(subject: key, alternative: Value.truth(true).key, domain: 0)))
  }
  /// True unless what has been decided rules it out.
  package func allows(_ formula: Formula) -> Bool { run.state.decisions.allows(run.path.and(formula)) }

  /// True if what has been decided rules it out on every path.
  package func isRuledOut(_ formula: Formula) -> Bool { run.state.decisions.truth(of: formula) == false }

  @discardableResult
  package func under<Result>(_ condition: Formula, _ body: () -> Result) -> Result? { run.under(condition, body) }

  @discardableResult
  package func each(_ value: Value, _ body: (Value) -> Value) -> Value { run.each(value, body) }

  /// Each of these makes the job run again with the other answer.
  package func decide(_ formula: Formula, expecting expected: Bool = true) -> Bool {
    run.decide(run.simplified(formula), expecting: expected)
  }
  package func resolve(_ value: Value) -> Value { Storage(run: run).current(run.resolve(value)) }
  package func commit(expecting expected: Bool = true) -> Bool { run.commit(expecting: expected) }

  /// True if a branch on data has been settled since the screen opened.
  package func hasBranched(since move: Int) -> Bool { run.state.decisions.lastMove > move }

  /// The move can be made only if this holds.
  package func require(_ formula: Formula) { run.require(formula) }

  /// True if the formula asks whether some unknown value is nil or of a type, and not only what the data says.
  package func dependsOnPresence(_ formula: Formula) -> Bool {
    guard let node = formula.node, run.state.decisions.truth(of: formula) == nil else { return false }
    guard let test = node.test else { return dependsOnPresence(node.left) || dependsOnPresence(node.right) }
    return test.alternative == Value.null.key || test.alternative == 1
  }
}
