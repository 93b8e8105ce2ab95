import AppSource
import Testing

struct XcodeGenTests {
  private static let files: [String: String] = [
    "project.yml": """
    name: Shop
    include: [Kit/kit.yml, { path: absent.yml, enable: false }]
    options: { deploymentTarget: { iOS: 16.0 } }
    configs: { Debug: debug, Store Release: release }
    configFiles: { Store Release: Base.xcconfig }
    settingGroups: { phone: { TARGETED_DEVICE_FAMILY: 1 } }
    targetTemplates:
      Application: { type: application, platform: iOS, sources: ["${target_name}"] }
    targets:
      Shop:
        templates: [Application]
        sources:
          - { path: Shared, excludes: ["**/*{Mock,Stub}.swift", Old] }
          - { path: More, includes: ["*.swift"] }
          - { path: Resources, type: folder }
        settings:
          groups: [phone]
          configs:
            debug: { OTHER_SWIFT_FLAGS: -DDEBUG }
            release: { OTHER_SWIFT_FLAGS: [-D, STORE] }
        dependencies: [{ target: Kit_iOS }]
        info: { path: Generated/Info.plist, properties: { UIMainStoryboardFile: Start } }
      Mac: { type: application, supportedDestinations: [macOS], sources: Mac }
    """,
    "Kit/kit.yml":
      "include: ../project.yml\ntargets: { Kit: { type: framework, platform: [iOS, tvOS], sources: Code } }",
    "Base.xcconfig": "SWIFT_ACTIVE_COMPILATION_CONDITIONS = BASE",
    "Shop/A.swift": makeConditionalCode("BASE", "DEBUG", "STORE"), "Shared/B.swift": "", "Shared/BMock.swift": "",
    "Shared/Old/C.swift": "", "More/D.swift": "", "More/Sub/E.swift": "", "Resources/F.swift": "",
    "Kit/Code/G.swift": "", "Mac/H.swift": "",
  ]

  @Test func targetsHaveTheirFilesAndSettings() throws {
    let tree = try Repository(Self.files).read()
    #expect(tree.pathsByProduct == ["Shop": ["More/D.swift", "Shared/B.swift", "Shop/A.swift", "Kit/Code/G.swift"]])
    let app = try #require(tree.products.first)
    #expect(!app.runsOnIPad && app.deploymentTarget == OSVersion(16) && app.launch.storyboard == "Start")
    #expect(app.functionNames == ["BASE", "STORE"] && app.modules.map(\.name) == ["Shop", "Kit"])
    #expect(tree.skips.filter { !$0.hasPrefix("noTarget") } == ["otherPlatform Mac/H.swift"])
  }

  @Test(arguments: [
    ("settings: { TARGETED_DEVICE_FAMILY: 1 }", false, true), ("settings: { A: B }", true, false),
    ("targets: { A: { type: application, platform: iOS, sources: App } }", true, true),
    ("targets: { A: { type: application, platform: iOS, settings: { TARGETED_DEVICE_FAMILY: 1 } } }", false, true),
    (
      "settings: { base: { TARGETED_DEVICE_FAMILY: 1 } }\ntargets: { A: { type: application, sources: App } }", false,
      true
    ),
    ("targets: { A: { type: application, platform: iOS, sources: '${ROOT}/App' } }", true, true),
    ("description: the file of another tool", true, false),
  ]) func theDeviceFamilyIsRead(spec: String, runsOnIPad: Bool, isKnown: Bool) throws {
    let tree = try Repository(["project.yml": spec, "App/A.swift": ""]).read()
    #expect(tree.products.map { [$0.runsOnIPad, $0.isDeviceFamilyKnown] } == [[runsOnIPad, isKnown]])
    #expect(tree.paths == ["App/A.swift"] && tree.skipped.isEmpty)
  }

  @Test func aMissingIncludeIsReportedAndItsFilesAreRead() throws {
    let tree = try Repository(Self.files.filter { $0.key != "Kit/kit.yml" }).read()
    #expect(tree.skips.contains("unreadable Kit/kit.yml") && tree.paths.contains("Kit/Code/G.swift"))
  }

  @Test func aProjectBesideTheSpecWins() throws {
    let files = Self.files.merging(["A.xcodeproj/project.pbxproj": makeProject(["App": ["Mac"]])]) { $1 }
    #expect(try Repository(files).read().pathsByProduct == ["App": ["Mac/H.swift"]])
  }

  @Test func aDamagedSpecLosesNoFile() throws { try expectNoFileIsLost(in: Self.files, damaging: "project.yml") }
}
