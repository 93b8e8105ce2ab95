import AppSource

/// Decides which references on the reported cycles can be weak without changing what the app does.
///
/// A reference can if every object that it ever refers to has another owner for as long as the reference is in use.
/// Any subset of the accepted references can be weakened together.
struct WeakeningAnalysis {
  private let program: Program
  private let execution: ExecutionRecord
  private let assignments: AssignmentCoverage
  private let candidates: [StrongReference: WeakeningCandidate]
  private let states: [StateOwners]
  private var accepted: Set<StrongReference> = []
  /// The references that own the targets of the accepted ones.
  private var required: Set<StrongReference> = []
  private var hazards: [StrongReference: WeakReferenceHazard] = [:]

  init(_ explorer: Explorer, otherProducts: [Product]) {
    (program, execution) = (explorer.scheduler.program, explorer.scheduler.coverage.execution)
    assignments = AssignmentCoverage(program: program, execution: execution, otherProducts: otherProducts)
    candidates = explorer.judge.leaks.candidates
    states = (explorer.frontier.added.map(\.state) + execution.states).map(StateOwners.init)
  }

  /// Returns `incidents` with a hazard on each link of a certain cycle that has to stay strong.
  mutating func annotate(_ incidents: [Incident]) -> [Incident] {
    let cycles = incidents.indices.filter { incidents[$0].kind == .cycle && incidents[$0].assumptions.isEmpty }
    // The link that a cycle is reported at comes first, since an accepted link can rule out another.
    let reported = cycles.flatMap { index in incidents[index].links.filter { $0.place == incidents[index].place } }
    for reference in (reported + cycles.flatMap { incidents[$0].links }).compactMap(\.reference) { decide(reference) }
    var incidents = incidents
    for index in cycles {
      for link in incidents[index].links.indices {
        incidents[index].links[link].hazard = incidents[index].links[link].reference.flatMap { hazards[$0] }
      }
    }
    return incidents
  }

  private mutating func decide(_ reference: StrongReference) {
    guard !accepted.contains(reference), hazards[reference] == nil, let candidate = candidates[reference] else {
      return
    }
    let search = OwnerSearch(reference, besides: accepted, program: program)
    hazards[reference] = findHazard(for: candidate, reference: reference, search: search)
    guard hazards[reference] == nil else { return }
    accepted.insert(reference)
    required.formUnion(search.requiredReferences)
  }

  private func findHazard(for candidate: WeakeningCandidate, reference: StrongReference, search: OwnerSearch)
    -> WeakReferenceHazard?
  {
    if case .property(let variable) = candidate.declaration,
      variable.property.marks.contains(.isStatic) || !variable.property.canBeWeak
        || program.wrapperAttribute(of: variable) != nil
    {
      return .notOptionalVariable
    }
    for state in states {
      if let hazard = search.findHazard(in: state) { return hazard }
    }
    if required.contains(reference) || execution.soleOwners.contains(reference) { return .soleOwner(of: nil) }
    let owners = search.owningProperties.sorted { $0.key < $1.key }.map(\.value)
    if let span = owners.lazy.compactMap(assignments.findUnexecutedRelease).first { return .unanalyzedRelease(span) }
    return assignments.findHazard(for: candidate) ?? DeferredUses(program: program).findHazard(for: candidate)
  }
}
