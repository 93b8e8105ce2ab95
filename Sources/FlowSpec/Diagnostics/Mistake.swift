/// Something that makes a file no well-formed flow.
struct Mistake: Error, Hashable {
  var rule: Rule
  var place: Place
  var message: String
  var help: String?
  var related: Related?

  struct Related: Hashable {
    var message: String
    var place: Place
  }

  init(_ rule: Rule = .invalidFlow, at place: Place, _ message: String, help: String? = nil, related: Related? = nil) {
    self.rule = rule
    self.place = place
    self.message = message
    self.help = help
    self.related = related
  }
}

extension Report {
  /// Each mistake is listed once, though aliases may have led the reader to it many times.
  init(mistakes: [Mistake], sources: [SourceFile]) {
    var seen: Set<Mistake> = []
    let findings = mistakes.filter { seen.insert($0).inserted }.map { mistake in
      let location = mistake.place.location(in: sources)
      return Diagnostic(
        rule: mistake.rule, severity: .error, subject: location.spelled, location: location, message: mistake.message,
        help: mistake.help,
        notes: mistake.related.map { [Finding.Note($0.message, at: $0.place.location(in: sources))] } ?? [])
    }
    self.init(path: sources[0].path, diagnostics: findings.sorted { $0.location < $1.location }, sources: sources)
  }
}
