/// A `project.pbxproj` with an app target for each of `targets`, which has the synchronized directories of its value.
///
/// `settings` holds the build settings by target name. The project and the targets use `Base.xcconfig` if
/// `usesConfigurationFile` is true. `directoryAttributes` is added to each synchronized directory.
func makeProject(
  _ targets: KeyValuePairs<String, [String]> = ["App": ["App"]], settings: [String: String] = [:],
  usesConfigurationFile: Bool = false, directoryAttributes: String = ""
) -> String {
  let base = usesConfigurationFile ? "baseConfigurationReference = base;" : ""
  let directories = Set(targets.flatMap(\.value)).map {
    #""in \#($0)" = { isa = PBXFileSystemSynchronizedRootGroup; path = "\#($0)"; \#(directoryAttributes) };"#
  }
  let objects = targets.map { name, paths in
    """
    \(name) = { name = \(name); productType = "com.apple.product-type.application";
      buildConfigurationList = \(name)List;
      fileSystemSynchronizedGroups = (\(paths.map { "\"in \($0)\"" }.joined(separator: ","))); };
    \(name)List = { buildConfigurations = (\(name)Release); };
    \(name)Release = { name = Release; \(base) buildSettings = { \(settings[name] ?? "") }; };
    """
  }
  return """
    { rootObject = project; objects = {
    project = { targets = (\(targets.map(\.key).joined(separator: ","))); buildConfigurationList = list; };
    list = { buildConfigurations = (release); };
    release = { name = Release; \(base) buildSettings = { SDKROOT = iphoneos; }; };
    base = { path = Base.xcconfig; };
    \((directories + objects).joined(separator: "\n"))
    }; }
    """
}

/// Swift code that declares a function named after each of `conditions` that holds.
func makeConditionalCode(_ conditions: String...) -> String {
  conditions.map { "#if \($0)\nfunc \($0)() {}\n#endif\n" }.joined()
}
