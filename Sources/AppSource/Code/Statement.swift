/// Swift's statements. An implicit return stays an expression, and `#if` is resolved.
package indirect enum Statement: Sendable {
  case expression(Expression)
  /// A local variable with a getter is a `function` that has the mark `computed`.
  case variable(Pattern, TypeName?, Expression?, Marks)
  case function(Function)
  case branch([Condition], then: [Statement], else: [Statement])
  /// `guard`.
  case require([Condition], else: [Statement])
  /// `switch`.
  case select(Expression, [SwitchCase])
  /// `for`. `wait` is the place of the `await` of a `for await`.
  case loop(Pattern, over: Expression, filter: Expression?, body: [Statement], wait: SourcePlace?)
  /// `while`. `repeat` has `runsFirst`.
  case repeating([Condition], body: [Statement], runsFirst: Bool)
  /// `do`. A bare `catch` has the pattern that binds `error`.
  case attempt([Statement], catches: [SwitchCase])
  case deferred([Statement])
  case `return`(Expression?)
  case `throw`(Expression)
  /// Labels are dropped.
  case `break`
  case `continue`
  case `fallthrough`
}

package struct SwitchCase: Sendable {
  /// `default` has the one pattern `anything`.
  package var patterns: [Pattern]
  package var filter: Expression?
  package var body: [Statement]

  package init(patterns: [Pattern], filter: Expression?, body: [Statement]) {
    (self.patterns, self.filter, self.body) = (patterns, filter, body)
  }
}

package indirect enum Pattern: Sendable {
  case anything
  case binding(Name)
  case tuple([Pattern])
  /// `.failure(let error)`, `.home`, `.some(x)` and `.none`. `Route.home(let id)` too, but `Route.home` is `equal`.
  case enumCase(Name, [Pattern])
  /// `let x?`, and the pattern of `if let`.
  case present(Pattern)
  /// `let x as T`, and `is T` with `anything`.
  case typed(Pattern, TypeName)
  case equal(Expression)
}

package enum Condition: Sendable {
  case holds(Expression)
  /// `if let x` is `.matches(.present(.binding("x")), .name("x"))`.
  case matches(Pattern, Expression)
  /// `#available` with its version of iOS, or version 0 if it names none. `#unavailable` is negated.
  case available(OSVersion, isNegated: Bool)
}
