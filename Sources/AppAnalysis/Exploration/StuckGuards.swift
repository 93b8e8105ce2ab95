import AppSource

/// Finds state that a move sets to keep itself from being made twice, that other code clears, and that on some route
/// nothing can clear. It may be a flag, a case, a counter, an optional, or whether a control is enabled.
struct StuckGuards {
  let explorer: Explorer

  func report() {
    for visit in explorer.frontier.explored where !visit.hasUntriedMoves {
      guard let earlier = visit.variantOf, let top = visit.state.stage.top, top == earlier.state.stage.top,
        !visit.state.stage[top].isWaiting
      else { continue }
      for flag in Frontier.differences(of: visit, from: earlier) {
        var tried: Set<UInt64> = []
        for edge in earlier.edges
        where edge.opens && earlier.readers[flag.name]?.contains(edge.trigger.identity) == true {
          guard tried.insert(edge.trigger.identity).inserted,
            let incident = incident(of: edge.trigger, by: flag, in: visit, unlike: earlier, on: top)
          else { continue }
          explorer.judge.add(incident, in: visit.state, history: visit.history)
        }
      }
    }
  }

  private func incident(
    of trigger: Trigger, by flag: Visit.Observation, in visit: Visit, unlike earlier: Visit, on top: ObjectID
  ) -> Incident? {
    let (state, object) = (visit.state, visit.state.heap[flag.object])
    let own = earlier.edges.filter { $0.trigger.identity == trigger.identity }
    let variable = MoveLog.FlagWrite.variable(flag.name, of: object)
    let isReset = { (write: MoveLog.FlagWrite) in write.variable == variable && write.summary == flag.summary }
    let idle = [object.type, state.heap[top].type].flatMap {
      explorer.scheduler.coverage.neverRun(assigning: flag.name, in: $0)
    }
    let isNeverCalled = { (function: Function) in self.isNeverCalled(function, of: object.type) }
    guard trigger.cause == .tap || trigger.cause == .event,
      let place = object.fields.first(where: { $0.name == flag.name })?.place,
      own.contains(where: { $0.writes.contains { $0.variable == variable && $0.place == place } }),
      let reset = explorer.judge.flagWrites[variable]?.first(where: isReset)?.place
        ?? idle.first(where: isNeverCalled)?.place,
      // What only far-off code clears, as logging out does, is meant to happen once.
      reset.span.file == place.span.file || own.contains(where: { isCleared(after: $0, by: isReset) }),
      !mayBeCleared(variable, of: flag.object, from: visit, without: trigger, on: top),
      doesNothing(trigger, to: variable, in: state)
    else { return nil }

    var incident = Incident(
      .stuckGuard, at: place, source: state.name(of: top), target: trigger.action, detail: flag.name.text)
    incident.related = [("it is cleared here, but not on this route", reset.span)]

    incident.assumptions = idle.filter { !isNeverCalled($0) }.prefix(1).map {
      Assumption(
        .unreadCode, at: $0.place.span,
        "\($0.name), which assigns to \(flag.name) and which no known code calls, does not run")
    }
    return incident
  }

  /// True for a delegate's method that the model would have called, if the object had been made the right delegate.
  private func isNeverCalled(_ function: Function, of type: TypeInfo) -> Bool {
    let program = explorer.scheduler.program
    guard function.parameters.first.map({ $0.label == nil }) == true,
      function.header.attributes.isEmpty, !function.marks.contains(.override),
      type.lineage.contains(where: { $0.protocols.contains(where: \.isLibrary) })
    else { return false }
    return !program.relevance.isMentioned(function.name)
      && !program.callbacks(of: type).contains { $0.method.function === function }
  }

  /// True if a move of the screen that the edge opens clears it.
  private func isCleared(after edge: Visit.Edge, by isReset: (MoveLog.FlagWrite) -> Bool) -> Bool {
    edge.target?.explored.edges.contains { $0.writes.contains(where: isReset) } == true
  }

  /// Leaving the screen and opening another like it clears nothing that was this one's own.
  private func mayBeCleared(
    _ variable: UInt64, of id: ObjectID, from visit: Visit, without trigger: Trigger, on top: ObjectID
  ) -> Bool {
    let outlivesScreen = visit.state.heap[id].origin.move < visit.state.heap[top].origin.move
    let screen = Shapes(visit.state).identity(of: top)
    return visit.leads {
      $0.isUpToUser && $0.trigger.identity != trigger.identity && (outlivesScreen || !$0.closed.contains(screen))
    } to: {
      $0.writes.contains { $0.variable == variable } || $0.target?.explored.absorbedWrites.contains(variable) == true
    }
  }

  func doesNothing(_ trigger: Trigger, to variable: UInt64, in state: AppState) -> Bool {
    guard let offered = explorer.offers.triggers(in: state).first(where: { $0.identity == trigger.identity }) else {
      return false
    }
    explorer.scheduler.budget.renew()
    return explorer.scheduler.play(offered, in: state).allSatisfy {
      $0.log.steps.isEmpty && !$0.log.writes.contains { $0.variable == variable }
    }
  }
}
