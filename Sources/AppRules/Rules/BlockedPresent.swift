import AppAnalysis

struct BlockedPresent: SourceRule {
  func describe(_ incident: Incident) -> Wording? {
    let (source, target, detail) = (incident.source, incident.target, incident.detail)
    switch incident.kind {
    case .presentWhileCovered:
      return Wording(
        rule: "blocked-present", message: "\(target) never appears: \(source) is already presenting \(detail)",
        help: "dismiss \(detail) first and present in the completion, or present from the screen on top",
        isHarmful: incident.spoilsTap)
    case .presenterCovered:
      return Wording(
        rule: "blocked-present", message: "\(target) does not appear: \(source) is already presenting \(detail)",
        help: "close \(detail) in the same action, or move the modifier into it", isHarmful: incident.spoilsTap)
    case .presentOutsideWindow:
      let isEarly = incident.circumstance == .isNotYetInWindow
      return Wording(
        rule: "blocked-present", message: "\(target) never appears: \(source) \(detail)",
        help: isEarly
          ? "present from viewDidAppear, or once \(source) is on screen"
          : "present from a screen that is still in the window",
        isHarmful: incident.spoilsTap || isEarly && incident.cause == .lifecycle && incident.timing == .any)
    case .presentWhileDetached:
      return Wording(
        rule: "blocked-present",
        message: "\(target) is presented while \(source) \(detail), which UIKit warns of and may refuse",
        help: "present from viewDidAppear", isHarmful: false)
    case .presentDuringTransition:
      return Wording(
        rule: "overlapping-transition", message: "\(target) never appears: \(source) \(detail)",
        help: "present in the completion of that transition, from a screen that stays", isHarmful: incident.spoilsTap)
    case .dismissDuringTransition:
      return Wording(
        rule: "overlapping-transition",
        message: "\(target) may stay: it is dismissed while it is still being presented",
        help: "dismiss in the completion of present, or present without animation", isHarmful: false)
    case .popDuringTransition:
      return Wording(
        rule: "overlapping-transition", message: "this pop may be dropped: \(target) is still being presented",
        help: "pop in the completion of present, or when \(target) closes", isHarmful: false)
    default:
      return nil
    }
  }
}
