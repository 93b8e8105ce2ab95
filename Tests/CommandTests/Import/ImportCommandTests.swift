import Testing

struct ImportCommandTests {
  private static let source: String = """
    class HomeViewController: UIViewController {
      @IBAction func tapCafé() { navigationController?.pushViewController(MenuViewController(), animated: true) }
    }
    class MenuViewController: UIViewController {}

    """

  @Test func movedCodeIsNoDrift() throws {
    let app = try ImportedApp(swift: Self.source)
    let before = try app.flow
    try app.folder.write("\n\n" + Self.source, to: "App.swift")
    #expect(try app.check().status == 0)
    #expect(try app.flow == before)
  }

  @Test func changedNavigationIsDrift() throws {
    let app = try ImportedApp(swift: Self.source)
    let before = try app.flow
    try app.folder.write(
      Self.source.replacing("navigationController?.pushViewController", with: "present"), to: "App.swift")
    let outcome = try app.check()
    #expect(outcome.status == 1)
    #expect(
      outcome.output == "App.swift:2: transition home.tapCafé has changed\n  - { push: menu }\n  + { present: menu }\n")
    #expect(try app.flow == before)
  }

  @Test func addedAndRemovedTransitionsAreDrift() throws {
    let app = try ImportedApp(swift: Self.source)
    try app.folder.write(Self.source.replacing("tapCafé", with: "tapMenu"), to: "App.swift")
    #expect(
      try app.check().output == """
        App.swift:2: transition home.tapCafé is gone from the code
          - { push: menu }
        App.swift:2: transition home.tapMenu is new in the code
          + { push: menu }

        """)
  }

  @Test func driftInAFileOfAnOlderReleaseMayBeTheReleases() throws {
    let app = try ImportedApp(swift: Self.source)
    let changed = try app.flow.replacing("push:", with: "present:")
    try app.folder.write(changed, to: "app.flow.yaml")
    #expect(try !app.check().messages.contains("release"))
    try app.folder.write(changed.replacing("# Release:", with: "#"), to: "app.flow.yaml")
    #expect(try app.check().messages.contains("may be the cause; import again"))
  }

  @Test func aFileKeepsItsVersion() throws {
    let folder = try ScratchFolder(ImportedApp.files(ofFixture: "uikit"))
    #expect(try folder.run("import", ".", "-o", "app.flow.yaml", "--format-version", "2").status == 0)
    #expect(try folder.run("import", ".", "-o", "app.flow.yaml", "--check").status == 0)
    #expect(try folder.run("import", ".", "-o", "app.flow.yaml").status == 0)
    #expect(try folder.read("app.flow.yaml").contains("version: 2\nstart: tabBar"))
    #expect(try folder.run("lint").output.contains("[invalid-push]"))
    #expect(try folder.run("import", ".", "-o", "app.flow.yaml", "--format-version", "1").status == 0)
    #expect(try folder.read("app.flow.yaml").contains("version: 1\n"))
  }

  @Test func itOverwritesOnlyItsOwnFile() throws {
    let app = try ImportedApp(swift: Self.source, beside: ["app.flow.yaml": "start: mine\n"])
    #expect(app.outcome.status == 2 && app.outcome.messages.contains("was not written by import"))
    #expect(try app.flow == "start: mine\n")
  }

  @Test func aDashIsStandardOutput() throws {
    let app = try ImportedApp(swift: Self.source)
    #expect(try app.folder.run("import", ".", "-o", "-").output == app.flow)
  }

  @Test func correctionsOutliveANewImport() throws {
    let corrections = "include: app.flow.yaml\nscreens:\n  menu: { back: false }\n"
    let app = try ImportedApp(swift: Self.source, beside: ["team.flow.yaml": corrections])
    #expect(try app.reimport().status == 0)
    #expect(try app.errors == ["dead-end menu"])
  }

  @Test func locationsAreRelativeToTheOutput() throws {
    let app = try ImportedApp(swift: Self.source)
    _ = try app.folder.run("import", ".", "-o", "flows/new.flow.yaml")
    #expect(try app.folder.read("flows/new.flow.yaml").contains("code: \"../App.swift:2\""))
  }

  @Test func aFileAsEditorsSaveItReadsLikeACleanOne() throws {
    let saved = "\u{FEFF}" + Self.source.replacing("\n", with: "\r\n")
    #expect(try ImportedApp(swift: saved).flow == ImportedApp(swift: Self.source).flow)
  }

  @Test func theSettingsChooseTheFiles() throws {
    let folder = try ScratchFolder([
      ".flowcheck.yaml": "paths: [App]\nexclude: [Draft.swift]\n", "empty.yaml": "", "App/App.swift": Self.source,
      "App/Draft.swift": "class Draft: UIViewController {}", "Demo/Demo.swift": "class Demo: UIViewController {}",
    ])
    let findScreens = { (flow: String) in ["home", "draft", "demo"].filter { flow.contains("\n  \($0):") } }
    #expect(try findScreens(folder.run("import").output) == ["home"])
    #expect(try findScreens(folder.run("import", "Demo", "--no-cache").output) == ["demo"])
    #expect(try findScreens(folder.run("import", "--settings", "empty.yaml").output) == ["home", "draft", "demo"])
  }

  @Test(arguments: [
    (["missing"], "cannot read 'missing'"), ([".", "--check"], "--check needs the file"),
    ([".", "--check", "-o", "new.flow.yaml"], "there is no flow at 'new.flow.yaml'"),
    ([".", "-o", "App.swift/new.flow.yaml"], "App.swift/new.flow.yaml"),
  ]) func aBadArgumentIsAnError(arguments: [String], expectedMessage: String) throws {
    let folder = try ScratchFolder(["App.swift": Self.source])
    let outcome = try Flowcheck.run(["import"] + arguments, in: folder.url)
    #expect(outcome.status == 2 && outcome.messages.contains(expectedMessage))
  }

  @Test func aDamagedFlowFailsTheDriftCheck() throws {
    let app = try ImportedApp(swift: Self.source)
    try app.folder.write(app.flow + "[", to: "app.flow.yaml")
    let outcome = try app.check()
    #expect(outcome.status == 2 && outcome.messages.contains("is not valid YAML"))
  }

  @Test func aFolderWithoutAnAppIsRefused() throws {
    let app = try ImportedApp(["Model.swift": "struct Model {}"])
    #expect(app.outcome.status == 2 && app.outcome.messages.contains("found no view controllers"))
  }
}
