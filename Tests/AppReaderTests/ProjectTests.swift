import AppReader
import AppSource
import Testing

struct ProjectTests {
  @Test func productsHaveTheirFilesAndSettings() throws {
    let tree = try Repository(sampleProject).read()
    try #require(tree.products.map(\.name) == ["Shop", "Share"])
    let (app, share) = (tree.products[0], tree.products[1])
    #expect(app.modules.map(\.name) == ["Shop", "Pay", "Shop_Kit", "Core"])
    #expect(app.modules[0].files.map(\.path) == ["App/Cart/Cart.swift", "App/Home.swift"])
    #expect(app.modules[0].files[1].top.functions.map(\.name) == ["live"])
    #expect(app.modules[0].interfaces.map(\.path) == ["App/Base.lproj/Main.storyboard"])
    #expect(!app.runsOnIPad && app.deploymentTarget == OSVersion(15, 4) && outline(app.launch) == "true Main Scene")
    #expect(share.isExtension && share.runsOnIPad && share.launch.principalClass == "Cart")
    #expect(share.paths == ["App/Cart/Cart.swift"])
    #expect(
      tree.skips == [
        "noTarget App/Draft.swift", "noTarget App/Menu.swift", "tests More Code/Check.swift",
        "otherPlatform More Code/Mac.swift", "unreadable More Code/Secrets.swift",
        "noTarget Packages/Sources/Pay/Old/Old.swift", "noTarget Packages/Sources/Unused/U.swift",
        "tests Packages/Tests/PayTests/P.swift",
      ])
  }

  @Test func aSubfolderKeepsTheProjectsSettings() throws {
    let repository = try Repository(sampleProject)
    let tree = try repository.read("App/Cart")
    #expect(tree.products.map(\.paths) == [["App/Cart/Cart.swift"], ["App/Cart/Cart.swift"]] && tree.skipped.isEmpty)
    #expect(tree.products.map(\.runsOnIPad) == [false, true])
    #expect(try repository.read("More Code").products.map(\.paths) == [["More Code/Kit.swift"]])
  }

  @Test func withoutAProjectThereIsOneProduct() throws {
    let tree = try Repository(sampleProject.filter { !$0.key.contains("xcodeproj") }).read()
    #expect(tree.products.map { $0.modules.dropFirst().map(\.name) } == [["Core", "Pay", "Unused"]])
    #expect(tree.products[0].runsOnIPad && outline(tree.products[0].launch) == "true Main Scene")
    #expect(tree.paths.contains("App/Draft.swift") && tree.skips.contains("tests Packages/Tests/PayTests/P.swift"))
  }

  @Test func anAppBesideAnothersProjectIsAProductToo() throws {
    var files = Dictionary(uniqueKeysWithValues: sampleProject.map { ("Shop/" + $0, $1) })
    files["Kiosk/Start.swift"] = "class Start: UIResponder, UIApplicationDelegate {}"
    #expect(try Repository(files).read().products.map(\.paths).last == ["Kiosk/Start.swift"])
  }

  @Test(arguments: [
    ("{ objects = {\n a = ; }; }", "invalidFile", 2), ("{\n\n<<<<<<< HEAD\n}", "mergeConflict", 3),
    ("{}", "invalidFile", 1),
    (String(repeating: "(", count: 100_000), "invalidFile", 1),
  ]) func aBadProjectIsNamedAndItsFilesAreRead(text: String, cause: String, line: Int) throws {
    let tree = try Repository(["A.xcodeproj/project.pbxproj": text, "A.swift": ""]).read()
    #expect(tree.skips == ["\(cause) A.xcodeproj/project.pbxproj:\(line)"] && tree.paths == ["A.swift"])
  }

  @Test func settingsThatReferToThemselvesEnd() throws {
    let circular = "#include \"Base.xcconfig\"\nA = $(B)$(B)\nB = $(A)$(A)\nIPHONEOS_DEPLOYMENT_TARGET = $(A)"
    let tree = try Repository(sampleProject.merging(["Versions.xcconfig": circular]) { $1 }).read()
    #expect(tree.products.map(\.deploymentTarget) == [nil, nil])
  }

  @Test(arguments: ["Shop.xcodeproj/project.pbxproj", "Base.xcconfig", "App/Info.plist", "Packages/Package.swift"])
  func noDamageLosesAFileInSilence(path: String) throws {
    try expectNoFileIsLost(in: sampleProject, damaging: path)
  }
}
