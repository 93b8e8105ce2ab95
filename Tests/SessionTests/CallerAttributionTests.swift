import FlowImport
import FlowSpec
import Testing

struct CallerAttributionTests {
  private static let shareSheet: String = "UIActivityViewController(activityItems: [], applicationActivities: nil)"

  private static let routerApp: String = """
    final class Router {
      static let shared = Router()
      var stack: UINavigationController?
      func push(_ screen: UIViewController) { stack?.pushViewController(screen, animated: true) } HELPER
    }
    final class Home: UIViewController {
      override func viewDidLoad() { Router.shared.stack = navigationController }
      @IBAction func read() { Router.shared.push(Detail()) }
      @IBAction func open() { present(Sheet(), animated: true) }
    }
    final class Sheet: UIViewController {
      @IBAction func first() { Router.shared.push(Detail()) } FIRST
      @IBAction func second() { Router.shared.push(Detail()) } // here
    }
    """

  /// Every line that ends in `// here` has a certain finding, and no other line has.
  private static let apps: [String] = [
    routerApp.replacing("HELPER", with: "").replacing("FIRST", with: "// here"),
    routerApp.replacing("HELPER", with: "").replacing("FIRST", with: "// flowcheck:disable:this all"),
    routerApp.replacing("// here", with: "").replacing("HELPER", with: "// flowcheck:disable:this all")
      .replacing("FIRST", with: ""),
    """
    final class Home: UIViewController {
      func share() { present(\(shareSheet), animated: true) } // here
      @IBAction func first() { share() }
      @IBAction func second() { share() }
    }
    """,
    """
    final class Home: UIViewController {
      func display(_ screen: UIViewController) { DispatchQueue.main.async { self.present(screen, animated: true) } }
      @IBAction func first() { display(\(shareSheet)) } // here
      @IBAction func second() { display(Detail()) }
    }
    """,
    """
    final class Home: UIViewController { @IBAction func open() { present(Sheet(), animated: true) } }
    final class Sheet: UIViewController {
      func advance(to screen: UIViewController) { navigationController?.pushViewController(screen, animated: true) } // here
      @IBAction func first() { advance(to: Detail()) }
      @IBAction func second() { advance(to: Detail()) }
    }
    """,
    """
    extension UIViewController {
      func advance(to screen: UIViewController) { navigationController?.pushViewController(screen, animated: true) }
    }
    final class Home: UIViewController {
      @IBAction func read() { advance(to: Detail()) }
      @IBAction func open() { present(Sheet(), animated: true) }
    }
    final class Sheet: UIViewController {
      @IBAction func next() { advance(to: Detail()) } // here
    }
    """,
    """
    final class Router {
      func show(_ screen: UIViewController, from source: UIViewController) {
        DispatchQueue.global().async { source.present(screen, animated: true) } // here
      }
    }
    final class Home: UIViewController {
      @IBAction func first() { Router().show(Detail(), from: self) }
      @IBAction func second() { Router().show(Detail(), from: self) }
    }
    """,
    """
    final class Router {
      func show(_ screen: UIViewController, from source: UIViewController) { source.present(screen, animated: true) }
    }
    final class Home: UIViewController {
      @IBAction func first() { Router().show(Detail(), from: self) }
      @IBAction func second() {
        DispatchQueue.global().async { Router().show(Detail(), from: self) } // here
      }
    }
    """,
  ]

  @Test(arguments: apps) func aFindingIsAtTheCallThatHasToChange(source: String) throws {
    let lines = source.split(separator: "\n", omittingEmptySubsequences: false)
    let expected = lines.indices.filter { lines[$0].hasSuffix("// here") }.map { $0 + 1 }
    let report = try check(source).report
    #expect(
      report.diagnostics.filter { $0.isCertain && $0.location.file == "App.swift" }.map(\.location.line) == expected)
    #expect(report.notes.isEmpty)
  }

  @Test func theHelperIsANote() throws {
    let finding = try #require(check(Self.apps[0]).report.diagnostics.first)
    #expect(finding.notes.first?.message == "Router.push(_:) makes the call here")
    #expect(finding.notes.first?.location?.line == 4)
  }

  private func check(_ source: String) throws -> SourceCheck {
    let launch = SampleSource.launch + "\nfinal class Detail: UIViewController {}"
    return try AppFolder(["Launch.swift": launch, "App.swift": source]).check()
  }
}
