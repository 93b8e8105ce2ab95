// expect: retention-leak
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

class Flow: NSObject {
  func start(_ n: UINavigationController) {
    n.pushViewController(Next(), animated: true)
  }
}

class Home: UIViewController {
  var kids: [Flow] = []
  @IBAction func tapped() {
    let f = Flow()
    kids += [f]  // here
    f.start(navigationController!)
  }
}
