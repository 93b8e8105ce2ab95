/// How much of an app's source was read. Silence about source is worth as much as this.
package struct SourceCoverage: Sendable {
  package struct Screen: Sendable {
    package var name: String
    /// Nil for a stack, tab bar or alert of the library's.
    package var type: String?
    package var location: Location
    /// From the launch or an event.
    package var isReached: Bool

    package init(name: String, type: String?, location: Location, isReached: Bool) {
      (self.name, self.type, self.location, self.isReached) = (name, type, location, isReached)
    }
  }

  /// A call or modifier that looks like navigation.
  package struct Site: Sendable {
    package enum Status: String, Sendable { case verified, assumed, unread }

    package var location: Location
    package var framework: String
    package var status: Status
    /// Why it is not verified, in words that sites with one cause share.
    package var reason: String?
    /// The navigation library without a model that it depends on.
    package var unmodeledLibrary: String?

    package init(location: Location, framework: String, status: Status, reason: String?) {
      (self.location, self.framework, self.status, self.reason) = (location, framework, status, reason)
    }
  }

  /// A folder, a file or a part of one that was not read.
  package struct Skip: Sendable {
    /// For programs, as in `other-language`.
    package var cause: String
    /// For people, as in `in another language`.
    package var heading: String
    package var file: String
    /// Nil for a whole file or folder.
    package var line: Int?
    package var message: String
    /// It may hold navigation of the app, as a test or a dependency does not.
    package var isGap: Bool
    /// The checkout is incomplete or a project cannot be read, so an unknown amount of source is missing.
    package var isMissingInput: Bool = false

    package init(cause: String, heading: String, file: String, line: Int?, message: String, isGap: Bool) {
      (self.cause, self.heading, self.file) = (cause, heading, file)
      (self.line, self.message, self.isGap) = (line, message, isGap)
    }
  }

  package var screens: [Screen]
  package var sites: [Site]
  package var skipped: [Skip]
  /// Where a limit cut work short, or code that was not read may do more.
  package var assumptions: [Finding.Note]

  package init(screens: [Screen], sites: [Site], skipped: [Skip], assumptions: [Finding.Note]) {
    (self.screens, self.sites, self.skipped, self.assumptions) = (screens, sites, skipped, assumptions)
  }

  package func count(of status: Site.Status) -> Int { sites.count { $0.status == status } }

  /// No call is verified, although there is navigation or source that was not read.
  package var isUnverified: Bool {
    count(of: .verified) == 0 && (count(of: .unread) > 0 || skipped.contains(where: \.isGap))
  }

  package var verifiedPercent: Double {
    isUnverified ? 0 : sites.isEmpty ? 100 : Double(100 * count(of: .verified)) / Double(sites.count)
  }
}
