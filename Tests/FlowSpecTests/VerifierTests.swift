import Testing

@testable import FlowSpec

struct VerifierTests {
  @Test func agreesWithEnumerationOnRandomFlows() throws {
    var comparison = Comparison()
    for seed in seeds(quick: 300) { try comparison.add(RandomFlow.text(seed: seed), seed: seed) }
    print("version 1:", comparison)
    #expect(comparison.unproven * 100 < comparison.flows)
    let others: [Rule] = [
      .invalidYAML, .invalidFlow, .unknownName, .unreachableScreen, .retainCycle, .unproven, .softDismissIgnored,
    ]
    let flowRules = Set(Rule.allCases.filter { $0.description.flowGuide != nil })
    #expect(comparison.rules.isSuperset(of: flowRules.subtracting(others + Rule.version2Rules)))
  }

  /// Every other flow starts with all of its flags and work left out, as a large one would.
  @Test func agreesWithEnumerationOnRandomTimedFlows() throws {
    var comparison = Comparison()
    let seeds = seeds(quick: 300)
    // The quick run gives up early, since the few hard flows would take most of its time.
    comparison.workLimit = seeds.count > 1000 ? 10_000_000 : 1_000_000
    for seed in seeds {
      try comparison.add(RandomFlow.text(seed: seed, version: 2), seed: seed, from: seed % 2 == 0 ? nil : Slice())
    }
    print("version 2:", comparison)
    #expect(comparison.unproven * 100 < comparison.flows * (comparison.flows > 1000 ? 1 : 5))
    #expect(comparison.rules.isSuperset(of: [.lateNavigation, .overlappingTransition, .duplicateScreen, .stuckGuard]))
  }

  /// The work may run out in the middle of a query, which then has no answer.
  @Test func whateverTheWorkLimitNothingIsFoundThatMoreWorkDoesNotFind() throws {
    for seed in 0..<6 {
      let navigator = Navigator(try Flow(yaml: RandomFlow.text(seed: seed, version: 2)))
      let whole = Verification(navigator, options: CheckOptions(workLimit: 1_000_000), enumerates: false)
      for limit in stride(from: 1, to: 1500, by: 11) where whole.isSettled {
        let cut = Verification(navigator, options: CheckOptions(workLimit: limit), enumerates: false)
        #expect(Set(cut.found.keys).isSubset(of: whole.found.keys), "seed \(seed), limit \(limit)")
      }
    }
  }

  @Test func aSecondTapMayGetToAHideThatTheFirstSkipped() throws {
    var comparison = Comparison()
    try comparison.add(RandomFlow.text(seed: 2649, version: 2), seed: 2649, from: Slice())
    #expect(comparison.findings > 0)
  }

  @Test func aLateReplyThatAsksForItsOwnScreenIsPlayed() throws {
    var comparison = Comparison()
    let text = """
      version: 2
      start: main
      screens:
        main: { stack: list }
        list: { transitions: { open: { push: form } } }
        form:
          transitions:
            send: { start: request }
            reply: { after: request, unless: form, push: list }
      """
    try comparison.add(text, seed: 0, from: Slice())
    #expect(comparison.rules.contains(.lateNavigation))
  }

  @Test(arguments: ["if: { help: top }", "if: { help: top }, repeats: true"])
  func aReplyThatWaitsForAnotherScreenToBeInFrontIsPlayed(keys: String) throws {
    var comparison = Comparison()
    let text = """
      version: 2
      start: main
      screens:
        main: { stack: list }
        list: { transitions: { open: { push: form }, ask: { push: help } } }
        form:
          transitions:
            send: { start: request }
            ask: { push: help }
            reply: { after: request, \(keys), steps: [dismiss] }
        help:
      """
    try comparison.add(text, seed: 0, from: Slice())
    #expect(comparison.rules.isSuperset(of: [.lateNavigation, .invalidClose]))
  }

  @Test(arguments: [1, 2]) func agreesWithEnumerationWhereEventsShareSteps(version: Int) throws {
    var comparison = Comparison()
    comparison.workLimit = 500_000
    for seed in seeds(quick: 300).filter({ $0 % 20 == 0 }) {
      try comparison.add(RandomFlow.text(seed: seed, version: version, hasManyEvents: true), seed: seed)
    }
    print("version \(version), with many events:", comparison)
    #expect(comparison.unproven * 3 < comparison.flows * 2 && comparison.findings > comparison.flows)
  }

