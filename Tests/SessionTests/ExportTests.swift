import FlowImport
import FlowSpec
import Testing

struct ExportTests {
  private static let push: String = "navigationController?.pushViewController(Detail(), animated: true)"

  private func export(home: String, detail: String = "", version: Int) throws -> String {
    let source = """
      @main final class AppDelegate: UIResponder, UIApplicationDelegate {
        var window: UIWindow? = UIWindow()
        func application(_ application: UIApplication, didFinishLaunchingWithOptions options: Any) -> Bool {
          window?.rootViewController = UINavigationController(rootViewController: HomeViewController())
          return true
        }
      }
      final class HomeViewController: UIViewController { \(home) }
      final class Detail: UIViewController { \(detail) }
      """
    let app = try AppFolder(["App.swift": source])
    return try ExportedFlow(app.check(), version: version, root: app.path, outputDirectory: app.path).yaml
  }

  private func findings(in yaml: String) throws -> [String] {
    try Flow(yaml: yaml).check().findings.map { "\($0.rule.rawValue) \($0.subject)" }
  }

  @Test(arguments: [1, 2]) func whatIsCertainIsLeftForLint(version: Int) throws {
    let yaml = try export(
      home: "@IBAction func go() { \(Self.push) }", detail: "@IBAction func close() { dismiss(animated: true) }",
      version: version)
    #expect(
      yaml.contains("version: \(version)\nstart: homeNav")
        && yaml.contains(#"go: { push: detail, code: "App.swift:8" }"#))
    #expect(try findings(in: yaml) == ["invalid-close detail.close"])
  }

  @Test(arguments: [1, 2]) func whatOnlyTheFlowCanDoIsIgnored(version: Int) throws {
    let yaml = try export(
      home: """
        @IBAction func go() { \(Self.push) }
        @IBAction func ask() { let detail = Detail(); detail.isModal = true; present(detail, animated: true) }
        """,
      detail: """
        var isModal = false
        @IBAction func close() {
          if isModal { dismiss(animated: true) } else { navigationController?.popViewController(animated: true) }
        }
        """, version: version)
    #expect(
      yaml.contains("closePop: { steps: pop, ignore: [invalid-close]") && yaml.contains("the source has no such run"))
    #expect(try findings(in: yaml).isEmpty)
  }

  @Test(arguments: Rule.allCases.filter { $0.description.sourceGuide != nil }, [1, 2])
  func everyCertainFindingIsReportedByLintOrCounted(rule: Rule, version: Int) throws {
    let guide = try #require(rule.description.sourceGuide)
    var files = ["App.swift": guide.bad]
    files["Main.storyboard"] = guide.launch.storyboard
    let app = try AppFolder(files)
    let check = try app.check()
    let exported = try ExportedFlow(check, version: version, root: app.path, outputDirectory: app.path)
    let lintRules = try Flow(yaml: exported.yaml).check().findings.map(\.rule.rawValue)
    let unexpressedRules = exported.unexpressedFindings.certain.map(\.rule.rawValue)
    let checkRules = check.report.diagnostics.filter(\.isCertain).map(\.rule.rawValue)
    #expect((lintRules + unexpressedRules).sorted() == checkRules.sorted())
  }

  @Test func aPossibleFindingIsIgnoredWithItsAssumption() throws {
    let app = try AppFolder(["App.swift": #require(Rule.invalidPush.description.sourceGuide).bad])
    var check = try app.check()
    check.report.diagnostics[0].source?.assumptions = [Finding.Note("the user is signed in")]
    let yaml = try ExportedFlow(check, version: 1, root: app.path, outputDirectory: app.path).yaml
    #expect(yaml.contains("ignore: [invalid-push]") && yaml.contains("# only if the user is signed in"))
    #expect(try findings(in: yaml).isEmpty)
  }

  @Test func aWaitIsWorkInVersion2() throws {
    let home = """
      var isBusy = false
      @IBAction func go() {
        if isBusy { return }
        isBusy = true
        Task { await Server.load(); isBusy = false; \(Self.push) }
      }
      """
    let yaml = try export(home: home, version: 2)
    #expect(yaml.contains("go: { steps: [{ set: goPending }, { start: go }], unless: goPending"))
    #expect(yaml.contains("goReply: { steps: [{ clear: goPending }, { push: detail }], after: go"))
    #expect(try Flow(yaml: yaml).check().unchecked.isEmpty)
  }

  @Test func aStackThatIsChangedAndThenUncoveredIsNotHidden() throws {
    let yaml = try export(
      home: "@IBAction func ask() { let detail = Detail(); detail.home = self; present(detail, animated: true) }",
      detail: """
        weak var home: HomeViewController?
        @IBAction func done() {
          home?.navigationController?.pushViewController(Other(), animated: true)
          dismiss(animated: true)
        }
        final class Other: UIViewController {}
        """, version: 1)
    #expect(yaml.contains("done: { steps: [dismiss, { push: other }]"))
  }
}
