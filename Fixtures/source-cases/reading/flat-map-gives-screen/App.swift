// expect: invalid-push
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
  let groups = [[UINavigationController(rootViewController: Next())]]
  @IBAction func tapped() {
    for screen in groups.flatMap({ $0 }) {
      navigationController?.pushViewController(screen, animated: true)  // here
    }
  }
}