  @Test func unwindingsEndWhereFollowingThemDoes() throws {
    var settled = 0
    for seed in seeds(quick: 150) {
      let navigator = Navigator(try Flow(yaml: RandomFlow.text(seed: seed)))
      let options = CheckOptions(workLimit: 500_000)
      let quick = OutcomeSearch(navigator, followsUnwindings: false, options: options)
      guard quick.isComplete, !quick.hasOpenUnwindings else { continue }
      let slow = OutcomeSearch(navigator, followsUnwindings: true, options: options)
      #expect(!slow.isComplete || quick.outcomes == slow.outcomes, "seed \(seed)")
      settled += 1
    }
    #expect(settled > 50)
  }

  @Test(arguments: [("popToRoot", "p0"), ("dismiss", "home"), ("dismissAll", "home"), ("{ popTo: p0 }", "p0")])
  func closingFromEveryPageOfAWizardTakesLinearWork(step: String, end: String) throws {
    let pages = (1...1000).map { "  p\($0): { transitions: { next: { push: p\($0 + 1) }, quit: \(step) } }\n" }
    let flow = try Flow(
      yaml: """
        start: home
        screens:
          home: { transitions: { begin: { present: wizard } } }
          wizard: { stack: p0 }
          p0: { transitions: { next: { push: p1 } } }
        \(pages.joined())  p1001:
        """)
    let graph = flow.graph(options: CheckOptions(workLimit: 1_000_000))
    #expect(graph.isComplete)
    #expect(graph.edges.count { $0.kind == .close && graph.nodes[$0.target].name == end } == 1000)
  }

  @Test func findsAFaultThousandsOfScreensDeep() throws {
    let pages = (0..<3000).map { "  p\($0): { transitions: { next: { push: p\($0 + 1) } } }\n" }.joined()
    let text = "start: main\nscreens:\n  main: { stack: p0 }\n\(pages)  p3000: { transitions: { done: dismiss } }"
    let report = try Flow(yaml: text).check()
    #expect(report.labels == ["invalid-close p3000.done"])
    #expect(report.findings[0].trace?.steps.count == 3001)
  }

  @Test func provesTabsThatPushThemselvesClean() throws {
    let flow = try Flow(
      yaml: """
        start: main
        screens:
          main: { stack: profile }
          profile: { tabs: [posts, likes] }
          posts: { transitions: { open: { push: post } } }
          likes:
          post: { transitions: { author: { push: profile } } }
        """)
    #expect(flow.check().labels == [])
  }

  @Test func provesAStackThatNestsInItselfClean() throws {
    let flow = try Flow(
      yaml: """
        start: tabs
        screens:
          tabs: { tabs: [stack] }
          stack: { stack: page }
          page: { transitions: { nest: { replace: tabs }, again: { present: stack } }, ignore: modal-cycle }
        """)
    #expect(flow.check().labels == [])
  }

  /// Tracking every one of these would take a node for each subset of the pages.
  @Test func provesManyIndependentConditionsClean() throws {
    let pages = (0..<24).map { page in
      let pushes = [1, 5, 7].map { "to\($0): { push: p\((page + $0) % 24), unless: p\((page + $0) % 24) }" }
      return "  p\(page): { transitions: { \(pushes.joined(separator: ", ")) } }\n"
    }
    #expect(try Flow(yaml: "start: main\nscreens:\n  main: { stack: p0 }\n" + pages.joined()).check().labels == [])
  }

  @Test func saysUnprovenAndGuessesNothingWhenTheWorkRunsOut() throws {
    let flow = try Flow(contentsOf: Fixtures.path("apps/immuni.flow.yaml"))
    let starved = flow.check(options: CheckOptions(workLimit: 20_000))
    let (open, shown) = (
      starved.findings.filter { $0.rule == .unproven }, starved.labels.filter { !$0.hasPrefix("unproven") }
    )
    #expect(open.contains { $0.help?.contains("--work-limit") == true })
    #expect(flow.graph().isComplete && !flow.graph(options: CheckOptions(workLimit: 20_000)).isComplete)
    #expect(!shown.isEmpty && Set(shown).isSubset(of: flow.check().labels))
  }

  @Test func thereIsAPathToExactlyTheScreensThatOpen() throws {
    for seed in seeds(quick: 60) {
      let flow = try Flow(yaml: RandomFlow.text(seed: seed))
      let plain = Enumeration(Navigator(flow), meter: WorkMeter(CheckOptions()), deadline: 60_000)
      guard plain.isExhaustive else { continue }
      let opened = flow.withEmbedded(Array(plain.opened))
      for screen in flow.screens.ids {
        let isReached = if case .path = flow.path(to: screen) { true } else { false }
        #expect(isReached == opened.contains(screen), "seed \(seed), \(flow.screens[screen].name)")
      }
    }
  }
}
