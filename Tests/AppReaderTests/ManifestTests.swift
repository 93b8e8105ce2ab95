import AppSource
import Testing

struct ManifestTests {
  private static let tuistFiles: [String: String] = [
    "Tuist.swift": "import ProjectDescription",
    "Shop/Project.swift": #"""
    import ProjectDescription
    let name = "Shop"
    let project = Project(
      name: name, settings: .settings(base: ["SWIFT_ACTIVE_COMPILATION_CONDITIONS": ["BASE"]]),
      targets: [
        .target(
          name: name, destinations: [.iPhone], product: .app, bundleId: "a", deploymentTargets: .iOS("17.0"),
          infoPlist: .extendingDefault(with: ["UIMainStoryboardFile": "Start"]),
          sources: [.glob("Sources/**", excluding: ["Sources/Old/**"]), "//\(name)Shared/*.swift"],
          dependencies: [.target(name: "Kit")],
          settings: .settings(configurations: [
            .debug(name: .debug, settings: ["OTHER_SWIFT_FLAGS": "-DDEBUG"]),
            .release(name: .release, settings: SettingsDictionary().otherSwiftFlags("-DSTORE")),
          ])),
        .target(
          name: "Kit", destinations: .iOS, product: .framework, bundleId: "b",
          buildableFolders: [.folder("Kit", exceptions: .exceptions([.exception(excluded: ["Draft.swift"])]))]),
        .target(name: "Mac", destinations: .macOS, product: .app, bundleId: "c", sources: "Mac/**"),
      ])
    """#,
    "Shop/Sources/A.swift": makeConditionalCode("BASE", "DEBUG", "STORE"), "Shop/Sources/Old/B.swift": "",
    "ShopShared/C.swift": "", "Shop/Kit/D.swift": "", "Shop/Kit/Draft.swift": "", "Shop/Mac/E.swift": "",
  ]

  @Test func literalTuistTargetsHaveTheirFilesAndSettings() throws {
    let tree = try Repository(Self.tuistFiles).read()
    #expect(tree.pathsByProduct == ["Shop": ["Shop/Sources/A.swift", "ShopShared/C.swift", "Shop/Kit/D.swift"]])
    let app = try #require(tree.products.first)
    #expect(!app.runsOnIPad && app.isDeviceFamilyKnown && app.deploymentTarget == OSVersion(17))
    #expect(app.functionNames == ["BASE", "STORE"] && app.launch.storyboard == "Start")
  }

  private static func makeTuistProject(_ arguments: String, otherTargets: String = "[]") -> String {
    #"Project(name: "A", targets: [.target(name: "A", product: .app, \#(arguments))] + \#(otherTargets))"#
  }

  @Test(arguments: [
    (#"Project.app(name: "A")"#, false),
    (#"Project.app(name: "A", destinations: [.iPhone])"#, true),
    (makeTuistProject("destinations: [.iPhone], sources: .all"), true),
    (makeTuistProject(#"destinations: [.iPhone, .macWithiPadDesign], sources: ["Cart/**", more]"#), true),
    (makeTuistProject(#"destinations: Env.all, sources: "**""#), false),
    (makeTuistProject(#"destinations: [.iPhone], sources: "App/**""#, otherTargets: "more()"), true),
    (makeTuistProject(#"deploymentTarget: .iOS(targetVersion: "15", devices: .iphone), sources: ["App", more]"#), true),
  ]) func computedTuistTargetsKeepTheirFiles(project: String, isIPhoneOnly: Bool) throws {
    let tree = try Repository([
      "Project.swift": "import ProjectDescription\nlet project = " + project,
      "App/A.swift": "@main struct Shop: App {}", "Cart/B.swift": "",
    ]).read()
    #expect(tree.products.map(\.paths) == [["App/A.swift", "Cart/B.swift"]])
    #expect(tree.products.map { [$0.runsOnIPad, $0.isDeviceFamilyKnown] } == [[!isIPhoneOnly, isIPhoneOnly]])
  }

  @Test func aDamagedTuistManifestLosesNoFile() throws {
    try expectNoFileIsLost(in: Self.tuistFiles, damaging: "Shop/Project.swift")
  }

  @Test(arguments: [
    #"func make(_ name: String) -> Target { .target(name: name, path: "Features/\(name)") }; let all = [make("Cart")]"#,
    #"""
    extension Target {
      static func target(name: String, in group: String = "Features") -> Target {
        let path = group + "/" + name
        return .target(name: name, path: path)
      }
    }
    let all: [Target] = [.target(name: "Cart")]
    """#,
    #"let all = ["Cart"].map { Target.target(name: $0, path: "Features/" + $0) }"#,
    #"""
    enum M: String {
      case cart = "Cart"
      var target: Target { .target(name: rawValue, path: "Features/\(rawValue)") }
    }
    let all = M.allCases.map(\.target)
    """#,
    #"""
    struct M {
      let name: String
      func make() -> Target { .target(name: name, path: "Features/\(name)") }
    }
    let all = [M(name: "Cart").make()]
    """#,
    #"var all: [Target] = []; for name in ["Cart"] { all.append(.target(name: name, path: "Features/\(name)")) }"#,
    #"let all = listDirectories().map { Target.target(name: $0, path: "Features/" + $0) }"#,
    #"let all = [Target.target(name: "Cart")]; for target in all { target.path = "Features/" + target.name }"#,
    #"func grow(_ x: [Any]) -> [Any] { grow([x, x]) }; let a = [b, b], b = [a, a]; let all = grow(a)"#,
  ]) func packageTargetsFromHelpersAreModules(code: String) throws {
    let tree = try Repository([
      "A.xcodeproj/project.pbxproj": makeProject(), "App/A.swift": "import Cart", "Kit/Features/Cart/B.swift": "",
      "Kit/Package.swift": "import PackageDescription\n\(code)\nlet package = Package(name: \"Kit\", targets: all)",
    ]).read()
    #expect(tree.products.map { $0.modules.map(\.name) } == [["App", "Cart"]] && tree.skipped.isEmpty)
  }

  @Test func aPackageWithoutTargetsAddsNoFiles() throws {
    let manifest = "import PackageDescription\nlet package = Package(name: \"Dependencies\")"
    let tree = try Repository(Self.tuistFiles.merging(["Shop/Package.swift": manifest]) { $1 }).read()
    #expect(tree.skips.contains("noTarget Shop/Sources/Old/B.swift"))
  }

  @Test func aComputedPackageTargetOfUnknownNameIsFoundByReference() throws {
    let tree = try Repository([
      "A.xcodeproj/project.pbxproj": makeProject(), "App/A.swift": "import CartFeature\nlet cart = CartView()",
      "Kit/Features/Cart/B.swift": "public struct CartView {}",
      "Kit/Package.swift": "import PackageDescription\nlet package = Package(name: \"Kit\", targets: discover())",
    ]).read()
    #expect(tree.paths == ["App/A.swift", "Kit/Features/Cart/B.swift"])
  }
}
