import AppAnalysis

/// What is still held that should have gone, and what has gone that is still needed.
struct Retention: SourceRule {
  func describe(_ incident: Incident) -> Wording? {
    let source = incident.source
    switch incident.kind {
    case .cycle:
      let message =
        switch incident.circumstance {
        case .hasAppLifetime: "\(source) is in a cycle of strong references, though it lives as long as the app"
        case .isRetainedBySystem: "\(source) leaks on every visit: the system still holds it after it has left"
        default: "\(source) leaks on every visit: it is in a cycle of strong references"
        }
      return Wording(
        rule: "retain-cycle", message: message, help: CycleAdvice(incident).help, isHarmful: incident.timing != .rare)
    case .heldAfterLeaving:
      let screen = incident.target.isEmpty || incident.target == source ? "it" : incident.target
      return Wording(
        rule: "retention-leak",
        message:
          "one more \(source) leaks each time \(screen) is left by \(incident.detail): nothing takes it out again",
        help: "remove it on every way out, the back button and a swipe too", isHarmful: incident.timing != .rare)
    case .ownerFreed:
      return Wording(
        rule: "missing-coordinator",
        message: "a tap on \(incident.target) does nothing: \(source) is gone by then, since \(incident.detail)",
        help: "keep \(source) in a property for as long as its screens are up", isHarmful: true)
    default:
      return nil
    }
  }
}
