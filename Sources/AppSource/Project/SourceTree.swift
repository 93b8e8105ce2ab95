/// All that was read of a repository.
package struct SourceTree: Sendable {
  /// Each is analysed on its own. Without a project there is one for each entry point.
  package var products: [Product] = []
  package var skipped: [Skipped] = []

  package init() {}
}

/// An app or an app extension, with the modules that it is built from.
package struct Product: Sendable {
  package var name: String
  package var isExtension: Bool = false
  /// Its own first, and then the frameworks and local packages that it depends on.
  package var modules: [Module] = []
  package var runsOnIPad: Bool = true
  /// False if no project or manifest gives the device family, so that `runsOnIPad` is true by default.
  package var isDeviceFamilyKnown: Bool = false
  package var deploymentTarget: OSVersion?
  package var launch: LaunchSettings = LaunchSettings()

  package init(name: String) { self.name = name }
}

package struct Module: Sendable {
  package var name: Name
  /// In the order of their paths. Without a project, the product's own files precede those that it shares.
  package var files: [FileSummary] = []
  package var interfaces: [InterfaceFile] = []
  /// The identifiers in its Objective-C files, which are not analysed.
  package var foreignNames: Set<Name> = []

  package init(name: Name) { self.name = name }
}

/// What `Info.plist` and the build settings say about the start. Class names are without their module.
package struct LaunchSettings: Equatable, Sendable {
  /// False if no `Info.plist` or project was found, so that the start has to be inferred.
  package var isKnown: Bool = false
  /// The main storyboard of the app, of its main scene, or of the extension.
  package var storyboard: Name?
  /// The delegate of the scene with the application role.
  package var sceneDelegate: Name?
  package var principalClass: Name?
  /// By name, the further configurations of that role, one of which the app delegate may ask for instead.
  package var otherScenes: [Name: LaunchSettings] = [:]

  package init() {}
}

/// A folder, a file or a part of one that was not read.
package struct Skipped: Sendable {
  package enum Cause: String, Sendable {
    case dependency, tests, hidden, excluded, link, unreadable, otherPlatform, noTarget, otherLanguage, inactiveCode
    case syntaxError, mergeConflict, invalidFile, emptySubmodule, lfsPointer, missingConfigurationFile
  }

  package var cause: Cause
  /// A whole file or folder has line 0.
  package var span: Span
  package var message: String

  package init(_ cause: Cause, at span: Span, message: String) {
    (self.cause, self.span, self.message) = (cause, span, message)
  }
}
