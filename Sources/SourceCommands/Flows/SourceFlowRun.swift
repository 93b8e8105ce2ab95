import CommandSupport
import FlowImport
import FlowSpec

/// One run of `graph`, `path` or `test` with `--source`.
package struct SourceFlowRun {
  private let invocation: Invocation
  private let settings: Settings
  private let paths: [String]
  private let session: Session

  package init(_ invocation: Invocation) throws {
    self.invocation = invocation
    settings = try Settings(invocation)
    paths = settings.paths(given: invocation.paths)
    if let flow = paths.first(where: Files.isFlow) {
      throw Failure("'\(flow)' is a flow, and --source reads source", help: "leave out `--source`")
    }
    session = Session(paths: paths, settings: settings, usesCache: !invocation.has(.noCache))
  }

  package func graph() throws -> ExitStatus {
    let request = try PictureRequest(invocation)
    let inputs = [settings.file, settings.flow].compactMap(\.self)
    if let name = invocation.value(of: .changes) {
      if let other = [Option.ownership, .focus, .depth].first(where: invocation.has) {
        throw Failure("--since and \(other.name) cannot be used together")
      }
      let revision = try Revision(mergeBaseWith: name, paths: paths)
      if let remark = revision.remark { Terminal.say(remark) }
      let new = try read().app.models
      let old = try Progress.showing { try revision.check(like: session, progress: $0) }?.app.models ?? []
      try request.write(ChangeSketch(from: old, to: new, revision: name).sketch, sparing: inputs)
    } else if invocation.has(.ownership) {
      try request.write(ownership(in: read()), sparing: inputs)
    } else {
      let check = try read()
      let source = try flow(of: check)
      let map = try SourceMap(source)
      var report = check.report
      report.diagnostics.removeAll { !$0.isCertain && !invocation.has(.possible) }
      let graph = Progress.showing { map.graph(showing: report, options: $0.options(invocation, for: "the app")) }
      try request.write(graph, sparing: inputs)
    }
    return .success
  }

  /// The analysis knows the app's state, so its own way is the one shown, unless a flow's is needed.
  package func path() throws -> ExitStatus {
    let check = try read()
    let source = try flow(of: check)
    let flow = try source.loaded.flow()
    guard let screen = flow.screen(named: invocation.operands[0]), !source.isCorrected(flow) else {
      return try Command.showPath(in: flow, invocation)
    }
    guard let way = source.way(to: screen) else {
      (invocation.has(.scenario) ? Terminal.messages : Terminal.results)
        .write("no known moves reach '\(invocation.operands[0].printable)'\n")
      CoverageReporter(check.coverage, palette: Terminal.messages.palette).caveat.map { Terminal.say("note: " + $0) }
      return .findings
    }
    guard !invocation.has(.scenario) else { return try Command.showPath(in: flow, invocation) }
    let output = Terminal.results
    let reporter = TextReporter(palette: output.palette)
    let assumed = way.assumptions.map { reporter.remark("assumes", $0.message, at: $0.location) }
    output.write((way.table(most: .max, palette: output.palette) + assumed).map { $0 + "\n" }.joined())
    return .success
  }

  package func test() throws -> ExitStatus {
    guard settings.flow != nil else {
      throw Failure(
        "there are no scenarios to run on the source",
        help: "write them in a flow file, and name that as `flow` in .flowcheck.yaml")
    }
    return try Command.runScenarios(invocation) { [try flow(of: read()).loaded] }
  }

  private func ownership(in check: SourceCheck) throws -> Sketch {
    var ownership = OwnershipSketch(check.app)
    if let type = invocation.value(of: .focus) {
      guard ownership.types.contains(type) else { throw Failure(unknown: "type", type, among: ownership.types) }
      ownership.focus(on: type, depth: invocation.number(of: .depth) ?? 1)
    }
    return ownership.sketch
  }

  private func read() throws -> SourceCheck {
    let check = try Progress.showing { progress in try session.diagnostics { progress.update($0) } }
    try check.requireApp(in: paths)
    return check
  }

  private func flow(of check: SourceCheck) throws -> SourceFlow {
    let title = Files.canonical(paths.count == 1 ? paths[0] : ".").split(separator: "/").last.map(String.init)
    return try SourceFlow(check.app, title: title ?? "app", corrections: settings.flow)
  }
}
