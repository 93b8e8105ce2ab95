/// Gathers a flow's findings, applying its `rules` and `ignore` lists.
struct FindingList {
  let flow: Flow
  private let silences: Bool
  private var findings: [Diagnostic] = []
  private var usedIgnores: Set<Ignore> = []

  init(flow: Flow, silences: Bool) {
    self.flow = flow
    self.silences = silences
  }

  mutating func isSilenced(_ problem: Problem) -> Bool { isSilenced(problem.rule, about: problem.subject) }

  mutating func add(_ problem: Problem, _ wording: Wording, trace: Trace? = nil) {
    add(
      problem.rule, wording, subject: flow.name(of: problem.subject), at: flow.location(of: problem.subject),
      code: flow.code(of: problem.subject), trace: trace)
  }

  mutating func add(_ cycle: RetainCycle) {
    guard !isSilenced(.retainCycle, about: cycle.subject) else { return }
    add(
      .retainCycle, cycle.wording, subject: cycle.name, at: cycle.location, code: cycle.subject.flatMap(flow.code),
      trace: nil)
  }

  func inOrder() -> [Diagnostic] {
    // Findings are large, so their keys are sorted in their place.
    let keys = findings.map { ($0.location.file, $0.location.line, $0.location.column, $0.rule.rawValue, $0.subject) }
    var sorted = keys.indices.sorted { keys[$0] < keys[$1] }.map { findings[$0] }
    sorted.placeSharedCauses()
    return sorted
  }

  func notesOnUnusedIgnores() -> [Finding.Note] {
    let ignores =
      flow.screens.flatMap(\.ignores) + flow.transitions.flatMap(\.ignores) + flow.coordinators.flatMap(\.ignores)
    // A correction can make an imported `ignore` unused, and nobody is to edit the imported file.
    let isImported = flow.sources.map { $0.text.hasPrefix(importMark) }
    return Set(ignores).subtracting(usedIgnores).filter { !isImported[$0.place.file.index] }
      .sorted { ($0.place.file, $0.place.line, $0.place.column) < ($1.place.file, $1.place.line, $1.place.column) }
      .map { Finding.Note("ignoring \($0.rule.rawValue) here silences nothing", at: flow.location(of: $0.place)) }
  }

  private mutating func isSilenced(_ rule: Rule, about subject: Subject?) -> Bool {
    let ignores = subject.map(flow.ignores)?.filter { $0.rule == rule } ?? []
    usedIgnores.formUnion(ignores)
    return silences && (!ignores.isEmpty || flow.levels[rule] == .off)
  }

  private mutating func add(
    _ rule: Rule, _ wording: Wording, subject: String, at location: Location, code: CodeLocation?, trace: Trace?
  ) {
    findings.append(
      Diagnostic(
        rule: rule,
        severity: flow.levels[rule].map { $0 == .error ? .error : .warning } ?? rule.defaultSeverity,
        subject: subject, location: location, message: wording.message, help: wording.help, notes: wording.notes,
        cause: wording.cause, code: code, trace: trace))
  }
}
