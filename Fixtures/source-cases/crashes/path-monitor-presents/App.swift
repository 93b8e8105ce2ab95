// expect: off-main-thread
// expect: x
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

class Home: UIViewController {
  let m = NWPathMonitor()
  override func viewDidLoad() {
    m.pathUpdateHandler = { [weak self] _ in
      self?.present(Next(), animated: true)  // here
    }
    m.start(queue: .global())
  }
}
