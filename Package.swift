// swift-tools-version: 6.2

import Foundation
import PackageDescription

// The HTML page's sources, compiled into the library so that no bundle is needed at run time.
let pageAssets = [
  "body.html", "page.css", "panel.css", "map.css", "overview.css", "elements.js", "model.js", "view.js", "layout.js",
  "overview.js", "cards.js", "camera.js", "route.js", "trace.js", "panel.js", "sidebar.js", "main.js",
].map { "Output/Page/Assets/\($0)" }

// Checks of exclusive access slow the inner loops. Debug builds and tests keep them.
let unchecked: SwiftSetting = .unsafeFlags(["-enforce-exclusivity=unchecked"], .when(configuration: .release))

let package = Package(
  name: "flowcheck",
  platforms: [.macOS(.v13)],
  products: [
    .library(name: "FlowSpec", targets: ["FlowSpec"]),
    .executable(name: "flowcheck", targets: ["flowcheck"]),
    .plugin(name: "FlowcheckBuildPlugin", targets: ["FlowcheckBuildPlugin"]),
    .plugin(name: "FlowcheckCommandPlugin", targets: ["FlowcheckCommandPlugin"]),
  ],
  targets: [
    .systemLibrary(name: "CYAML", pkgConfig: "yaml-0.1", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
    .target(
      name: "FlowSpec", dependencies: ["CYAML"], resources: pageAssets.map(Resource.embedInCode),
      swiftSettings: [unchecked]),
    .target(name: "CommandSupport", dependencies: ["FlowSpec"]),
    .executableTarget(name: "flowcheck", dependencies: ["CommandSupport", "FlowSpec"]),
    // No plugin depends on flowcheck-import: every build of this package would then compile the analysis twice.
    .plugin(name: "FlowcheckBuildPlugin", capability: .buildTool(), dependencies: ["flowcheck"]),
    .plugin(
      name: "FlowcheckCommandPlugin",
      capability: .command(
        intent: .custom(
          verb: "flowcheck", description: "Checks the package's source, or lints, draws or tests its flows")),
      dependencies: ["flowcheck"]),
    .testTarget(name: "FlowSpecTests", dependencies: ["FlowSpec"]),
    .testTarget(name: "CommandTests", dependencies: ["CommandSupport", "FlowSpec", "flowcheck", "flowcheck-import"]),
  ],
  swiftLanguageModes: [.v6]
)

// The importer parses Swift with the toolchain's own SwiftSyntax. Without it, `flowcheck-import` only says so.
package.products.append(.executable(name: "flowcheck-import", targets: ["flowcheck-import"]))
if let folder = swiftSyntaxFolder() {
  let compiling: [SwiftSetting] = [.unsafeFlags(["-I", folder]), .define("SWIFT_SYNTAX")]
  let linking: [LinkerSetting] = [.unsafeFlags(["-L", folder, "-Xlinker", "-rpath", "-Xlinker", folder])]
  package.targets += [
    .target(name: "AppSource", swiftSettings: [unchecked]),
    .systemLibrary(name: "CXML", pkgConfig: "libxml-2.0", providers: [.apt(["libxml2-dev"])]),
    .target(name: "CXMLEvents", dependencies: ["CXML"], linkerSettings: [.linkedLibrary("xml2")]),
    .target(
      name: "AppReader", dependencies: ["AppSource", "CXMLEvents", "FlowSpec"], swiftSettings: compiling + [unchecked],
      linkerSettings: linking),
    .testTarget(name: "AppReaderTests", dependencies: ["AppReader", "AppSource"], swiftSettings: compiling),
    .target(name: "AppAnalysis", dependencies: ["AppSource"], swiftSettings: [unchecked]),
    .target(name: "AppFrameworks", dependencies: ["AppAnalysis", "AppSource"], swiftSettings: [unchecked]),
    .target(name: "AppRules", dependencies: ["AppAnalysis", "AppSource"]),
    .target(
      name: "FlowImport",
      dependencies: ["AppAnalysis", "AppFrameworks", "AppReader", "AppRules", "AppSource", "FlowSpec"],
      swiftSettings: compiling),
    .target(
      name: "SourceCommands",
      dependencies: ["AppAnalysis", "AppReader", "AppSource", "CommandSupport", "FlowImport", "FlowSpec"],
      swiftSettings: compiling),
    .executableTarget(
      name: "flowcheck-import", dependencies: ["CommandSupport", "SourceCommands"], swiftSettings: compiling),
    .testTarget(
      name: "SessionTests", dependencies: ["AppReader", "AppSource", "FlowImport", "FlowSpec"], swiftSettings: compiling
    ),
  ]
} else {
  package.targets.append(.executableTarget(name: "flowcheck-import", dependencies: ["CommandSupport"]))
}

/// `usr/lib/swift/host` of the toolchain that runs this manifest, found from where its PackageDescription lies.
func swiftSyntaxFolder() -> String? {
  guard Context.environment["FLOWCHECK_WITHOUT_SWIFT_SYNTAX"] == nil else { return nil }
  // The four words of a Dl_info, which Glibc does not show to Swift; the first is the library's path.
  typealias Lookup = @convention(c) (UnsafeRawPointer, UnsafeMutablePointer<UnsafePointer<CChar>?>) -> Int32
  var info = [UnsafePointer<CChar>?](repeating: nil, count: 4)
  guard let symbol = dlsym(dlopen(nil, RTLD_NOW), "dladdr"),
    unsafeBitCast(symbol, to: Lookup.self)(unsafeBitCast(Package.self, to: UnsafeRawPointer.self), &info) != 0,
    let library = info[0]
  else { return nil }
  let manifestAPI = URL(fileURLWithPath: String(cString: library)).deletingLastPathComponent()
  let folder = manifestAPI.appendingPathComponent("../../host").standardized.path
  return FileManager.default.fileExists(atPath: folder + "/SwiftParser.swiftmodule") ? folder : nil
}
