// expect: late-navigation
import UIKit

@main class AppDelegate: UIResponder, UIApplicationDelegate {
  var window: UIWindow?
  let tabs = UITabBarController()
  func application(
    _ application: UIApplication, didFinishLaunchingWithOptions options: [UIApplication.LaunchOptionsKey: Any]?
  ) -> Bool {
    window = UIWindow()
    tabs.viewControllers = [
      UINavigationController(rootViewController: Feed()), UINavigationController(rootViewController: Inbox()),
    ]
    window?.rootViewController = tabs
    return true
  }
}

class Feed: UIViewController {
  var busy = false
  @IBAction func tapped() {
    guard !busy else { return }
    busy = true
    let tabs = tabBarController
    Task {
      await API.load()
      busy = false
      (tabs?.selectedViewController as? UINavigationController)?.pushViewController(Promo(), animated: true)  // here
    }
  }
}

class Inbox: UIViewController {}

class Promo: UIViewController {}
