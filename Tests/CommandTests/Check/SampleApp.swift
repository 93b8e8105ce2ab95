import FlowSpec
import Testing

/// Small apps for the tests of `check` and `lsp`.
enum SampleApp {
  /// A launch, and a home screen with the given members.
  static func with(_ members: String, others: String = "") -> String {
    let launch = Rule.invalidPush.description.sourceGuide?.launch.code ?? ""
    return "\(launch)\nfinal class HomeViewController: UIViewController {\n\(members)\n}\n\(others)\n"
  }

  /// The line of the first of those members.
  static let line: Int = with("§").prefix { $0 != "§" }.count(where: \.isNewline) + 1

  /// A method that shows a share sheet with no anchor, which is a certain error.
  static func crash(named name: String) -> String {
    """
      @IBAction func \(name)() { present(UIActivityViewController(activityItems: [], applicationActivities: nil), animated: true) }
    """
  }

  static let broken: String = with(crash(named: "share"))
  static let clean: String = with(
    "  @IBAction func about() { present(About(), animated: true) }", others: "final class About: UIViewController {}")
  /// A coordinator that only its own retain cycle keeps alive.
  static let soleOwner: String = with(
    "  @IBAction func open() { Coordinator().start(in: navigationController) }",
    others: """
      final class Coordinator {
        let screen = Detail()
        func start(in stack: UINavigationController?) {
          screen.onNext = { self.showNext() }
          stack?.pushViewController(screen, animated: true)
        }
        func showNext() { screen.navigationController?.pushViewController(UIViewController(), animated: true) }
      }
      final class Detail: UIViewController {
        var onNext: (() -> Void)?
        @IBAction func tapNext() { onNext?() }
      }
      """)
  static let leaking: String = Rule.retainCycle.description.sourceGuide?.bad ?? ""
  static let mended: String = Rule.retainCycle.description.sourceGuide?.good ?? ""
}

extension ScratchFolder {
  /// Runs a command line that must succeed.
  func shell(_ line: String) throws {
    let outcome = try Flowcheck.shell(
      "git() { command git -c user.name=test -c user.email=test@localhost \"$@\"; }; " + line, in: url)
    try #require(outcome.status == 0, "\(line): \(outcome.messages)")
  }
}

extension Flowcheck.Outcome {
  /// The lines of the findings, for `--format json`.
  var lines: [Int] {
    get throws {
      try JSONValue(output)["findings"].items.compactMap {
        if case .number(let line) = $0["line"] { line } else { nil }
      }
    }
  }
}
