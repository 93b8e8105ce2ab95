import AppSource

/// Sorts files that no project lists into the app's and the rest, by what they import and where they lie.
struct LooseFiles {
  private static let otherPlatforms: Set<String> = ["macos", "watchos", "tvos", "visionos", "watchkit"]

  private let heads: [String: FileHead]
  private let roots: [String]
  private var testFolders: Set<String> = []

  init(_ files: [String], under roots: [String], disk: Disk) {
    let swift = files.filter { $0.pathExtension == "swift" }
    heads = Dictionary(zip(swift, Threads.map(swift) { FileHead((try? disk.text(at: $0)) ?? "") })) { first, _ in first
    }
    self.roots = roots
    // A name alone does not tell: `ABTests` is a feature.
    var balance: [String: Int] = [:]
    for (file, head) in heads {
      for folder in folders(around: file) where folder.hasSuffix("Tests") || folder.hasSuffix("/Specs") {
        balance[folder, default: 0] += head.isTest ? (folder.hasSuffix("/Tests") ? heads.count : 1) : -1
      }
    }
    testFolders = Set(balance.filter { $0.value >= 0 }.keys)
  }

  func imports(_ file: String) -> Set<String> { heads[file]?.imports ?? [] }

  /// `app` for a file that may be the app's.
  func role(of file: String) -> Target.Role {
    let (head, folders) = (heads[file], folders(around: file))
    let showsViews = !imports(file).isDisjoint(with: ["UIKit", "SwiftUI"])
    if head?.isTest == true { return .tests }
    // A test's stand-in for a screen and a screen beside its tests look alike, so only the plainest names decide.
    let isPlain = { (folder: String) in folder.hasSuffix("/Tests") || folder.hasSuffix("UITests") }
    if folders.contains(where: { testFolders.contains($0) && (!showsViews || isPlain($0)) }) { return .tests }
    if head?.isTool == true { return .tool }
    if head?.isForOtherPlatform == true { return .otherPlatform }
    let platforms = folders.compactMap { Self.otherPlatform(ofDirectoryNamed: $0.lastComponent) }
    let isForOther = platforms.contains { $0 == "tvos" || !imports(file).contains("UIKit") }
    return isForOther ? .otherPlatform : .app
  }

  /// The platform that is the last whole word of `name`, as in `macOS`, `Shop-tvOS` or `Shop WatchKit Extension`.
  private static func otherPlatform(ofDirectoryNamed name: String) -> String? {
    let words = name.lowercased().split { !$0.isLetter && !$0.isNumber }.map(String.init)
    guard !words.contains("ios"), !words.contains("ipados") else { return nil }
    if words.suffix(2) == ["watch", "app"] { return "watchos" }
    return words.last { $0 != "app" && $0 != "extension" }.flatMap { otherPlatforms.contains($0) ? $0 : nil }
  }

  /// Those below the path that was asked for.
  private func folders(around file: String) -> [String] {
    let top = roots.filter(file.isInside).map(\.utf8.count).max() ?? 1
    return Array(sequence(first: file.parent, next: \.parent).prefix { $0.utf8.count > top })
  }
}
