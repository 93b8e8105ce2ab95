// expect: no duplicate-dispatch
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

extension UIViewController {
  func go() {
    navigationController?.pushViewController(Next(), animated: true)
  }
}

class Home: UIViewController {
  var n = 0
  @IBAction func tapped() {
    guard n == 0 else { return }
    n += 1
    Task { [weak self] in
      await API.load()
      self?.n -= 1
      self?.go()
    }
  }
}
