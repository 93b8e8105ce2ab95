import Testing

@testable import FlowSpec

/// Holds the route graph alone, without the enumeration that backs it up, against that enumeration.
struct Comparison: CustomStringConvertible {
  var workLimit: Int = 2_000_000
  private(set) var flows: Int = 0
  private(set) var exhausted: Int = 0
  private(set) var unproven: Int = 0
  private(set) var findings: Int = 0
  private(set) var rules: Set<Rule> = []

  var description: String {
    "\(flows) flows, \(exhausted) enumerated to the end, \(findings) findings, \(unproven) unproven"
  }

  mutating func add(_ text: String, seed: Int, from slice: Slice? = nil) throws {
    let comment = Comment(rawValue: "seed \(seed)\n\(text)")
    let navigator = Navigator(try Flow(yaml: text))
    let options = CheckOptions(workLimit: workLimit)
    let graph = Verification(navigator, options: options, enumerates: false, firstSlice: slice)
    let plain = Enumeration(navigator, meter: WorkMeter(CheckOptions()), deadline: 60_000)

    for (problem, replay) in plain.found where graph.gap == nil && !graph.undecided.contains(.problem(problem)) {
      #expect(
        graph.found[problem] != nil,
        "missed \(problem.rule.rawValue) \(navigator.flow.name(of: problem.subject)) in \(comment)")
      guard graph.isSettled, !navigator.isTimed, let length = graph.found[problem]?.trace.steps.count else { continue }
      // Enumeration passes over a dead end from which endless routes lead on, so its first may lie deeper.
      let mayBeShorter = problem.rule == .deadEnd && !plain.isExhaustive
      let shortest = replay.trace.steps.count
      #expect(mayBeShorter ? length <= shortest : length == shortest, "\(problem) in \(comment)")
    }
    for screen in plain.opened where graph.gap == nil && !graph.undecided.contains(.opens(screen)) {
      #expect(graph.isOpened[screen.index], "never opened \(navigator.flow.quoted(screen)) in \(comment)")
    }
    if plain.isExhaustive {
      for problem in graph.found.keys {
        #expect(
          plain.found[problem] != nil,
          "invented \(problem.rule.rawValue) \(navigator.flow.name(of: problem.subject)) in \(comment)")
      }
      let opened = navigator.flow.screens.ids.filter { graph.isOpened[$0.index] }
      #expect(Set(opened).isSubset(of: navigator.flow.withEmbedded(Array(plain.opened))), comment)
      exhausted += 1
    }
    for (problem, replay) in graph.found {
      #expect(!Narrator(navigator, problem: problem, replay: replay).wording.message.isEmpty)
    }
    flows += 1
    if !graph.isSettled { unproven += 1 }
    findings += graph.found.count
    rules.formUnion(graph.found.keys.map(\.rule))
  }
}
