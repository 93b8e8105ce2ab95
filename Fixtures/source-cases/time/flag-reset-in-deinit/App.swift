// expect: no stuck-guard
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

class Home: UIViewController {
  var on = false
  @IBAction func tapped() {
    guard !on else { return }
    let s = Sheet()
    on = true
    s.onClose = { [weak self] in
      self?.on = false
    }
    present(s, animated: true)
  }
}

class Sheet: UIViewController {
  var onClose: (() -> Void)?
  deinit {
    onClose?()
  }
}
