// expect: no late-navigation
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
  var w: DispatchWorkItem?
  @IBAction func tapped() {
    let nav = navigationController
    w?.cancel()
    let i = DispatchWorkItem {
      nav?.pushViewController(Next(), animated: true)
    }
    w = i
    DispatchQueue.main.asyncAfter(deadline: .now() + 3, execute: i)
  }
  deinit {
    w?.cancel()
  }
}
