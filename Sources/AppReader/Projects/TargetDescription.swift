/// A target as any project format declares it, before its build settings are evaluated. Paths are absolute.
struct TargetDescription {
  /// The settings of the project or of the target, for one configuration. `table` overrides `configurationFile`.
  struct SettingsLevel {
    var configurationFile: String?
    var table: [String: PropertyList] = [:]
  }

  /// Where `Info.plist` comes from, if a generator supplies it.
  enum Info {
    /// Overrides `INFOPLIST_FILE`.
    case generated(PropertyList)
    /// Is overridden by `INFOPLIST_FILE`.
    case file(String)
  }

  var name: String
  /// Xcode's identifier, with or without `com.apple.product-type.`.
  var productType: String
  var configuration: String
  /// Each overrides the previous ones.
  var levels: [SettingsLevel] = []
  /// Applies if no level sets `TARGETED_DEVICE_FAMILY`. Nil if it is unknown.
  var defaultDeviceFamily: String?
  /// The files that the project names one by one. They may be missing.
  var listedFiles: [String] = []
  /// The files of the inventory that its directories and globs match.
  var matchedFiles: [String] = []
  var dependencies: [String] = []
  var info: Info?

  /// The one of the configurations `names` that builds the released app, or else `defaultName`.
  static func releaseConfiguration(among names: [String], default defaultName: String? = nil) -> String {
    let candidates = ["release", "appstore", "app store", "prod"].lazy.flatMap { word in
      names.filter { $0.lowercased().contains(word) && !$0.lowercased().contains("debug") }.sorted {
        $0.count < $1.count
      }
    }
    return candidates.first ?? defaultName ?? names.last ?? "Release"
  }

  /// True if a list of platform filters is absent or empty, or includes iOS.
  static func includesIOS(_ filters: PropertyList?) -> Bool {
    filters.map { $0.texts.isEmpty || $0.texts.contains { $0.lowercased() == "ios" } } ?? true
  }
}
