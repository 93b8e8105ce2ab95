import AppAnalysis
import AppSource
import FlowSpec

/// An app's graph, in the words of its source and with what `check` says of it.
package struct SourceMap {
  private let flow: Flow
  private let translation: Translation
  /// The transitions that make each navigation call.
  private var callers: [Location: [TransitionID]] = [:]
  private var screensByName: [String: ScreenID] = [:]
  /// The screens that are types, in the order of their lines.
  private let screensByFile: [String?: [ScreenID]]

  package init(_ source: SourceFlow) throws {
    let (flow, translation) = (try source.loaded.flow(), source.translation)
    (self.flow, self.translation) = (flow, translation)
    for (id, origin) in translation.transitionOrigins.sorted(by: { $0.key < $1.key }) {
      for call in origin.steps.map({ Location($0.place.span) }).distinct { callers[call, default: []].append(id) }
    }
    for id in flow.screens.ids { screensByName[flow.screens[id].name] = id }
    let types = flow.screens.ids.filter { translation.origin(of: $0).map { $0.type != nil && !$0.isLibrary } ?? false }
    let inOrder = types.sorted { flow.screens[$0].place.line < flow.screens[$1].place.line }
    screensByFile = Dictionary(grouping: inOrder) { flow.screens[$0].code?.file }
  }

  package func graph(showing report: Report, options: CheckOptions) -> Graph {
    var report = report
    let unread = report.coverage?.sites.filter { $0.status == .unread } ?? []
    report.path = flow.sources[0].path
    report.screenCount = flow.screens.count
    report.sources = sources(for: report.diagnostics, and: unread.map(\.location))
    var graph = flow.graph(options: options, showing: report)
    graph.relabel { translation.transitionOrigins[$0]?.label }
    for id in flow.screens.ids {
      if let origin = translation.origin(of: id), origin.isLibrary { graph.markAsLibrary(id, named: origin.name) }
    }
    for finding in report.diagnostics {
      if let id = transition(atFaultIn: finding) {
        graph.mark(finding, on: id, of: flow.transitions[id].screen)
      } else if let id = screensByName[finding.subject] ?? screen(at: finding.location) ?? lastScreen(of: finding) {
        graph.mark(finding, on: id)
      }
    }
    for site in unread {
      let code = CodeLocation(file: site.location.file, line: site.location.line)
      graph.mark(Graph.UnreadCall(code: code, reason: site.reason ?? ""), on: screen(at: site.location))
    }
    return graph
  }

  /// Many screens may call one helper. The one on the finding's trace is where it goes wrong.
  private func transition(atFaultIn finding: Diagnostic) -> TransitionID? {
    let candidates = callers[finding.failureLocation] ?? []
    let moves = finding.source?.moves ?? []
    let onTrace = moves.reversed().lazy.compactMap { move in
      candidates.first { id in
        flow.transitions[id].screen.map { move.screen == flow.screens[$0].name } ?? false
      }
    }
    return onTrace.first ?? candidates.first
  }

  private func lastScreen(of finding: Diagnostic) -> ScreenID? {
    finding.source?.moves.flatMap(\.route).last.flatMap { screensByName[$0] }
  }

  /// The nearest one that is declared above the place, or the one that the file's name says it extends.
  private func screen(at location: Location) -> ScreenID? {
    let declared = screensByFile[location.file] ?? []
    let extended = Files.name(of: location.file).prefix { $0 != "+" && $0 != "." }
    return declared.last { flow.screens[$0].place.line <= location.line } ?? declared.first
      ?? screensByName[String(extended)]
  }

  /// The page quotes a line for each place.
  private func sources(for findings: [Diagnostic], and others: [Location]) -> [SourceFile] {
    let notes = findings.flatMap { ($0.notes + $0.assumptions).compactMap(\.location) }
    let code = flow.screens.compactMap(\.code) + flow.transitions.compactMap(\.code)
    let files = (findings.map(\.location) + notes + others).map(\.file) + code.map(\.file)
    return files.distinct.compactMap { path in
      (try? Files.read(path)).map { SourceFile(path: path, text: SourceText(decoding: $0).text) }
    }
  }
}
