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

  enum Mode {
    case idle, editing
  }
  var mode = Mode.idle
  @IBAction func tapped() {
    guard mode == .idle else { return }
    mode = .editing  // here
    let s = Sheet()
    s.onClose = { [weak self] in
      self?.mode = .idle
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
