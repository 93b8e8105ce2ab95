import AppSource

/// A file that an app or a widget extension starts from.
struct EntryPoint {
  private static let keywords: [String] = [
    "@main", "UIApplicationMain", "UIApplicationDelegate", "UIWindowSceneDelegate", "some Scene",
  ]

  var file: String
  /// The type that is the entry point. Nil for a `main.swift`.
  var typeName: String?
  /// `app` or `appExtension`.
  var role: Target.Role = .app
  /// False for a delegate without `@main`.
  var isMarked: Bool = true

  /// The entry points among `files`, in their order.
  static func findAll(in files: [String], store: FileStore, disk: Disk) -> [EntryPoint] {
    let candidates = Threads.map(files.filter { $0.pathExtension == "swift" }) { file -> Candidate? in
      guard let text = try? disk.text(at: file), case let bytes = Array(text.utf8),
        file.lastComponent == "main.swift" || keywords.contains(where: { bytes.mentions($0) }),
        let summary = store.summary(of: file, from: disk)
      else { return nil }
      return Candidate(file: file, summary: summary, identifiers: text.identifiers)
    }.compactMap(\.self)
    let marked = candidates.compactMap(\.markedEntryPoint)
    let apps = candidates.filter { $0.markedEntryPoint?.role == .app }
    // An app whose `main` is in Objective-C, or is generated, has only a delegate.
    let unmarked = candidates.compactMap(\.unmarkedEntryPoint).filter { entry in
      !apps.contains { entry.file.isInside($0.file.parent) || $0.namesForeignType(entry.typeName) }
    }
    let appDelegates = unmarked.filter { $0.typeName == "AppDelegate" }
    let usesUIKitLifecycle = apps.contains { $0.identifiers.contains { $0.hasPrefix("UIApplication") } }
    return marked + (appDelegates.isEmpty && !usesUIKitLifecycle ? Array(unmarked.prefix(1)) : appDelegates)
  }

  private struct Candidate {
    var file: String
    var summary: FileSummary
    var identifiers: Set<String>

    /// `@main`, `@UIApplicationMain` or `main.swift`, unless it starts a command-line tool.
    var markedEntryPoint: EntryPoint? {
      let importsUI = summary.imports.contains { $0 == "UIKit" || $0 == "SwiftUI" }
      if file.lastComponent == "main.swift" {
        return importsUI || identifiers.contains("UIApplicationMain") ? EntryPoint(file: file) : nil
      }
      let isMarked = { (type: Declaration) in
        type.attributes.contains { $0.name == "main" || $0.name == "UIApplicationMain" }
      }
      guard let type = summary.top.nested.first(where: isMarked) else { return nil }
      let isWidget = type.inherits(fromAnyOf: ["Widget", "WidgetBundle"])
      guard isWidget || importsUI || type.inherits(fromAnyOf: ["App", "UIApplicationDelegate"]) else { return nil }
      return EntryPoint(file: file, typeName: type.path.last?.text, role: isWidget ? .appExtension : .app)
    }

    var unmarkedEntryPoint: EntryPoint? {
      summary.top.nested.first { $0.inherits(fromAnyOf: ["UIApplicationDelegate", "UIWindowSceneDelegate", "App"]) }
        .map { EntryPoint(file: file, typeName: $0.path.last?.text, isMarked: false) }
    }

    /// True if this file refers to a type `name` that it does not declare.
    func namesForeignType(_ name: String?) -> Bool {
      identifiers.contains(name ?? "") && !summary.top.nested.contains { $0.path.last?.text == name }
    }
  }
}

extension Declaration {
  fileprivate func inherits(fromAnyOf names: Set<Name>) -> Bool {
    kind != .protocol && inherited.contains { $0.path.last.map(names.contains) ?? false }
  }
}
