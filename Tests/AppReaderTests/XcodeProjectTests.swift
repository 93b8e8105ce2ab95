import AppReader
import AppSource
import Testing

struct XcodeProjectTests {
  private static let jsonProject: [String: String] = [
    "Shop.xcodeproj/project.xcproj": """
    {
      // JSON5 allows comments.
      "default-configuration": "Debug",
      "configurations": ["Debug", { "name": "Release", "file": { "anchor": "Synced", "relative-path": "A.xcconfig" } }],
      "files": [
        { "kind": "group", "path": "App", "name": "Code", "children": [
          { "path": "Home.swift", "index": true, "target-membership": ["Shop/compile-sources"] },
          { "path": "Mac.swift",
            "target-membership": [{ "build-phase": "Shop/compile-sources", "platforms": ["macos"] }] },
          { "path": "<PROJECT>/Kit.swift", "target-membership": ["id:PHASE"] },
          { "path": "B.xcconfig" },
          { "kind": "variant-group", "name": "Main.storyboard", "target-membership": ["Shop/resources"],
            "children": [{ "path": "Base.lproj/Main.storyboard" }] },
        ] },
        { "kind": "folder", "path": "Synced", "target-membership": ["Shop"], "opaque-folders": ["Templates"],
          "membership-exceptions": [
            { "target": "Shop", "exclusions": ["Draft.swift"] }, { "target": "Kit", "inclusions": ["Draft.swift"] },
          ] },
      ],
      "targets": [
        { "name": "Shop", "product-type": "application", "dependencies": ["Kit"],
          "specialized-configurations": [{ "name": "Release", "file": "Code/B.xcconfig" }],
          "build-settings": { "OTHER_SWIFT_FLAGS[config=Release]": ["-D", "STORE"],
            "OTHER_SWIFT_FLAGS[config=Debug]": "-DDEBUG" } },
        { "name": "Kit", "product-type": "framework", "build-phases": [{ "kind": "compile-sources", "id": "PHASE" }] },
      ],
      "build-settings": { "SDKROOT": "iphoneos", },
    }
    """,
    "Synced/A.xcconfig": "TARGETED_DEVICE_FAMILY = 1,2", "App/B.xcconfig": "IPHONEOS_DEPLOYMENT_TARGET = 17.0",
    "App/Home.swift": makeConditionalCode("STORE", "DEBUG"), "App/Mac.swift": "", "Kit.swift": "",
    "App/Base.lproj/Main.storyboard": "<document/>", "Synced/Cart.swift": "", "Synced/Draft.swift": "",
    "Synced/Templates/T.swift": "",
  ]

  @Test func aJSONProjectIsRead() throws {
    let tree = try Repository(Self.jsonProject).read()
    #expect(
      tree.pathsByProduct == ["Shop": ["App/Home.swift", "Synced/Cart.swift", "Kit.swift", "Synced/Draft.swift"]])
    let app = try #require(tree.products.first)
    #expect(
      app.runsOnIPad && app.isDeviceFamilyKnown && app.deploymentTarget == OSVersion(17)
        && app.functionNames == ["STORE"])
    #expect(app.modules[0].interfaces.count == 1)
    #expect(tree.skips == ["noTarget App/Mac.swift", "noTarget Synced/Templates/T.swift"])
  }

  @Test func aDamagedJSONProjectLosesNoFile() throws {
    try expectNoFileIsLost(in: Self.jsonProject, damaging: "Shop.xcodeproj/project.xcproj")
  }

  @Test func eachVariantIsAProduct() throws {
    var files = Dictionary(uniqueKeysWithValues: (0..<30).map { ("Shared/\($0).swift", "") })
    files["A.xcodeproj/project.pbxproj"] = makeProject(["Free": ["Shared", "Free"], "Paid": ["Shared", "Paid"]])
    (files["Free/A.swift"], files["Paid/A.swift"]) = ("", "")
    #expect(try Repository(files).read().products.map(\.paths.first) == ["Free/A.swift", "Paid/A.swift"])
  }

  @Test func targetsWithTheSameInputsAreOneProduct() throws {
    let settings = [
      "Beta": "OTHER_SWIFT_FLAGS = -DBETA;", "Staging": "OTHER_SWIFT_FLAGS = -DSTAGING; TARGETED_DEVICE_FAMILY = 2;",
      "Unused": "OTHER_SWIFT_FLAGS = -DUNUSED;",
    ]
    let project = makeProject(
      ["Unused": ["App"], "Staging": ["App"], "Beta": ["App"], "App": ["App"]], settings: settings)
    let code = "// UNUSED\n#if BETA || STAGING\nfunc debug() {}\n#endif"
    let tree = try Repository(["A.xcodeproj/project.pbxproj": project, "App/A.swift": code]).read()
    #expect(tree.products.map(\.name) == ["App", "Beta"] && tree.products.map(\.runsOnIPad) == [false, true])
  }

  @Test func anAppBesideALocalPackageIsAProduct() throws {
    let tree = try Repository([
      "A.xcodeproj/project.pbxproj": makeProject(), "App/A.swift": "", "Kit/Kit.podspec": "",
      "Kit/B.xcodeproj/project.pbxproj": makeProject(["Demo": ["Demo"]]), "Kit/Demo/B.swift": "",
    ]).read()
    #expect(tree.pathsByProduct == ["App": ["App/A.swift"], "Demo": ["Kit/Demo/B.swift"]])
  }

  @Test func pathsMayDifferInCaseAndNormalization() throws {
    let project = makeProject(["App": ["CAFE\u{301}"]], usesConfigurationFile: true)
    let tree = try Repository([
      "A.xcodeproj/project.pbxproj": project, "Caf\u{E9}/A.swift": "",
      "base.xcconfig": "#include \"cafe\u{301}/b.xcconfig\"",
      "Caf\u{E9}/B.xcconfig": "INFOPLIST_FILE = Cafe\u{301}/info.plist",
      "Caf\u{E9}/Info.plist": "{ UIMainStoryboardFile = Main; }",
    ]).read()
    #expect(tree.paths == ["Caf\u{E9}/A.swift"] && tree.skipped.isEmpty && tree.products[0].launch.storyboard == "Main")
  }

  @Test func aListedFileMayDifferInNormalization() throws {
    var files = Dictionary(
      uniqueKeysWithValues: sampleProject.map { ($0.replacing("More Code", with: "Caf\u{E9}"), $1) })
    files["Shop.xcodeproj/project.pbxproj"]?.replace("More Code", with: "Cafe\u{301}")
    #expect(try Repository(files).read().paths.contains("Caf\u{E9}/Kit.swift"))
  }

  @Test func explicitFoldersAreNotCompiled() throws {
    let project = makeProject(directoryAttributes: "explicitFolders = (templates);")
    let files = ["A.xcodeproj/project.pbxproj": project, "App/A.swift": "", "App/Templates/Sub/B.swift": ""]
    #expect(try Repository(files).read().paths == ["App/A.swift"])
  }
}
