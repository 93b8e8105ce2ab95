import Testing

@testable import FlowSpec

/// What version 2 means, a behaviour at a time.
struct TimeTests {
  private func flow(_ screens: String, _ rest: String = "", version: Int = 2) throws -> Flow {
    let indented = screens.split(separator: "\n").map { "  \($0)\n" }.joined()
    return try Flow(yaml: "version: \(version)\nstart: main\nscreens:\n\(indented)\(rest)")
  }

  /// Its findings, each of which must also come back as a scenario that passes.
  private func labels(_ screens: String, _ rest: String = "", version: Int = 2) throws -> [String] {
    let checked = try flow(screens, rest, version: version)
    let report = checked.check()
    let scenarios = ScenarioWriter(checked).scenarios(reproducing: report.diagnostics)
    for result in try flow(screens, rest + "\n" + scenarios, version: version).runScenarios() {
      #expect(result.failures.map(\.message) == [], "\(scenarios)")
    }
    return report.labels
  }

  @Test(arguments: Rule.version2Rules) func eachRuleHasAnExampleThatReplaysAndACleanOne(rule: Rule) throws {
    let guide = rule.guide
    let bad = try Flow(yaml: guide.bad)
    let report = bad.check()
    #expect(report.findings.map(\.rule) == [rule])
    #expect(report.groups.map(\.example.rule) == [rule] && bad.graph().findings.map(\.rule) == [rule])
    let scenarios = ScenarioWriter(bad).scenarios(reproducing: report.diagnostics)
    #expect(try Flow(yaml: guide.bad + "\n" + scenarios).runScenarios().map(\.failures.count) == [0])
    #expect(try Flow(yaml: guide.good).check().labels == [])
    #expect(try Flow(yaml: "rules: { \(rule.rawValue): off }\n" + guide.bad).check().labels == [])
  }

  // MARK: Flags

  @Test func aFalseConditionIsNotExplored() throws {
    let screens = """
      main: { transitions: { pay: { if: signedIn, pop: ~ }, signIn: { if: { tries: ">= 2" }, set: signedIn } } }
      """
    #expect(try labels(screens, "flags: { signedIn: false, tries: { max: 2 } }") == [])
    let counting = "flags: { signedIn: false, tries: { max: 2 } }\nevents: { fail: { increment: tries } }"
    #expect(try labels(screens, counting) == ["invalid-close main.pay"])
  }

  @Test func eachInstanceOfAScreenHasItsOwnFlags() throws {
    var app = Driver(
      try flow(
        """
        main: { stack: item }
        item:
          flags: { mode: [viewing, editing] }
          transitions: { edit: { set: { mode: editing } }, next: { push: item } }
        """))
    try app.tap("edit")
    try app.tap("next")
    #expect(app.flags == ["item.mode": "viewing"])
    try app.back()
    #expect(app.flags == ["item.mode": "editing"])
  }

  @Test func laterStepsSeeTheFlagsOfAScreenThatHasJustLeft() throws {
    var app = Driver(
      try flow(
        """
        main: { transitions: { open: [{ present: form }, { set: form.isNew }] } }
        form: { flags: { isNew: false }, transitions: { save: [dismiss, { present: thanks, if: isNew }] } }
        thanks:
        """))
    try app.tap("open")
    #expect(try app.tap("save").presented == ["thanks"])
  }

  @Test func aFlagCanHoldTheScreenToActFrom() throws {
    let screens = """
      main:
        transitions: { open: [{ present: painting, from: current }, { set: { current: painting } }] }
      painting: { transitions: { close: { set: { current: main }, dismiss: ~ } } }
      """
    #expect(try labels(screens, "flags: { current: [main, painting] }") == ["missing-target main.open"])
  }

  // MARK: Work

  private let form: String = """
    main: { stack: list }
    list: { transitions: { open: { push: form } } }
    receipt:
    form:
      flags: { gone: false }
      transitions:
        save: { start: request }
    """

  @Test func aSecondTapIsOneOrderingOfStartAndFinish() throws {
    let screens = form + "\n    saved: { after: request, weak: true, push: receipt }"
    let report = try flow(screens).check()
    #expect(try labels(screens) == ["duplicate-screen form.saved"])
    let moves = report.diagnostics[0].trace?.steps.map(\.move)
    #expect(moves == ["list.open", "form.save", "form.save", "form.saved", "form.saved"])
  }

