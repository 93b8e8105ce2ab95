import AppSource

/// The third-party modules that a product imports, and for which the analysis has neither source nor a model.
struct ImportedLibraries {
  private static let navigationWords: [String] = ["Rout", "Navigat", "Coordinat", "DeepLink"]
  /// Navigation libraries whose names do not show it.
  private static let navigationLibraries: Set<Name> = [
    "ComposableArchitecture", "RIBs", "ModernRIBs", "FlowStacks", "RxFlow", "Stinsen", "Workflow", "WorkflowUI",
    "SwiftCurrent", "UIPilot", "PanModal", "Presentr", "SwiftEntryKit", "MijickPopups", "Compass",
  ]
  /// Apple's modules, and common libraries that do not navigate. A module whose name starts with one is included.
  private static let unrelatedPrefixes: [String] = [
    "Accelerate", "Accessibility", "ActivityKit", "AdSupport", "AppIntents", "AppKit", "AppTracking", "ARKit", "Audio",
    "AuthenticationServices", "AV", "BackgroundTasks", "CallKit", "CarPlay", "Charts", "CloudKit", "Combine",
    "CommonCrypto", "Contacts", "CoreBluetooth", "CoreData", "CoreFoundation", "CoreGraphics", "CoreHaptics",
    "CoreImage", "CoreLocation", "CoreM", "CoreNFC", "CoreServices", "CoreSpotlight", "CoreTe", "CryptoKit", "Darwin",
    "DeviceCheck", "Dispatch", "EventKit", "FileProvider", "Foundation", "Game", "HealthKit", "ImageIO", "Intents",
    "LinkPresentation", "LocalAuthentication", "MapKit", "MediaPlayer", "MessageUI", "Metal", "MobileCoreServices",
    "NaturalLanguage", "Network", "ObjectiveC", "Observation", "os", "OSLog", "PassKit", "PDFKit", "Photos",
    "QuartzCore", "QuickLook", "SafariServices", "SceneKit", "Security", "Social", "Speech", "SpriteKit", "StoreKit",
    "SwiftData", "SwiftUI", "SystemConfiguration", "TipKit", "UIKit", "UniformTypeIdentifiers", "UserNotifications",
    "Vision", "WatchConnectivity", "WebKit", "WidgetKit",
    "Alamofire", "CocoaLumberjack", "Eureka", "Factory", "Firebase", "GRDB", "Hydra", "Katana", "Keychain",
    "Kingfisher",
    "Lottie", "Moya", "Nuke", "Promise", "Reactive", "Realm", "Rx", "SDWebImage", "Sentry", "SnapKit", "SwiftyJSON",
    "Swinject",
  ]

  private let libraries: Set<Name>

  init(_ program: Program) {
    let analyzed = Set(program.index.product.modules.map(\.name) + program.models.map { Name($0.name) })
    libraries = program.index.imports.subtracting(analyzed).filter { module in
      Self.isForNavigation(module) || !Self.unrelatedPrefixes.contains(where: module.text.hasPrefix)
    }
  }

  var isEmpty: Bool { libraries.isEmpty }

  static func isNamedForNavigation(_ name: String) -> Bool { navigationWords.contains(where: name.contains) }

  /// The navigation libraries that the file of `scope` imports.
  func findNavigationLibrary(in scope: Scope) -> String? {
    Self.joinNames(libraries.intersection(scope.imports).filter(Self.isForNavigation))
  }

  /// The libraries that an undeclared navigation call in `scope` most likely belongs to.
  ///
  /// A file can call members of a module that only other files import.
  func findResponsibleLibrary(in scope: Scope) -> (name: String, isForNavigation: Bool)? {
    if let name = findNavigationLibrary(in: scope) { return (name, true) }
    let likely = libraries.filter { Self.isForNavigation($0) || scope.imports.contains($0) }
    return Self.joinNames(likely.isEmpty ? libraries : likely).map { ($0, false) }
  }

  private static func isForNavigation(_ module: Name) -> Bool {
    navigationLibraries.contains(module) || isNamedForNavigation(module.text)
  }

  private static func joinNames(_ modules: Set<Name>) -> String? {
    let names = modules.sorted { (isForNavigation($0) ? 0 : 1, $0.text) < (isForNavigation($1) ? 0 : 1, $1.text) }.map(
      \.text)
    return names.isEmpty
      ? nil : (names.prefix(3) + (names.count > 3 ? ["another library"] : [])).joined(separator: " or ")
  }
}
