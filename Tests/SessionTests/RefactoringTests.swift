import FlowImport
import FlowSpec
import Testing

/// An app with findings of several rules, before or after refactorings that keep its behaviour.
private struct RefactoredApp {
  private static let statements: [String] = [
    "navigationController?.pushViewController(Detail(), animated: true)",
    "present(UIActivityViewController(activityItems: [], applicationActivities: nil), animated: true)",
    "navigationController?.popViewController(animated: true)",
    "model.onChange = { self.refresh() }",
    "model.delegate = self",
    "DispatchQueue.global().async { [weak self] in self?.present(Detail(), animated: true) }",
    "Router.shared.push(Detail())",
  ]
  private static let renames: [(old: String, new: String)] = [
    ("Sheet", "Editor"), ("Detail", "Article"), ("Model", "Store"), ("Router", "Navigator"), ("refresh", "reload"),
    ("onChange", "didChange"), ("delegate", "listener"), ("push(", "open("), ("tap", "press"),
  ]

  var isPlanted: Bool = false
  private var statements: [(code: String, isExtracted: Bool)]
  private var renames: [(old: String, new: String)] = []
  private var path: String = "Sheet.swift"

  init(_ random: inout SeededGenerator) {
    statements = (Self.statements.dropLast().filter { _ in random.chance(60) } + Self.statements.suffix(1)).map {
      ($0, false)
    }
  }

  mutating func refactor(_ random: inout SeededGenerator) {
    for index in statements.indices { statements[index].isExtracted = random.chance(50) }
    renames = Self.renames.filter { _ in random.chance(40) }
    path = random.pick(["Sheet.swift", "Moved.swift"])
  }

  var files: [String: String] {
    var methods = statements.enumerated().map { index, statement in
      statement.isExtracted
        ? "@IBAction func tap\(index)() { step\(index)() }\nprivate func step\(index)() { \(statement.code) }"
        : "@IBAction func tap\(index)() { \(statement.code) }"
    }
    if isPlanted { methods.append("@IBAction func planted() { Router.shared.push(Detail()) }") }
    let source = """
      final class Router {
        static let shared = Router()
        var stack: UINavigationController?
        func push(_ screen: UIViewController) { stack?.pushViewController(screen, animated: true) }
      }
      final class Model { var onChange: (() -> Void)?; var delegate: AnyObject? }
      final class Detail: UIViewController {}
      final class Home: UIViewController {
        override func viewDidLoad() { Router.shared.stack = navigationController }
        @IBAction func compose() { present(Sheet(), animated: true) }
        @IBAction func read() { Router.shared.push(Detail()) }
      }
      final class Sheet: UIViewController {
      let model = Model()
      func refresh() {}
      \(methods.joined(separator: "\n"))
      }
      """
    return ["Launch.swift": SampleSource.launch, path: renames.reduce(source) { $0.replacing($1.old, with: $1.new) }]
  }
}

struct RefactoringTests {
  @Test(arguments: seeds(quick: 12)) func renamesAndExtractionsMakeNothingNewButAPlantedCallIs(seed: Int) throws {
    var random = SeededGenerator(seed: seed)
    var app = RefactoredApp(&random)
    let original = app.files
    app.refactor(&random)
    #expect(try findNewLines(in: app.files, after: original) == [])
    app.isPlanted = true
    let lines = try findNewLines(in: app.files, after: original)
    #expect(lines.count == 1 && lines[0].contains("func planted"), "\(lines)")
  }

  /// Each fixes the finding of `tapShare` or `viewDidLoad`, and adds one of the same rule.
  @Test(arguments: [
    (
      "@IBAction func tapShare() { SHARE }",
      "@IBAction func tapShare() { present(UIViewController(), animated: true) }\n@IBAction func tapExport() { SHARE }"
    ),
    (
      "@IBAction func tapShare() { SHARE }",
      "@IBAction func tapDelete() { present(UIAlertController(title: nil, message: nil, preferredStyle: .actionSheet), animated: true) }"
    ),
    (
      "override func viewDidLoad() { onChange = { self.title = nil } }",
      "override func viewDidLoad() { onValue = { self.title = nil } }"
    ),
    (
      "override func viewDidLoad() { onChange = { self.title = nil } }",
      "override func viewDidLoad() { onChange = { [weak self] in self?.title = nil } }\n"
        + "@IBAction func tap() { onChange = { self.title = nil } }"
    ),
  ])
  func aFixedFindingDoesNotHideANewOne(before: String, after: String) throws {
    func makeFiles(_ members: String) -> [String: String] {
      let share = "present(UIActivityViewController(activityItems: [], applicationActivities: nil), animated: true)"
      let source = """
        final class Home: UIViewController { @IBAction func open() { present(Sheet(), animated: true) } }
        final class Sheet: UIViewController {
        var onChange: (() -> Void)?
        var onValue: (() -> Void)?
        \(members.replacing("SHARE", with: share))
        }
        """
      return ["Launch.swift": SampleSource.launch, "Sheet.swift": source]
    }
    #expect(try !findNewLines(in: makeFiles(after), after: makeFiles(before)).isEmpty)
  }

