import AppAnalysis
import AppRules
import AppSource
import FlowSpec

/// Says what only version 2 can: that a screen acts as it appears, and that a tap navigates after a wait.
struct Timing {
  private(set) var translation: Translation
  /// The calls that the analysis has seen run after their screen has left.
  private let lateCalls: Set<Span>

  init(_ translation: Translation, findings: [SourceFinding]) {
    self.translation = translation
    lateCalls = Set(findings.filter { $0.rule == Rule.lateNavigation.rawValue }.map(\.place.span))
    for (id, origin) in translation.transitionOrigins.sorted(by: { $0.key < $1.key }) {
      guard let screen = flow.transitions[id].screen, flow.screens[screen].alert == nil else { continue }
      if origin.trigger == .tap, origin.steps.first?.isLate == true { addWait(to: id, of: screen, origin) }
      guard origin.trigger == .load || origin.trigger == .appear, !flow.screens[screen].isContainer else { continue }
      if origin.name.hasSuffix("Appear") { flow.transitions[id].trigger = .appear }
      if flow.transitions[id].trigger != .tap { addAlternative(to: id, of: screen, origin) }
    }
  }

  private var flow: Flow {
    _read { yield translation.assembler.flow }
    _modify { yield &translation.assembler.flow }
  }

  private func isFree(_ name: String, on screen: ScreenID) -> Bool {
    !flow.screens[screen].transitions.contains { flow.transitions[$0].name == name }
  }

  /// One of a screen's lifecycle transitions must run, and the app's data may well let the code do nothing.
  private mutating func addAlternative(to id: TransitionID, of screen: ScreenID, _ origin: ModelTransition) {
    let trigger = flow.transitions[id].trigger
    let name = trigger.rawValue + "WithoutNavigating"
    guard isFree(name, on: screen) else { return }
    let idle = translation.assembler.addTransition(name, of: screen, steps: [.nothing], at: Location(origin.place.span))
    flow.transitions[idle].trigger = trigger
  }

  /// The tap starts work, and its steps come after that. A flag stands for whatever stops a second tap.
  private mutating func addWait(to tap: TransitionID, of screen: ScreenID, _ origin: ModelTransition) {
    let old = flow.transitions[tap]
    let (name, flagName) = (old.name + "Reply", old.name + "Pending")
    guard isFree(name, on: screen), flow.screen(named: flagName) == nil else { return }
    let reply = translation.assembler.addTransition(
      name, of: screen, steps: old.steps, at: flow.location(of: old.place))
    let work = translation.assembler.addWork(old.name, endingIn: reply)
    flow.transitions[reply].from = old.from
    flow.transitions[reply].isWeak = !origin.steps.contains { lateCalls.contains($0.place.span) }
    translation.transitionOrigins[reply] = translation.transitionOrigins.removeValue(forKey: tap)
    flow.transitions[tap].steps = [.change(.start(work))]
    (flow.transitions[tap].from, flow.transitions[tap].isAsync) = (nil, false)
    guard !origin.isUnguardedAsync else { return }
    let flag = translation.assembler.addFlag(flagName, guarding: tap)
    flow.transitions[tap].steps.insert(.change(.set(flag, to: 1)), at: 0)
    flow.transitions[reply].steps.insert(.change(.set(flag, to: 0)), at: 0)
  }
}
