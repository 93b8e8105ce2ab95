import Testing

/// The apps in `Fixtures/import`, each with the flow that it must import to.
struct ImportFixtureTests {
  private static let expectedErrors: [String: [String]] = [
    "coordinators": [], "flowkit": [], "storyboards": [], "tempura": [], "tiltup": [],
    "uikit": ["dead-end editorNav", "invalid-close removeItSheet.Yes", "invalid-push help.more"],
  ]

  @Test(arguments: expectedErrors.keys.sorted()) func aFixtureImportsToItsFlowAndItsErrors(name: String) throws {
    let app = try ImportedApp(ImportedApp.files(ofFixture: name))
    #expect(app.outcome.status == 0)
    try Generated.expect(app.flow, at: "Fixtures/import/\(name)/imported.flow.yaml")
    #expect(try app.errors == Self.expectedErrors[name])
  }

  @Test(arguments: ["tempura", "tiltup"]) func aFlowOfAnEarlierReleaseLoadsAndIsOverwritten(name: String) throws {
    let earlierFlow = try ImportedApp.readFixture("release-0.1.0/\(name).flow.yaml")
    let app = try ImportedApp(ImportedApp.files(ofFixture: name))
    let currentFlow = try app.flow
    try app.folder.write(earlierFlow, to: "app.flow.yaml")
    #expect(try app.errors == (name == "tiltup" ? Self.tiltUpLeaks : []))
    #expect(try app.check().status == 1)
    #expect(try app.reimport().status == 0)
    #expect(try app.flow == currentFlow)
  }

  private static let tiltUpLeaks: [String] = [
    "retain-cycle coordinatorObservers", "retention-leak signatureCoordinator",
  ]
}
