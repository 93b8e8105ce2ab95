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
  let b = UIButton()
  override func viewDidLoad() {
    view.addSubview(b)
    b.addTarget(self, action: #selector(tapped), for: .touchUpInside)
  }
  @objc func tapped() {
    b.isEnabled = false  // here
    let s = Sheet()
    s.onClose = { [weak self] in
      self?.b.isEnabled = true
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