  @Test func aTraceShowsTimeInWords() throws {
    let screens = form + "\n    saved: { after: request, unless: receipt, push: receipt }"
    #expect(
      try flow(screens).check().diagnostics.first?.trace?.lines(breaking: nil).map(\.move) == [
        "list.open", "form.save, request starts", "back",
        "form.saved, the reply to request arrives after form has left",
      ])
  }

  @Test(arguments: [
    "unless: receipt, push: receipt }\n    bye: { when: leave, cancel: request",
    "unless: [gone, receipt], push: receipt }\n    bye: { when: leave, set: gone",
    "if: { form: top }, push: receipt", "unless: receipt, steps: [{ push: receipt, weak: true }]",
  ])
  func workThatIsCancelledOrCheckedIsNotLate(rest: String) throws {
    #expect(try labels(form + "\n    saved: { after: request, \(rest) }") == [])
  }

  @Test func aWeakReplyLeavesTheAppsGuardSet() throws {
    func screens(weak: Bool) -> String {
      """
      main: { stack: list }
      list: { transitions: { open: { push: form } } }
      form:
        transitions:
          save: { unless: saving, set: saving, start: request }
          saved: { after: request, weak: \(weak), clear: saving }
      """
    }
    #expect(try labels(screens(weak: true), "flags: { saving: false }") == ["stuck-guard form.save"])
    #expect(try labels(screens(weak: false), "flags: { saving: false }") == [])
  }

  @Test func workInAHiddenTabOutlivesItsContainer() throws {
    var app = Driver(
      try flow(
        """
        main: { tabs: [feed, settings] }
        feed: { transitions: { refresh: { start: fetch }, fetched: { after: fetch, present: login } } }
        settings: { transitions: { signOut: { root: login } } }
        login:
        """))
    try app.tap("refresh")
    try app.selectTab("settings")
    try app.tap("signOut")
    #expect(app.pendingWork == ["feed.fetch"])
    #expect { try app.finish("fetch") } throws: {
      if case MoveError.fault(.lateNavigation, _) = $0 { true } else { false }
    }
  }

  @Test func scenariosFinishWorkAndExpectFlags() throws {
    let results = try flow(
      """
      main:
        flags: { busy: false }
        transitions:
          send: { unless: busy, set: busy, start: request }
          sent: { after: request, clear: busy }
          failed: { after: request, steps: none }
      """,
      """
      scenarios:
        passes: [tap: send, expect: { flags: { busy: true }, pending: request }, finish: sent, expect: { pending: [] }]
        wrong: [tap: send, finish: failed, expect: { flags: { main.busy: false } }]
        unclear: [tap: send, finish: request]
        idle: [finish: sent]
        twice: [tap: send, tap: send]
      """
    ).runScenarios()
    #expect(
      results.map { $0.failures.first?.message } == [
        nil, "the flag 'busy' is not as expected",
        "'request' is on offer more than once; write 'main.sent' or 'main.failed'",
        "'main.sent' is not possible: 'main.request' is not pending",
        "'main.send' is not possible: its condition does not hold: 'busy' is true",
      ])
  }

  // MARK: Animations

  @Test(arguments: [
    ("{ present: a, animated: true }, { present: b }", true), ("{ present: a, animated: true }, dismiss", true),
    ("{ push: a, animated: true }, pop", true), ("{ push: a, animated: true }, { push: b }", false),
    ("{ push: a, animated: true }, { present: b }", false), ("{ present: a }, { present: b }", false),
    ("{ present: a, animated: true }, wait, { present: b }", false),
  ])
  func onlyWhatUIKitRefusesOverlaps(steps: String, isRefused: Bool) throws {
    let screens =
      "main: { stack: home }\nhome: { transitions: { go: [\(steps)] } }\na: { external: true }\nb: { external: true }"
    #expect(try labels(screens) == (isRefused ? ["overlapping-transition home.go"] : []))
  }

  @Test func aReplyCanArriveDuringADismissal() throws {
    let screens = """
      main: { transitions: { open: { present: form } } }
      form: { transitions: { save: [{ start: upload }, { dismiss: ~, animated: true }] } }
      done:
      """
    let events = "events: { uploaded: { after: upload, present: done, unless: done } }"
    #expect(try labels(screens, events) == ["overlapping-transition event:uploaded"])
  }

  // MARK: Lifecycle

  @Test(arguments: [("push: tour", true), ("present: tour, style: fullScreen", true), ("present: tour", false)])
  func aScreenThatAlwaysReopensIsADeadEnd(step: String, reopens: Bool) throws {
    let screens = """
      main: { stack: home }
      home: { flags: { seen: false }, transitions: { show: { when: appear, \(step) } } }
      tour: { transitions: { skip: close } }
      """
    #expect(try labels(screens) == (reopens ? ["dead-end tour"] : []))
    #expect(try labels(screens.replacing("when: appear", with: "when: appear, unless: seen, set: seen")) == [])
  }

  @Test func loadRunsOnceAndAppearOnEachReturn() throws {
    var app = Driver(
      try flow(
        """
        main: { stack: home }
        home:
          flags: { loads: { max: 5 }, shows: { max: 5 } }
          transitions:
            loaded: { when: load, increment: loads }
            shown: { when: appear, increment: shows }
            next: { push: other }
            sheet: { present: other }
        other:
        """))
    #expect(app.possibleMoves == ["home.loaded"])
    for name in ["loaded", "shown", "sheet"] { try app.tap(name) }
    try app.swipe()
    try app.tap("next")
    try app.back()
    #expect(app.possibleMoves == ["home.shown"])
    try app.tap("shown")
    #expect(app.flags == ["home.loads": "1", "home.shows": "2"])
  }

  // MARK: Tabs and what is hidden

  @Test func aTabIsWhereTheUserLeftItAtAnyDepth() throws {
    let pages = (0..<8).map { "p\($0): { transitions: { next: { push: p\($0 + 1) } } }\n" }.joined()
    let screens = "main: { tabs: [stack, other] }\nstack: { stack: p0 }\n\(pages)p8:\n"
    let jump = "other: { transitions: { jump: [{ select: stack }, { pop: ~, if: p8 }, { dismiss: ~, if: p7 }] } }"
    #expect(try labels(screens + jump) == ["invalid-close other.jump"])
    #expect(try labels(screens + "other: { transitions: { jump: { select: stack } } }") == [])
  }

  private let privacy: String = """
    main: { tabs: [home, settings], inspectable: true }
    home:
    settings:
      handlers: { show: { privacy: present }, hide: { privacy: dismiss } }
      transitions: { open: { show: privacy, guarded: true } }
    privacy: { transitions: { close: { hide: privacy, guarded: true } } }
    """

  @Test func theRunGoesOnAfterAHiddenNavigation() throws {
    let events = "events: { notification: { select: home } }"
    #expect(try labels(privacy, events) == ["hidden-navigation event:notification", "unhandled-hide privacy.close"])
    let before = privacy.replacing(", inspectable: true", with: "")
    #expect(try labels(before, events, version: 1) == ["hidden-navigation event:notification"])
  }

  // MARK: Corrections

  @Test func aRouterSeesOnlyTheTabItselfUnderAModal() throws {
    let direct = privacy.replacing(", inspectable: true", with: "")
    #expect(try labels(direct) == [])
    let nested = "\nstack: { stack: settings }"
    #expect(
      try labels(direct.replacing("[home, settings]", with: "[home, stack]") + nested) == [
        "unhandled-hide privacy.close"
      ])
    #expect(try labels(privacy.replacing("[home, settings]", with: "[home, stack]") + nested) == [])
  }

  @Test func aSoftDismissThatWaitsIsCompleted() throws {
    var app = Driver(
      try flow(
        """
        main: { transitions: { open: { present: spinner } } }
        spinner: { transitions: { ask: { present: prompt }, done: { dismiss: soft, when: background } } }
        prompt: { transitions: { ok: { dismiss: soft } } }
        """))
    for name in ["open", "ask", "done"] { try app.tap(name) }
    #expect(try app.tap("ok").dismissed == ["prompt", "spinner"])
  }

  @Test func theBackMenuLeadsPastAScreenWithoutABackButton() throws {
    let screens = """
      main: { stack: list }
      list: { transitions: { open: { push: locked } } }
      locked: { back: false, transitions: { help: { push: help } } }
      help:
      """
    let rest = "invariants: { stays: { screen: locked, neverLeftBy: back } }"
    #expect(try labels(screens, rest) == ["broken-invariant stays"])
    #expect(try labels(screens, rest, version: 1) == ["dead-end locked"])
    var app = Driver(try flow(screens))
    for name in ["open", "help"] { try app.tap(name) }
    try app.back(to: "list")
    #expect(app.route == ["main", "list"])
  }

  @Test func anUnwindActionRunsBeforeTheScreensClose() throws {
    let screens = """
      main: { transitions: { edit: { present: editor } } }
      editor: { transitions: { save: { unwind: main, action: { present: thanks } } } }
      thanks:
      """
    #expect(try labels(screens) == ["blocked-present editor.save"])
  }

  @Test func anUnwindReachesAnotherTab() throws {
    var app = Driver(
      try flow(
        """
        main: { tabs: [stack, shop] }
        stack: { stack: orders }
        orders: { transitions: { open: { push: order } } }
        order:
        shop: { transitions: { buy: { present: checkout } } }
        checkout: { transitions: { done: { unwind: orders } } }
        """))
    try app.tap("open")
    try app.selectTab("shop")
    for name in ["buy", "done"] { try app.tap(name) }
    #expect(app.route == ["main", "stack", "orders"])
  }

  // MARK: Independence

  @Test func independentFlagsAndWorkDoNotMultiply() throws {
    let keys = (0..<16).map {
      "send\($0): { unless: busy\($0), set: busy\($0), start: w\($0) }, got\($0): { after: w\($0), clear: busy\($0) }"
    }
    let flags = "flags: { \((0..<16).map { "busy\($0): false" }.joined(separator: ", ")) }"
    let page = "p0: { \(flags), transitions: { again: { push: p0 }, \(keys.joined(separator: ", ")) } }"
    #expect(try flow("main: { stack: p0 }\n" + page).check(options: CheckOptions(workLimit: 300_000)).labels == [])
  }

  @Test func flagsThatAreSetFarFromTheirUseAreFollowedOneAtATime() throws {
    let count = 16
    let links = (0..<count).map { "a\($0): { push: a\($0) }, b\($0): { push: b\($0) }" }.joined(separator: ", ")
    let pages = (0..<count).map {
      """
      a\($0): { transitions: { buy: { set: owns\($0) } } }
      b\($0): { transitions: { use: { if: owns\($0), push: c\($0) } } }
      c\($0): { transitions: { odd: { unless: owns\($0), dismiss: ~ } } }

      """
    }
    let flags = "flags: { \((0..<count).map { "owns\($0): false" }.joined(separator: ", ")) }"
    #expect(try labels("main: { stack: home }\nhome: { transitions: { \(links) } }\n" + pages.joined(), flags) == [])
  }

  // MARK: Mistakes

  @Test(arguments: [
    ("{ if: bussy, pop: ~ }", "bussy", "no screen or flag is named 'bussy'"),
    ("{ set: { plan: gold } }", "gold", "'plan' is free or paid, but this is 'gold'"),
    ("{ set: plan }", "plan }", "'plan' is not true or false, so it needs a value"),
    ("{ if: { tries: 4 }, pop: ~ }", "4 }", "'tries' is 0 to 3, but this is '4'"),
    ("{ if: { tries: '> 3' }, pop: ~ }", "'> 3'", "this never holds, since 'tries' counts from 0 to 3"),
    ("{ increment: busy }", "busy }", "'busy' is not a counter"),
    ("{ start: fetch }", "fetch", "no work is named 'fetch'"),
    ("{ weak: true, pop: ~ }", "weak", "'weak' goes with 'after'"),
    ("{ when: leave, pop: ~ }", "leave", "a 'leave' transition can change flags and work, but cannot navigate"),
    ("{ if: { main: bottom }, pop: ~ }", "bottom", "'main' takes true, false or top, but this is 'bottom'"),
    ("{ from: plan, pop: ~ }", "plan,", "no value of 'plan' is the name of a screen"),
  ])
  func aMistakeInTheNewKeysIsLocated(transition: String, at: String, message: String) throws {
    let line = "screens: { main: { transitions: { go: \(transition) } } }"
    let found = mistakes(
      in: "\(line)\nversion: 2\nstart: main\nflags: { busy: no, plan: [free, paid], tries: { max: 3 } }")
    #expect(found.map(\.message) == [message])
    let column = try #require(line.firstRange(of: at)).lowerBound.utf16Offset(in: line) + 1
    #expect(found.map { [$0.location.line, $0.location.column] } == [[1, column]])
  }

  @Test(arguments: [
    "{ set: busy }", "{ after: w, pop: ~ }", "{ when: appear, pop: ~ }", "wait", "{ pop: ~, animated: on }",
  ])
  func versionOneAsksForVersionTwo(transition: String) {
    let found = mistakes(in: "start: main\nscreens: { main: { transitions: { go: \(transition) } } }")
    #expect(found.map(\.help) == ["put `version: 2` at the top of the file"])
  }
}
