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

class Home: UITableViewController {
  override func tableView(_ t: UITableView, didSelectRowAt i: IndexPath) {
    t.allowsSelection = false
    Task { [weak self] in
      await API.load()
      t.allowsSelection = true
      self?.go()
    }
  }
}
