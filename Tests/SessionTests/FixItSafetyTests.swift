import FlowImport
import Testing

/// Whether a reference may be weak depends on who else owns its target.
struct FixItSafetyTests {
  private static let home: String = """
    final class Home: UIViewController {
      @IBAction func open() { navigationController?.pushViewController(Detail(), animated: true) }
    }
    protocol FormDelegate: AnyObject { func submit() }
    final class Uploader: FormDelegate { func submit() { print("saved") } }
    """

  private static let form: String = "final class Form { var delegate: FormDelegate!\n FORM }"

  /// Members of `Detail` and of `Form`, added to a screen that is the delegate of its own form.
  private static let delegates: [(screen: String, form: String, help: String)] = [
    ("", "", "--fix writes `final class Form { weak var delegate"),
    ("@IBAction func reset() { form.delegate = nil; form.delegate = self }", "", "--fix writes"),
    (
      "let other = Form(); let uploader = Uploader(); @IBAction func tap() { other.delegate = uploader }", "",
      "--fix writes"
    ),
    (
      "let other = Form(); @IBAction func tap() { let uploader = Uploader(); other.delegate = uploader }", "",
      "--fix declines: delegate can be the only owner of the Uploader"
    ),
    (
      "let other = Form(); @IBAction func tap() { other.attach(Uploader()) }",
      "func attach(_ new: FormDelegate) { delegate = new }", "can be the only owner"
    ),
    (
      "@IBAction func tap() { form.attach(Uploader()); form.send(); form.attach(self) }",
      "func attach(_ new: FormDelegate) { delegate = new }; func send() { delegate.submit() }", "can be the only owner"
    ),
    (
      """
      let other = Form(); var uploader: Uploader? = Uploader()
      @IBAction func attach() { other.delegate = uploader }
      @IBAction func detach() { uploader = nil }
      """, "", "can be the only owner of the Uploader"
    ),
    ("", "static func unused(_ new: FormDelegate) { Form().delegate = new }", "and was not analysed"),
    ("func debug() {\n#if DEBUG\nform.delegate = Uploader()\n#endif\n}", "", "and was not analysed"),
    ("", "func save() { DispatchQueue.main.async { self.delegate.submit() } }", "after the screen has left"),
    ("@IBAction func upload() { Analytics.enqueue(form) }", "", "after the screen has left"),
    ("", "func later() { perform(#selector(fire), with: nil, afterDelay: 5) }", "after the screen has left"),
    (
      """
      let other = Form(); var uploader = Uploader()
      @IBAction func attach() { other.delegate = uploader }
      override func didReceiveMemoryWarning() { uploader = Uploader() }
      """, "", "can release the other owner, and was not analysed"
    ),
    ("", "deinit { delegate.submit() }", "the deinit at"),
  ]

  /// Each is the rest of an app that has one cycle.
  private static let cycles: [(source: String, help: String)] = [
    (
      """
      final class Interactor { var presenter: Presenter? }
      final class Presenter { var interactor: Interactor? }
      final class Detail: UIViewController {
        let presenter = Presenter()
        override func viewDidLoad() {
          let interactor = Interactor()
          presenter.interactor = interactor
          interactor.presenter = presenter
        }
      }
      """, "declare presenter weak; --fix writes `final class Interactor { weak var presenter"
    ),
    (
      """
      final class Model { var onDone: (() -> Void)?; func finish() { onDone?() } }
      final class Detail: UIViewController {
        let model = Model()
        override func viewDidLoad() { model.onDone = { self.title = "Done" } }
        override func viewDidDisappear(_ animated: Bool) { DispatchQueue.main.async { [model] in model.finish() } }
      }
      """, "--fix declines: the capture of self is still in use after the other owners of the Detail are gone"
    ),
    (
      """
      final class Model { var onDone: (() -> Void)?; func finish() { onDone?() } }
      enum Service { static func save(_ model: Model) { Backend.enqueue { model.finish() } } }
      final class Detail: UIViewController {
        let model = Model()
        override func viewDidLoad() { model.onDone = { self.title = "Done" } }
        @IBAction func save() { Service.save(model) }
      }
      """, "--fix declines: the work at Detail.swift:2 can use the capture of self after the screen has left"
    ),
    (
      """
      final class Detail: UIViewController {
        var work: DispatchWorkItem?
        override func viewDidLoad() {
          work = DispatchWorkItem { self.title = "Late" }
          DispatchQueue.main.asyncAfter(deadline: .now() + 5, execute: work!)
        }
      }
      """, "--fix declines: "
    ),
    (
      """
      enum Service { static var onEvent: (() -> Void)? }
      final class Detail: UIViewController {
        var onTap: (() -> Void)?
        override func viewDidLoad() {
          onTap = { self.title = "Tapped" }
          Service.onEvent = { [unowned self] in self.title = "Event" }
        }
      }
      """, "--fix declines: an unowned reference to the Detail would dangle"
    ),
  ]

  @Test(arguments: delegates) func aPropertyIsWeakenedOnlyIfEveryTargetHasAnotherOwner(
    screen: String, form: String, help: String
  ) throws {
    let detail = """
      final class Detail: UIViewController, FormDelegate {
        let form = Form()
        override func viewDidLoad() { form.delegate = self }
        func submit() {}
        \(screen)
      }
      """
    try expectHelp(help, in: Self.form.replacing("FORM", with: form) + "\n" + detail)
  }

  @Test func aSecondOpenerOfTheSameScreenCounts() throws {
    let source = """
      final class Owner: FormDelegate { func submit() {} }
      final class Form { var delegate: FormDelegate? }
      final class Detail: UIViewController, FormDelegate {
        let form = Form()
        override func viewDidLoad() { form.delegate = self }
        func submit() {}
      }
      final class Plain: UIViewController {
        let form = Form()
        init(delegate: FormDelegate) { super.init(nibName: nil, bundle: nil); form.delegate = delegate }
      }
      extension Home {
        static let owner = Owner()
        func show(_ owner: Owner) { navigationController?.pushViewController(Plain(delegate: owner), animated: true) }
        @IBAction func first() { show(Home.owner) }
        @IBAction func second() { show(Owner()) }
      }
      """
    try expectHelp("can be the only owner of the Owner", in: source)
  }

  @Test(arguments: cycles) func aCycleIsBrokenAtALinkThatOwnsNothing(source: String, help: String) throws {
    try expectHelp(help, in: source)
  }

  private func expectHelp(_ expected: String, in source: String) throws {
    let check = try AppFolder(["Launch.swift": SampleSource.launch + "\n" + Self.home, "Detail.swift": source]).check()
    let help = try #require(check.report.diagnostics.first { $0.rule.rawValue == "retain-cycle" }?.help)
    #expect(help.contains(expected))
    #expect(check.fixIts.count == (expected.contains("--fix writes") ? 1 : 0))
  }
}
