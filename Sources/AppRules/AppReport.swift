import AppAnalysis
import AppSource

/// The models of a repository's products, and what the rules find in them.
package struct AppReport: Sendable {
  package var models: [AppModel] = []
  /// In the order of their places. Code that products share gives one finding.
  package var findings: [SourceFinding] = []
  /// Those of all products, each once with its best status.
  package var sites: [NavigationSite] = []

  /// Follows calls by recursion, so it needs a thread with a deep stack.
  package init(_ tree: SourceTree, frameworks: Frameworks, progress: (String) -> Void = { _ in }) {
    let analyses: [Analysis] = tree.products.reduce(into: []) { done, product in
      let earlier = done.map(\.model)
      done.append(
        Analysis(product, frameworks: frameworks, after: earlier, allProducts: tree.products, progress: progress))
    }
    models = analyses.map(\.model)
    let shown = Set(models.flatMap(\.screens).filter(\.isReached).map(\.place))
    let all = zip(analyses, tree.products).flatMap { analysis, product in
      analysis.incidents.filter { $0.kind != .neverOpened || !shown.contains($0.place) }
        .compactMap { SourceFinding($0, in: product) }
    }
    findings = AppReport.strongest(of: all)
    let order: [NavigationSite.Status] = [.verified, .assumed, .unread]
    let best = Dictionary(models.flatMap(\.sites).map { ($0.span, $0) }) { one, other in
      order.first { $0 == one.status || $0 == other.status } == one.status ? one : other
    }
    sites = best.values.sorted { $0.span < $1.span }
  }

  /// Of the ways to one faulty line, a certain one stands for all, then a harmful one, then the shortest.
  private static func strongest(of all: [SourceFinding]) -> [SourceFinding] {
    struct Identity: Hashable {
      var rule: String
      var symbol: Symbol
      /// Two targets can each have a file with the same code.
      var file: Name
    }
    func rank(_ finding: SourceFinding) -> (Int, Int, Int, Int) {
      (finding.assumptions.isEmpty ? 0 : 1, finding.isHarmful ? 0 : 1, finding.assumptions.count, finding.trace.count)
    }
    // A reference can be weak only if that is safe in every product.
    let hazards = Dictionary(all.flatMap(\.weakenings).map { ($0.reference, $0.hazard) }) { $0 ?? $1 }
    let groups = Dictionary(grouping: all) {
      Identity(rule: $0.rule, symbol: $0.place.symbol, file: $0.place.span.file)
    }
    let best = groups.values.map { group in
      var finding = group.dropFirst().reduce(group[0]) { rank($1) < rank($0) ? $1 : $0 }
      finding.callers = Set(group.flatMap(\.callers)).sorted { $0.span < $1.span }
      for (index, weakening) in finding.weakenings.enumerated() {
        finding.weakenings[index].hazard = hazards[weakening.reference] ?? nil
      }
      if group.allSatisfy(\.assumesIPad) {
        let message = "this happens on an iPad; no project gives the app's device family, so it is taken to run there"
        finding.notes.append(SourceFinding.Note(message: message, span: finding.place.span))
      }
      return finding
    }
    return best.sorted { $0.place.span == $1.place.span ? $0.rule < $1.rule : $0.place.span < $1.place.span }
  }
}

extension SourceFinding {
  fileprivate init?(_ incident: Incident, in product: Product) {
    guard let wording = sourceRules.lazy.compactMap({ $0.describe(incident) }).first else { return nil }
    let links = incident.links.flatMap { link in
      [Note(message: link.words, span: link.place.span)]
        + (link.assignedAt.map { [Note(message: "it is assigned here", span: $0)] } ?? [])
    }
    let helpers = incident.helpers.map { Note(message: "\($0.name) makes the call here", span: $0.place.span) }
    let notes = (helpers + links + incident.related.map(Note.init)).filter {
      $0.span.line > 0 && !$0.span.file.text.hasPrefix("<")
    }
    self.init(
      rule: wording.rule, place: incident.place, subject: incident.source.isEmpty ? incident.target : incident.source,
      message: wording.message,
      help: wording.help, isHarmful: wording.isHarmful, notes: notes, assumptions: incident.assumptions,
      trace: incident.trace, weakenings: CycleAdvice(incident).weakenings,
      // A leak's target is the screen that was left, which is not part of its identity.
      subjects: incident.links.isEmpty ? [incident.source, incident.target] : [incident.source],
      helpers: incident.helpers.map(\.place), callers: incident.caller.map { [$0] } ?? [],
      assumesIPad: incident.requiresIPad && !product.isDeviceFamilyKnown)
  }
}
