import AppAnalysis

struct InvalidClose: SourceRule {
  func describe(_ incident: Incident) -> Wording? {
    func wording(_ cause: String, help: String) -> Wording {
      Wording(
        rule: "invalid-close", message: "this closes nothing: \(incident.source) \(cause)", help: help,
        isHarmful: incident.spoilsTap && incident.isOnlyEffect)
    }
    switch incident.kind {
    case .popWithoutStack:
      return wording(incident.detail, help: "dismiss it where it is presented")
    case .popAtRoot:
      return wording("is the root of its navigation stack", help: "dismiss the stack where it is presented")
    case .nothingPresented:
      return wording("is not presented, and presents nothing", help: "pop it where it is pushed, or remove the call")
    case .nothingToDismiss where incident.detail.isEmpty:
      return wording("is neither pushed nor presented", help: "remove the call, or hide its control on this route")
    case .nothingToDismiss:
      return wording(
        "declares this dismiss, and is neither pushed nor presented",
        help: "declare dismiss in a view of \(incident.detail), or clear the state that presents it")
    case .emptyPath:
      return Wording(
        rule: "invalid-close", message: "this crashes: the path \(incident.detail) while \(incident.source) is shown",
        help: "check that the path has an element, or close the screen the way that it was opened", isHarmful: true)
    case .missingTarget:
      return Wording(
        rule: "missing-target",
        message: "\(incident.source) cannot go back to \(incident.target): there is none \(incident.detail)",
        help: "check that it is there first, or close in another way", isHarmful: true)
    default:
      return nil
    }
  }
}
