import AppSource

/// What a project or a package builds from some files.
struct Target {
  enum Role { case app, appExtension, library, tests, otherPlatform, tool }

  var name: String
  var module: String
  var role: Role
  /// The project or the manifest.
  var origin: String
  /// Those of the inventory.
  var files: [String]
  /// Files that no project lists and that other targets may have too. A type in `files` shadows one in these.
  var sharedFiles: [String] = []
  var conditions: Set<String> = []
  /// Names of targets and of packages' products. Whatever its files import is added to them.
  var dependencies: [String] = []
  /// The products of its package that it is in.
  var libraries: [String] = []
  /// Nil if nothing gives the device family.
  var runsOnIPad: Bool?
  var deploymentTarget: OSVersion?
  var launch: LaunchSettings = LaunchSettings()
  /// Reported only if the target is read.
  var skipped: [Skipped] = []

  var isProduct: Bool { role == .app || role == .appExtension }
}

extension LaunchSettings {
  init(info: PropertyList?, settings: BuildSettings) {
    let scenes =
      info?["UIApplicationSceneManifest"]?["UISceneConfigurations"]?["UIWindowSceneSessionRoleApplication"]?.list ?? []
    self.init(scene: scenes.first, info: info, settings: settings)
    for scene in scenes.dropFirst() {
      guard let name = scene["UISceneConfigurationName"]?.text else { continue }
      otherScenes[Name(name)] = LaunchSettings(scene: scene, info: info, settings: settings)
    }
  }

  private init(scene: PropertyList?, info: PropertyList?, settings: BuildSettings) {
    self.init()
    let text = { (value: PropertyList?) in value?.text.flatMap(settings.expanding) }
    let className = { (name: String?) in name?.split(separator: ".").last.map { Name(String($0)) } }

    let appExtension = info?["NSExtension"] ?? info?["EXAppExtensionAttributes"]
    let generates = settings["GENERATE_INFOPLIST_FILE"] == "YES"
    let generated = { (key: String) in generates ? settings["INFOPLIST_KEY_" + key] : nil }
    let main =
      generated("UIMainStoryboardFile")
      ?? ["", "~iphone", "~ipad"].lazy.compactMap { text(info?["UIMainStoryboardFile" + $0]) }.first
    // An app that has scenes starts from them alone.
    let name =
      scene == nil ? main ?? text(appExtension?["NSExtensionMainStoryboard"]) : text(scene?["UISceneStoryboardFile"])
    isKnown = info != nil || generates
    storyboard = name.map { Name($0.pathExtension == "storyboard" ? $0.stem : $0) }
    sceneDelegate = className(text(scene?["UISceneDelegateClassName"]))
    principalClass = className(text(appExtension?["NSExtensionPrincipalClass"] ?? appExtension?["EXPrincipalClass"]))
  }
}
