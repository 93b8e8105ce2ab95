import Testing

/// `lint` of the imported flow reports only findings of `check`, and `import` counts the rest.
struct ImportFindingTests {
  private static let invalidClose: String = """
    class HomeViewController: UIViewController {
      @IBAction func close() {
        dismiss(animated: true)
      }
    }
    """

  @Test(arguments: ["1", "2"]) func unexpressedFindingsAreCountedInBothOutputs(version: String) throws {
    let app = try ImportedApp(ImportedApp.files(ofFixture: "coordinators"))
    let messages = try app.reimport("--format-version", version).messages
    let summary = "1 finding of `flowcheck check` cannot be expressed in this flow (1 retention-leak).\n"
    #expect(messages.hasPrefix("App.swift:31: note: only `flowcheck check` reports retention-leak here\n"))
    #expect(messages.hasSuffix(summary))
    #expect(try app.flow.contains("\n# " + summary))
  }

  @Test func aFindingThatLintReportsIsNotCounted() throws {
    let app = try ImportedApp(swift: Self.invalidClose)
    #expect(try app.errors == ["invalid-close home.close"])
    #expect(app.outcome.messages.hasSuffix("\n0 findings of `flowcheck check` cannot be expressed in this flow.\n"))
  }

  @Test func aSuppressedFindingIsIgnored() throws {
    let source = Self.invalidClose.replacing("true)", with: "true)  // flowcheck:disable:this invalid-close")
    let app = try ImportedApp(swift: source)
    #expect(try app.findings.isEmpty)
    #expect(try app.flow.contains("ignore: [invalid-close]") && app.flow.contains("comment suppresses it"))
    #expect(app.outcome.messages.contains("The flow ignores 1 finding"))
  }

  @Test(arguments: [("off", []), ("warning", ["warning"])])
  func ruleLevelsOfTheSettingsApplyToLint(level: String, expectedSeverities: [String]) throws {
    let settings = "rules: { invalid-close: \(level) }\n"
    let app = try ImportedApp(swift: Self.invalidClose, beside: [".flowcheck.yaml": settings])
    #expect(try app.findings.map { $0["severity"].text } == expectedSeverities)
    #expect(app.outcome.messages.contains("\n0 findings of"))
  }

  @Test func aCallInASharedHelperIsReportedOnce() throws {
    let app = try ImportedApp(
      swift: """
        extension UIViewController { func close() { dismiss(animated: true) } }
        class HomeViewController: UIViewController {
          @IBAction func open() { navigationController?.pushViewController(DetailViewController(), animated: true) }
          @IBAction func cancel() { close() }
        }
        class DetailViewController: UIViewController { @IBAction func done() { close() } }
        """)
    let checkFindings = try JSONValue(app.folder.run("check", "--format", "json").output)["findings"].items
    #expect(try app.findings.count == checkFindings.count)
    #expect(try app.errors.contains("invalid-close home.cancel"))
  }

  @Test func aPossibleFindingIsCountedSeparately() throws {
    let app = try ImportedApp(
      swift: """
        class HomeViewController: UIViewController {
          @IBAction func open() { navigationController?.pushViewController(Detail(), animated: true) }
        }
        class Detail: UIViewController {
          var onChange: (() -> Void)?
          override func viewDidLoad() { onChange = { self.view.alpha = 1 } }
          override func viewDidDisappear(_ animated: Bool) { if Server.isDone { onChange = nil } }
        }
        """)
    let summary = "0 findings of `flowcheck check` cannot be expressed in this flow; it also omits 1 possible finding."
    #expect(app.outcome.messages.contains(summary))
  }
}
