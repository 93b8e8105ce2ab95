import AppAnalysis
import AppSource

/// On an iPad, action sheets and share sheets are popovers, and a popover without an anchor raises an exception.
enum Popovers {
  private static let anchors: [Name] = ["sourceView", "sourceItem", "barButtonItem"]

  /// Apple's own example sets the anchor after `present`, so the check waits for the code at hand to return.
  static func checkAnchor(of screen: ObjectID, style: Name?, _ app: Actions) {
    guard app.index.product.runsOnIPad else { return }
    let base = UIKitTypes.libraryBase(of: app.state.heap[screen].type)
    let kind =
      app.stage[screen].role == .alert ? "action sheet" : base == "UIActivityViewController" ? "share sheet" : "popover"
    var isPopover = Formula(style == "popover" || kind == "share sheet" && style == "automatic")
    if app.stage[screen].role == .alert { isPopover = Alerts.isActionSheet(screen, app) }
    guard !isPopover.isNever, app.state.heap[screen].origin.unknown == nil else { return }
    app.post(Job(.now, at: app.place) { app in report(screen, kind, if: isPopover, app) })
  }

  private static func report(_ screen: ObjectID, _ kind: String, if isPopover: Formula, _ app: Actions) {
    let controller = app.memory.part(Presenting.controller, of: screen, type: Presenting.controllerType)
    if let delegate = app.memory.read("delegate", of: controller) {
      app.tell(delegate, "prepareForPopoverPresentation", labels: [nil], [.object(controller)])
    }
    let isAnchored = anchors.reduce(Formula.never) { $0.or(isSet(app.memory.read($1, of: controller) ?? .null, app)) }
    guard app.logic.allows(isPopover.and(Devices.isRegularPad(app)).and(!isAnchored)) else { return }
    let object = app.state.heap[screen]
    var incident = Incident(.unanchored, at: app.job.place, target: kind)
    incident.related = [("the \(kind) is made here", object.origin.place.span)]
    (incident.isLocal, incident.requiresIPad) = (true, true)
    if object["preferredStyle"]?.alternatives.contains(where: { $0.constantName == nil }) == true {
      incident.assumptions = [Assumption(.unknownValue, at: object.origin.place.span, "its style is actionSheet")]
    } else if app.logic.dependsOnPresence(isAnchored) {
      incident.assumptions = [
        Assumption(.unknownValue, at: app.job.place.span, "the view that it is anchored to can be missing")
      ]
    } else if object["$hasEscaped"] != nil {
      incident.assumptions = [
        Assumption(.unreadCode, at: object.origin.place.span, "the library that it is passed to gives it no anchor")
      ]
    }
    app.steps.report(incident)
  }

  /// An unknown view counts as an anchor, though its type may be optional.
  private static func isSet(_ value: Value, _ app: Actions) -> Formula {
    guard case .choice(let choice) = app.logic.simplified(value) else {
      return Formula(!app.logic.simplified(value).isNil)
    }
    return choice.condition.and(isSet(choice.then, app)).or((!choice.condition).and(isSet(choice.otherwise, app)))
  }
}
