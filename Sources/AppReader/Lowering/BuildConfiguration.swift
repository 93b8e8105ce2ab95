import SwiftIfConfig
import SwiftSyntax

/// The values that `#if` conditions test, for a release build that runs on an iPhone or iPad.
struct BuildConfiguration: SwiftIfConfig.BuildConfiguration {
  /// Any other module is taken to be there: an app asks about what it may have linked.
  private static let absentModules: Set<String> = [
    "AppKit", "Cocoa", "Carbon", "WatchKit", "ClockKit", "TVUIKit", "TVServices", "TVMLKit", "CompositorServices",
    "Glibc", "Musl", "Android", "WinSDK", "ucrt", "CRT", "WASILibc", "FoundationNetworking", "FoundationXML",
    "FoundationEssentials", "XCTest", "Testing",
  ]

  /// Starts the condition that holds a target's language version. No identifier can collide with it.
  private static let languageVersionPrefix: String = "swift="

  let conditions: Set<String>
  /// The compiler of Xcode 27.
  let compilerVersion: VersionTuple = VersionTuple(6, 4)
  let targetPointerBitWidth: Int = 64
  let targetAtomicBitWidths: [Int] = []
  let endianness: Endianness = .little

  var languageVersion: VersionTuple {
    conditions.first { $0.hasPrefix(Self.languageVersionPrefix) }
      .flatMap { VersionTuple(parsing: String($0.dropFirst(Self.languageVersionPrefix.count))) } ?? compilerVersion
  }

  /// The condition that makes `#if swift(…)` see the version that a compiler reports in the language `mode`, such as
  /// `5.0`. Nil for the compiler's own mode.
  static func condition(forLanguageMode mode: String) -> String? {
    let version = mode.hasPrefix("5") ? "5.10" : mode.hasPrefix("4.2") ? "4.2" : mode.hasPrefix("4") ? "4.1.50" : nil
    return version.map { languageVersionPrefix + $0 }
  }

  /// Text that each file contains whose code depends on `condition`.
  static func sourceText(testing condition: String) -> String {
    condition.hasPrefix(languageVersionPrefix) ? "swift(" : condition
  }

  /// A `name` that starts with `$` tests for a feature of the compiler.
  func isCustomConditionSet(name: String) -> Bool { conditions.contains(name) || name.hasPrefix("$") }

  func canImport(importPath: [(TokenSyntax, String)], version: CanImportVersion) -> Bool {
    importPath.first.map { !Self.absentModules.contains($0.1) } ?? false
  }

  func hasFeature(name: String) -> Bool { false }
  func hasAttribute(name: String) -> Bool { true }
  func isActiveTargetOS(name: String) -> Bool { name == "iOS" || name == "anyAppleOS" }
  func isActiveTargetArchitecture(name: String) -> Bool { name == "arm64" }
  func isActiveTargetEnvironment(name: String) -> Bool { false }
  func isActiveTargetRuntime(name: String) -> Bool { name == "_ObjC" }
  func isActiveTargetPointerAuthentication(name: String) -> Bool { false }
  func isActiveTargetObjectFormat(name: String) -> Bool { false }
}
