// expect: stuck-guard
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
  var busy = false
  @IBAction func tapped() {
    guard !busy else { return }
    busy = true
    Task {
      do {
        try await API.load()
        busy = false  // here
        go()
      } catch {
        print(error)
      }
    }
  }
}
