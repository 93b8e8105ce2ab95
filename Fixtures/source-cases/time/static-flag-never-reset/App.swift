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

class Root: UIViewController {
  @IBAction func open() {
    navigationController?.pushViewController(Home(), animated: true)
  }
}

enum Paywall {
  static var isShowing = false
  static func show(from v: UIViewController) {
    guard !isShowing else { return }
    isShowing = true  // here
    v.present(Sheet(), animated: true)
  }
}

class Home: UIViewController {
  @IBAction func tapped() {
    Paywall.show(from: self)
  }
}

class Sheet: UIViewController {
  @IBAction func c() {
    Paywall.isShowing = false
    dismiss(animated: true)
  }
}
