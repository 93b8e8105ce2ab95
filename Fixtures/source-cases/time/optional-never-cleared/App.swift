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
  var sheet: Sheet?
  @IBAction func tapped() {
    guard sheet == nil else { return }
    let s = Sheet()
    sheet = s  // here
    s.onClose = { [weak self] in
      self?.sheet = nil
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
