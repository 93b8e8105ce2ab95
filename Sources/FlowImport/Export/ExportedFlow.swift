import AppAnalysis
import AppSource
import FlowSpec

/// The model of `check` as a flow file, with a summary of what the flow leaves out.
package struct ExportedFlow: Sendable {
  package let yaml: String
  package let screenCount: Int
  package let transitionCount: Int
  /// One note for each screen that no known code opens.
  package let externalScreenNotes: [Finding.Note]
  /// The number of findings of `lint` that the flow ignores.
  package let ignoredFindingCount: Int
  package let unexpressedFindings: UnexpressedFindings

  /// Exports `check` in format `version`, with `ruleLevels` as the flow's `rules`.
  ///
  /// The paths in `check` are relative to `root`, and the flow's `code` keys to `outputDirectory`. Throws if the flow
  /// would not load in `lint`.
  package init(
    _ check: SourceCheck, version: Int, ruleLevels: [Rule: RuleLevel] = [:], root: String = ".",
    outputDirectory: String
  ) throws {
    let translation = Self.translate(check, version: version)
    var flow = translation.assembler.flow
    flow.levels = ruleLevels
    let (root, outputDirectory) = (Files.canonical(root), Files.canonical(outputDirectory))
    var writer = FlowWriter(flow: flow) { code in
      "\(Files.relative(Files.tidied(root + "/" + code.file), to: outputDirectory)):\(code.line ?? 1)"
    }

    // Lint the text, not `flow`, so that the findings are exactly those of `lint` on the written file.
    let lintFindings = try Flow(yaml: writer.lines.joined(separator: "\n")).check().diagnostics
    let comparison = FindingComparison(lintFindings: lintFindings, check: check, translation: translation)
    writer.annotations = Annotations(translation, comparison: comparison)

    unexpressedFindings = comparison.unexpressedFindings
    let header = [
      importMark, "# Put corrections in a flow file of your own that lists this one under `include`.", releaseMark,
      "# " + unexpressedFindings.summary,
    ]
    yaml = (header + writer.lines).joined(separator: "\n") + "\n"
    screenCount = translation.screenOrigins.count
    transitionCount = flow.transitions.count
    ignoredFindingCount = comparison.unconfirmedFindings.count
    externalScreenNotes = flow.screens.filter(\.isExternal).map {
      Finding.Note("no code is known to open '\($0.name)', so it is external", at: flow.location(of: $0.place))
    }
  }

  private static func translate(_ check: SourceCheck, version: Int) -> Translation {
    var assembler = FlowAssembler(path: ".")
    assembler.flow.version = version
    var translation = Translation(MergedModel(check.app.models), naming: ExportNaming(check.tree), into: assembler)
    // `lint` does not report an external screen, so one that is certainly unreachable must not be external.
    let unreachable = check.report.diagnostics.filter { $0.rule == .unreachableScreen && $0.isCertain }
    let locations = Set(unreachable.map(\.location))
    for (index, origin) in translation.screenOrigins.enumerated()
    where locations.contains(Location(translation.model.screens[origin].place.span)) {
      translation.assembler.flow.screens[index].isExternal = false
    }
    return version > 1 ? Timing(translation, findings: check.app.findings).translation : translation
  }
}
