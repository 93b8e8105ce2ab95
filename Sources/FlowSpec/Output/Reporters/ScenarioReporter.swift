/// The results of a flow's scenarios, for a person or for a CI service.
package struct ScenarioReporter {
  private let flow: Flow
  private let palette: Palette

  package init(_ flow: Flow, palette: Palette) {
    self.flow = flow
    self.palette = palette
  }

  /// A line for each scenario, and the details of those that fail.
  package func text(of results: [ScenarioResult]) -> String {
    var excerpts = Excerpts(flow.sources, palette: palette)
    return results.flatMap { result in
      guard !result.failures.isEmpty else { return ["\(palette("pass", .success))  \(palette(result.name))"] }
      return ["\(palette("FAIL", .error))  \(palette(result.name))"] + details(of: result, excerpts: &excerpts) + [""]
    }.map { $0 + "\n" }.joined()
  }

  package func suite(of results: [ScenarioResult]) -> JUnit.Suite {
    var excerpts = Excerpts(flow.sources, palette: palette)
    let cases = results.map { result in
      let failure = result.failures.first.map {
        JUnit.Failure(
          message: $0.message, type: "scenario",
          details: details(of: result, excerpts: &excerpts).joined(separator: "\n"))
      }
      let location = result.failures.first?.location ?? result.location
      return JUnit.Case(name: result.name, file: location.file, line: location.line, failure: failure)
    }
    return JUnit.Suite(name: flow.sources[0].path, cases: cases)
  }

  private func details(of result: ScenarioResult, excerpts: inout Excerpts) -> [String] {
    let text = TextReporter(palette: palette)
    var lines: [String] = []
    for failure in result.failures {
      lines.append(text.heading(failure.message, at: failure.location, severity: .error, tag: "scenario"))
      lines += excerpts.lines(at: failure.location, style: .error)
      if let expected = failure.expected, let actual = failure.actual {
        lines += [text.remark("expected", expected), text.remark("  actual", actual)]
      }
      if let moves = failure.possibleMoves {
        lines.append(text.remark("possible moves", moves.isEmpty ? "none" : moves.joined(separator: ", ")))
      }
      if let rule = failure.fault?.rawValue {
        lines.append(
          text.remark("help", "mend the flow, or follow the move with `expect: { finding: \(rule) }`"))
      }
    }
    return lines + ["  " + palette("the route so far:", .note)]
      + result.trace.table(breaking: result.failures.last?.fault, palette: palette).map { "    " + $0 }
  }
}
