/// Says how much of an app was read: in a sentence for the summary, and by cause for `--coverage`.
package struct CoverageReporter {
  private let coverage: SourceCoverage
  private let palette: Palette

  package init(_ coverage: SourceCoverage, palette: Palette) {
    self.coverage = coverage
    self.palette = palette
  }

  /// Why finding nothing would say little about this app. Nil if nearly all of it was read.
  package var caveat: String? {
    let (unread, total) = (coverage.sites.filter { $0.status == .unread }, coverage.sites.count)
    let gaps = coverage.skipped.filter(\.isGap)
    if unread.count * 10 > total, let (cause, sites) = largestFirst(unread, by: reason).first {
      let extent = unread.count == total ? "the" : unread.count * 2 > total ? "most of the" : "part of the"
      return "\(extent) navigation was not read. Main cause, at \(counted(sites.count, "call")): \(cause)"
    }
    if gaps.count * 10 > coverage.screens.count, let (cause, skips) = largestFirst(gaps, by: \.heading).first {
      return "part of the source was not read. Main cause, at \(counted(skips.count, "place")): \(cause)"
    }
    if let missing = gaps.first(where: \.isMissingInput) { return "\(missing.file.printable) was not read" }
    if let library = unread.lazy.compactMap(\.unmodeledLibrary).first {
      return "the navigation through \(library) was not read"
    }
    return total == 0 ? "no navigation call was found" : nil
  }

  package func summary(pointsToDetails: Bool) -> String {
    let (assumed, unread) = (coverage.count(of: .assumed), coverage.count(of: .unread))
    let gaps = largestFirst(coverage.skipped.filter(\.isGap), by: \.heading).map { "\($0) (\(describe($1)))" }
    let libraries = largestFirst(coverage.sites.compactMap(\.unmodeledLibrary), by: \.self)
      .map { "\($0) (\(counted($1.count, "call")))" }
    var text = "Verified \(coverage.count(of: .verified)) of \(counted(coverage.sites.count, "navigation call"))"
    text += " in \(counted(coverage.screens.count, "screen"))"
    if assumed > 0 { text += ", and \(assumed) more on an assumption" }
    if unread > 0 { text += "; \(unread) unread" }
    if !libraries.isEmpty { text += "; no model for " + libraries.joined(separator: ", ") }
    if !gaps.isEmpty { text += "; skipped: " + gaps.joined(separator: ", ") }
    if !coverage.assumptions.isEmpty { text += "; \(counted(coverage.assumptions.count, "assumption")) made" }
    let hasDetails = assumed + unread + gaps.count + coverage.assumptions.count > 0
    return text + (hasDetails && pointsToDetails ? " (--coverage)." : ".")
  }

  /// Everything that is not verified, by cause.
  package var details: String {
    let skips = largestFirst(coverage.skipped, by: \.heading).map { cause, skips in
      (cause, skips.map { CodeLocation(file: $0.file, line: $0.line).spelled + ": " + $0.message })
    }
    let assumptions = largestFirst(coverage.assumptions, by: \.message).map { message, notes in
      (message, notes.compactMap(\.location?.spelled))
    }
    let sections = [
      ("Unread calls", places(of: .unread)), ("Calls verified on an assumption", places(of: .assumed)),
      ("Skipped", skips), ("Assumptions", assumptions),
    ]
    return sections.filter { !$1.isEmpty }.map(section).joined(separator: "\n")
  }

  /// The number of `skips`, and the paths of the first few that are missing inputs.
  private func describe(_ skips: [SourceCoverage.Skip]) -> String {
    let paths = skips.filter(\.isMissingInput).prefix(5).map(\.file.printable)
    guard !paths.isEmpty else { return "\(skips.count)" }
    return paths.joined(separator: ", ") + (skips.count > paths.count ? " and \(skips.count - paths.count) more" : "")
  }

  private func section(_ heading: String, _ causes: [(String, [String])]) -> String {
    let lines = causes.flatMap { cause, places in
      ["  \(palette(cause, .note)) (\(max(1, places.count)))"] + places.map { "    " + palette($0) }
    }
    return ([palette(heading + ":", .strong)] + lines).map { $0 + "\n" }.joined()
  }

  private func places(of status: SourceCoverage.Site.Status) -> [(String, [String])] {
    largestFirst(coverage.sites.filter { $0.status == status }, by: reason).map { ($0, $1.map(\.location.spelled)) }
  }

  private func reason(of site: SourceCoverage.Site) -> String { site.reason ?? "no known run reaches it" }

  private func largestFirst<Item>(_ items: [Item], by cause: (Item) -> String) -> [(String, [Item])] {
    Dictionary(grouping: items, by: cause).sorted { ($1.value.count, $0.key) < ($0.value.count, $1.key) }
  }
}
