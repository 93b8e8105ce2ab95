// expect: missing-coordinator
import UIKit

@main class AppDelegate: UIResponder, UIApplicationDelegate {
  var window: UIWindow?
  func application(
    _ application: UIApplication, didFinishLaunchingWithOptions options: [UIApplication.LaunchOptionsKey: Any]?
  ) -> Bool {
    window = UIWindow()
    window?.rootViewController = UINavigationController(rootViewController: Root())
    return true
  }
}

class Next: UIViewController {}

class Root: UIViewController {
  @IBAction func open() {
    navigationController?.pushViewController(Home(), animated: true)
  }
}

class Flow {
  let n: UINavigationController
  init(_ n: UINavigationController) {
    self.n = n
  }
  func start() {
    n.pushViewController(Sheet(self), animated: true)
  }
  func more() {
    n.pushViewController(Next(), animated: true)
  }
}

class Sheet: UIViewController {
  unowned let f: Flow
  init(_ f: Flow) {
    self.f = f
    super.init(nibName: nil, bundle: nil)
  }
  @IBAction func c() {
    f.more()
  }
}

class Home: UIViewController {
  @IBAction func tapped() {
    Flow(navigationController!).start()  // here
  }
}
