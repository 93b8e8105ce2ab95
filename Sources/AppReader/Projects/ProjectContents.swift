/// What a project or a manifest declares.
struct ProjectContents {
  var targets: [Target] = []
  /// A target without files that has only the project's settings, for an app that is inferred below the manifest.
  var defaults: Target?
  /// True if the manifest may have targets or sources that reading it does not reveal.
  var hasUnknownSources: Bool = false
}