  @Test func aScreenThatReplacesALeakingOneIsNotItsRename() throws {
    func makeFiles(screen: String, members: String) -> [String: String] {
      let home = "final class Home: UIViewController { @IBAction func open() { present(\(screen)(), animated: true) } }"
      let source = "\(home)\nfinal class \(screen): UIViewController { \(members) }"
      return ["Launch.swift": SampleSource.launch, "App.swift": source]
    }
    let old = makeFiles(
      screen: "Cart",
      members: "var onChange: (() -> Void)?; override func viewDidLoad() { onChange = { self.title = nil } }")
    let new = makeFiles(
      screen: "Checkout",
      members: "var onPaid: ((Int) -> Void)?; @IBAction func pay() { onPaid = { self.view.tag += $0 } }")
    #expect(try findNewLines(in: new, after: old).count == 1)
  }

  @Test func extractingOrInliningTheLineThatKeepsACoordinatorMakesNothingNewButASecondOneIs() throws {
    func makeFiles(first: String, second: String = "") -> [String: String] {
      let source = """
        final class Flow {
          let stack: UINavigationController?
          init(stack: UINavigationController?) { self.stack = stack }
          func start() { stack?.pushViewController(Detail(), animated: true) }
        }
        final class Detail: UIViewController {}
        final class Home: UIViewController {
          var flows: [Flow] = []
          func add(_ flow: Flow) { flows.append(flow) }
          @IBAction func first() { let flow = Flow(stack: navigationController); \(first); flow.start() }
          @IBAction func second() { \(second) }
        }
        """
      return ["Launch.swift": SampleSource.launch, "App.swift": source]
    }
    let (inline, extracted) = (makeFiles(first: "flows.append(flow)"), makeFiles(first: "add(flow)"))
    #expect(try findNewLines(in: extracted, after: inline) + findNewLines(in: inline, after: extracted) == [])
    let second = "let flow = Flow(stack: navigationController); add(flow); flow.start()"
    #expect(try findNewLines(in: makeFiles(first: "add(flow)", second: second), after: extracted).count == 1)
  }

  @Test func theSameCrashInASecondAppIsNew() throws {
    func makeApp(_ name: String, crashes: Bool) -> [String: String] {
      let call =
        crashes
        ? "present(UIActivityViewController(activityItems: [], applicationActivities: nil), animated: true)" : ""
      let launch = SampleSource.launch.replacing("final class AppDelegate", with: "@main final class AppDelegate")
      return [
        "\(name)/App.swift": launch + "\nfinal class Home: UIViewController { @IBAction func share() { \(call) } }"
      ]
    }
    let premium = makeApp("Premium", crashes: true)
    let (old, new) = (makeApp("Free", crashes: false), makeApp("Free", crashes: true))
    #expect(try findNewLines(in: new.merging(premium) { $1 }, after: old.merging(premium) { $1 }).count == 1)
  }

  /// The source lines of the new findings. A baseline file and a base revision must agree on them.
  private func findNewLines(in files: [String: String], after original: [String: String]) throws -> [String] {
    let (old, new) = (try AppFolder(original).check(), try AppFolder(files).check())
    try #require(!old.report.diagnostics.isEmpty)
    var findings = new.report.diagnostics
    FindingMatcher(outline: new.outline, previousOutline: old.outline)
      .removeKnown(old.report.diagnostics.compactMap { KnownFinding($0) }, from: &findings, origin: "")

    let directory = try AppFolder([:])
    var baseline = try Baseline.existingOrEmpty(at: directory.path + "/baseline.json")
    baseline.renew(withSource: old.report, on: [])
    try directory.write(baseline.text, to: "baseline.json")
    var report = new.report
    _ = try Baseline(contentsOf: directory.path + "/baseline.json").subtract(
      fromSource: &report, on: [], outline: new.outline)
    #expect(report.diagnostics.map(\.location) == findings.map(\.location))

    return findings.map { finding in
      String(files[finding.location.file, default: ""].split(separator: "\n")[finding.location.line - 1])
    }
  }
}
