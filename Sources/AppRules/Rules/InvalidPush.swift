import AppAnalysis

struct InvalidPush: SourceRule {
  func describe(_ incident: Incident) -> Wording? {
    let (source, target) = (incident.source, incident.target.isEmpty ? "the screen" : incident.target)
    switch incident.kind {
    case .pushWithoutStack:
      let help =
        switch incident.circumstance {
        case .hasJustLeft: "keep the navigation controller in a constant before popping, and push on that"
        case .isNewInstance: "push from the instance that is on screen"
        default: "show \(source) inside a navigation stack, or present from here"
        }
      return Wording(
        rule: "invalid-push", message: "\(target) never appears: \(source) \(incident.detail)",
        help: help, isHarmful: incident.spoilsTap && incident.isOnlyEffect)
    case .pushOfContainer:
      return Wording(
        rule: "invalid-push",
        message: "pushing \(target) raises an exception: a navigation controller or an alert cannot be pushed",
        help: "present it, or push its root screen", isHarmful: true)
    default:
      return nil
    }
  }
}
