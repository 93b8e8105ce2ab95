/// The literal parts of the `settings` argument of a Tuist project or target.
struct TuistSettings {
  private let call: ManifestCall?

  init(_ value: ManifestValue?) { call = value?.call }

  var releaseConfigurationNames: [String] { configurations.filter { $0.name == "release" }.compactMap(Self.name) }

  private var configurations: [ManifestCall] { call?["configurations"]?.elements.compactMap(\.call) ?? [] }

  /// `derived` holds what Tuist generates from other arguments, which `base` overrides.
  func makeLevel(
    configuration name: String, derived: [String: PropertyList] = [:], resolvePath: (ManifestValue) -> String?
  ) -> TargetDescription.SettingsLevel {
    let configuration = configurations.first { Self.name(of: $0) == name }
    let tables = [call?["base"], call?["release"], configuration?["settings"]].map(Self.table)
    return TargetDescription.SettingsLevel(
      configurationFile: configuration?["xcconfig"].flatMap(resolvePath),
      table: tables.reduce(derived) { $0.merging($1) { $1 } })
  }

  /// The name is a string, `.release` or `.configuration("Name")`.
  private static func name(of configuration: ManifestCall) -> String? {
    let name = configuration["name"]
    return name?.text ?? name?.call?.first?.text ?? (name?.call?.name == "release" ? "Release" : nil)
  }

  /// `value` is a dictionary literal, or a chain of `SettingsDictionary` methods.
  private static func table(_ value: ManifestValue?) -> [String: PropertyList] {
    guard let call = value?.call else { return value?.propertyList?.table ?? [:] }
    let words = PropertyList.list(call.arguments.compactMap(\.value.propertyList).flatMap(\.elements))
    let added: [String: PropertyList] =
      switch call.name {
      case "merging": table(call.first)
      case "swiftActiveCompilationConditions": ["SWIFT_ACTIVE_COMPILATION_CONDITIONS": words]
      case "otherSwiftFlags": ["OTHER_SWIFT_FLAGS": words]
      case "swiftVersion": ["SWIFT_VERSION": words]
      default: [:]
      }
    return table(call.base).merging(added) { $1 }
  }
}
