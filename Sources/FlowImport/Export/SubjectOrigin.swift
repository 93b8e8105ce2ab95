import AppAnalysis
import AppRules
import AppSource
import FlowSpec

/// The source code that one screen or transition of an exported flow was translated from.
struct SubjectOrigin {
  /// The locations at which `check` can report a finding about the subject.
  let locations: [Location]
  /// The model's names for a screen and its descendants, or for a transition's screen. Nil stands for an app event.
  private let screenNames: [String?]

  /// Returns the origin of each screen and transition of `translation`, by the subject that `lint` gives it.
  static func makeTable(for translation: Translation) -> [String: SubjectOrigin] {
    let (flow, model) = (translation.assembler.flow, translation.model)
    let stepsByTarget = Dictionary(grouping: model.transitions.flatMap(\.steps), by: \.target)
    var origins: [String: SubjectOrigin] = [:]
    for (id, modelIndex) in zip(flow.screens.ids, translation.screenOrigins) {
      let screens = reachable(from: [modelIndex]) { model.screens[$0].held }.map { model.screens[$0] }
      // `check` reports a dead end at the call that opens it.
      let openingCalls = stepsByTarget[modelIndex, default: []].map(\.place)
      origins[flow.screens[id].name] = SubjectOrigin(
        locations: (screens.map(\.place) + openingCalls).map { Location($0.span) }, screenNames: screens.map(\.name))
    }
    for (id, transition) in translation.transitionOrigins {
      origins[flow.subject(of: id)] = SubjectOrigin(
        locations: transition.sourceLocations, screenNames: [transition.screen.map { model.screens[$0].name }])
    }
    return origins
  }

  /// Ranks the subjects that share the location of `finding`, as the callers of one helper do. The subject that occurs
  /// last in the finding's trace ranks highest, and then the one whose screen the finding names.
  func rank(for finding: SourceFinding) -> (Int, Int) {
    let traceIndex = finding.trace.lastIndex { event in
      screenNames.contains(event.screen) && event.span.map { locations.contains(Location($0)) } == true
    }
    return (traceIndex ?? -1, screenNames.contains(finding.subject) ? 1 : 0)
  }
}

extension ModelTransition {
  /// The locations of its navigation calls and of its handler.
  var sourceLocations: [Location] { (steps.map(\.place) + [place]).map { Location($0.span) } }
}
