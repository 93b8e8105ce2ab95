import AppAnalysis

/// What goes wrong when the user acts during a wait.
struct Timing: SourceRule {
  func describe(_ incident: Incident) -> Wording? {
    let guarding = "disable the control, or set a flag, until the wait is over"
    switch incident.kind {
    case .late:
      return Wording(
        rule: "late-navigation",
        message: "this still \(incident.detail) when the user has left \(incident.source) during the wait",
        help: "cancel the work when the screen goes, or check that it is still in front", isHarmful: false)
    case .lateCrash:
      return Wording(
        rule: "late-navigation",
        message:
          "this crashes when the user has left \(incident.source) during the wait: the reference to it is unowned",
        help: "capture it as weak, or cancel the work when the screen goes", isHarmful: true)
    case .repeated where incident.circumstance == .raisesException:
      return Wording(
        rule: "duplicate-dispatch-crash", message: "a second tap during the wait raises an exception here",
        help: guarding, isHarmful: true)
    case .repeated:
      return Wording(
        rule: "duplicate-dispatch", message: "a second tap during the wait \(incident.detail) as well", help: guarding,
        isHarmful: false)
    default:
      return nil
    }
  }
}
