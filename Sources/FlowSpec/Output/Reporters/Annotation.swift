/// A message on one line of one file, which is all that Xcode, GitHub and GitLab can show.
struct Annotation {
  var rule: Rule
  /// Nil if it only points to a finding that another annotation reports.
  var severity: Severity?
  var message: String
  var location: Location
  /// What it is about, in words that stay the same when lines move.
  var identity: String
}

extension DiagnosticGroup {
  /// At its place in the flow.
  var annotation: Annotation {
    Annotation(
      rule: example.rule, severity: example.severity, message: message, location: location,
      identity: example.source?.id ?? example.cause?.message
        ?? (example.rule.canBeSilenced ? example.subject : example.message))
  }

  /// At the app's code, for each finding that names some. Only the first counts, so that one cause stays one report.
  var codeAnnotations: [Annotation] {
    diagnostics.enumerated().compactMap { index, finding in
      finding.code.map {
        Annotation(
          rule: finding.rule, severity: index == 0 ? finding.severity : nil,
          message: "\(finding.subject): \(finding.message)", location: $0.location,
          identity: "code of \(finding.subject)")
      }
    }
  }

  /// The message, with the subjects that share the cause.
  var messageWithSubjects: String {
    diagnostics.count == 1
      ? message : "\(message) (affects \(diagnostics.map { "'\($0.subject)'" }.listed(with: "and")))"
  }

  /// The other places that explain it: the first `most` of its subjects, and its notes.
  package func relatedNotes(most: Int) -> [Finding.Note] {
    guard diagnostics.count > 1 else {
      return example.notes + example.assumptions.map { Finding.Note("assumes: \($0.message)", at: $0.location) }
    }
    let rest = diagnostics.count - most
    return diagnostics.prefix(most).map { Finding.Note("affects \($0.subject)", at: $0.location) }
      + (rest > 0 ? [Finding.Note("affects \(rest) more, which `--format json` lists")] : [])
      + example.notes.filter { $0.location != location }
  }

  /// The trace's moves, folded to about `most`. A gesture has no place of its own, so it stays at the last one.
  package func traceNotes(most: Int) -> [(message: String, location: Location)] {
    if let source = example.source { return source.traceNotes(most: most, startingAt: location) }
    guard let trace = example.trace else { return [] }
    guard !trace.steps.isEmpty else { return [("at launch: \(trace.launchRoute.folded)", example.location)] }
    var place = trace.steps.lazy.compactMap(\.location).first ?? example.location
    return trace.lines(breaking: example.rule, most: most).map { line in
      guard let number = line.number else { return (line.move, place) }
      place = trace.steps[number - 1].location ?? place
      return ("\(number). \(line.move) → \(line.outcome)", place)
    }
  }
}

extension CodeLocation {
  package var location: Location { Location(file: file, line: line ?? 1, column: 1, length: 1) }
}

/// Gives each annotation a digest by which a CI service knows it again in a later run.
struct Fingerprints {
  private var counts: [String: Int] = [:]

  /// Equal annotations are numbered, because a service shows equal fingerprints as one.
  mutating func next(for annotation: Annotation, inFlow flow: String) -> String {
    let key = JSON([flow, annotation.rule.rawValue, annotation.identity]).text
    counts[key, default: 0] += 1
    // FNV-1a, since the standard hasher differs from run to run.
    let hash = "\(key)\(counts[key] ?? 0)".utf8.reduce(0xCBF2_9CE4_8422_2325 as UInt64) {
      ($0 ^ UInt64($1)) &* 0x100_0000_01B3
    }
    let digits = String(hash, radix: 16)
    return String(repeating: "0", count: 16 - digits.count) + digits
  }
}
