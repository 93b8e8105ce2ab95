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

class Home: UIViewController {
  var open = 0
  @IBAction func tapped() {
    guard open == 0 else { return }
    open += 1  // here
    let s = Sheet()
    s.onClose = { [weak self] in
      self?.open -= 1
    }
    present(s, animated: true)
  }
}

class Sheet: UIViewController {
  var onClose: (() -> Void)?
  @IBAction func c() {
    onClose?()
    dismiss(animated: true)
  }
}
