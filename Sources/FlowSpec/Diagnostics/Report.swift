/// Everything that checking one flow found.
public struct Report: Sendable {
  /// The flow's own file.
  public var path: String
  /// In the order of file, line, column and rule. Silenced findings are left out.
  public var findings: [Finding]
  /// Remarks that fail nothing, such as an `ignore` that silences nothing.
  public var notes: [Finding.Note] = []
  public var screenCount: Int = 0
  /// Screens that are never opened but are not called unreachable, because undescribed or faulting code opens them.
  public var unchecked: [String] = []
  package var sources: [SourceFile]
  /// Only in a report on an app's source.
  package var coverage: SourceCoverage?
  /// The same findings as `findings`, with the details of those in source.
  package var diagnostics: [Diagnostic] {
    didSet { findings = diagnostics.map(\.finding) }
  }

  package init(
    path: String, diagnostics: [Diagnostic], notes: [Finding.Note] = [], screenCount: Int = 0,
    unchecked: [String] = [], sources: [SourceFile]
  ) {
    (self.path, self.diagnostics, findings) = (path, diagnostics, diagnostics.map(\.finding))
    (self.notes, self.screenCount, self.unchecked, self.sources) = (notes, screenCount, unchecked, sources)
  }
}

extension [Report] {
  package func count(of severity: Severity) -> Int {
    reduce(0) { $0 + $1.diagnostics.count { $0.severity == severity } }
  }

  package var screenCount: Int { reduce(0) { $0 + $1.screenCount } }
}
