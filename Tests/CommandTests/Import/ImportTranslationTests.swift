import Testing

/// How UIKit idioms are written in the flow, each in an app of its own.
struct ImportTranslationTests {
  /// The home screen runs `opening` on `next`, a controller with these members.
  private func app(opening: String, members: String = "", others: String = "") throws -> ImportedApp {
    try ImportedApp(
      swift: """
        class HomeViewController: UIViewController {
          @IBAction func go() { let next = NextViewController(); \(opening) }
        }
        class NextViewController: UIViewController { \(members) }
        """, beside: ["Others.swift": others])
  }

  private static let push: String = "navigationController?.pushViewController(next, animated: true)"
  private static let cover: String = "next.modalPresentationStyle = .fullScreen; present(next, animated: true)"
  private static let ownButton: String = "navigationItem.leftBarButtonItem = UIBarButtonItem(customView: logo)"

  @Test func aScreenWithoutAWayOutIsADeadEnd() throws {
    #expect(try app(opening: Self.cover).errors == ["dead-end next"])
    #expect(
      try app(opening: Self.push, members: "override func viewDidLoad() { \(Self.ownButton) }").errors == [
        "dead-end next"
      ])
  }

  @Test func aSheetThatIsUnlockedLaterCanBeSwiped() throws {
    let opening = "next.isModalInPresentation = true; present(next, animated: true)"
    #expect(try app(opening: opening).errors == ["dead-end next"])
    #expect(
      try app(opening: opening, members: "@IBAction func agree() { isModalInPresentation = false }").errors.isEmpty)
  }

  @Test func anUnknownDestinationIsNoted() throws {
    let app = try app(opening: "present(Registry.screen(for: link), animated: true)")
    #expect(app.outcome.messages.contains("App.swift:2: note: which screen it opens is not known"))
    #expect(try app.flow.contains("go: { present: unknownScreen"))
  }

  @Test func aScreenThatALibraryMayCloseIsNoDeadEnd() throws {
    let app = try app(
      opening: "let page = Page(); page.modalPresentationStyle = .fullScreen; present(page, animated: true)",
      others: "class Page: VendorViewController {}")
    #expect(try app.flow.contains("ignore: [dead-end]  # code that was not analyzed may close it"))
  }

  @Test func aScreenThatNoKnownCodeOpensIsExternal() throws {
    let app = try app(opening: "Registry.register(NextViewController.self)")
    #expect(app.outcome.messages.contains("App.swift:4: note: no code is known to open 'next', so it is external"))
    #expect(try app.flow.contains("external: true") && app.errors.isEmpty)
  }

  @Test(arguments: [
    ("DispatchQueue.main.asyncAfter(deadline: .now() + 1) { \(push) }", true),
    ("URLSession.shared.dataTask(with: url) { _, _, _ in DispatchQueue.main.async { \(push) } }.resume()", true),
    ("Task { await Server.load(); \(push) }", true),
    ("Task { button.isEnabled = false; await Server.load(); \(push) }", false),
    ("Task { \(push); await Server.load() }", false),
    ("DispatchQueue.main.async { \(push) }", false),
  ]) func aPushAfterAWaitCanComeTwice(opening: String, isReported: Bool) throws {
    let app = try app(opening: opening)
    #expect(try app.flow.contains("push: next"))
    #expect(try app.findings.map { $0["rule"].text } == (isReported ? ["duplicate-dispatch"] : []))
  }

  @Test(arguments: [
    "alert.addAction(.init(title: \"Go\", style: .default) { _ in self.dismiss(animated: true) }); alert.addAction(.init(title: \"Stay\", style: .cancel))",
    "[UIAlertAction(title: \"Go\", style: .default) { _ in self.dismiss(animated: true) }, UIAlertAction(title: \"Stay\", style: .cancel)].forEach(alert.addAction)",
    "alert.addAction(.go { _ in self.dismiss(animated: true) }); alert.addAction(.init(title: \"Stay\", style: .cancel))",
  ]) func buttonsAreReadHoweverTheyAreAdded(adding: String) throws {
    let members = """
      @IBAction func ask() {
        let alert = UIAlertController(title: "Leave?", message: nil, preferredStyle: .alert)
        \(adding)
        present(alert, animated: true)
      }
      """
    let factory = """
      extension UIAlertAction {
        static func go(_ then: @escaping (UIAlertAction) -> Void) -> UIAlertAction {
          UIAlertAction(title: "Go", style: .default, handler: then)
        }
      }
      """
    let flow = try app(opening: Self.cover, members: members, others: factory).flow
    #expect(flow.contains("Go: { steps: dismiss") && flow.contains("Stay: { steps: none"))
  }

  @Test func swappedCasesAreNoDrift() throws {
    let cases = ["a", "b"].map { name in
      """
      case .\(name):
        let alert = UIAlertController(title: nil, message: "\(name)", preferredStyle: .alert)
        alert.addAction(UIAlertAction(title: "OK", style: .default))
        present(alert, animated: true)

      """
    }
    let source = { (cases: [String]) in
      "class HomeViewController: UIViewController { @IBAction func go() { switch Server.state {\n\(cases.joined())} } }"
    }
    let app = try ImportedApp(swift: source(cases))
    try app.folder.write(source(cases.reversed()), to: "App.swift")
    #expect(try app.check().status == 0)
  }

  @Test func anAppsOwnClassKeepsItsFirstLetters() throws {
    let app = try app(
      opening: "present(SKUViewController(), animated: true)", others: "class SKUViewController: UIViewController {}")
    #expect(try app.flow.contains("present: sku"))
  }
}
