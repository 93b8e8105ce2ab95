// expect: dead-end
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

class Sheet: UIViewController {
  override func viewDidLoad() {
    navigationItem.leftBarButtonItem = UIBarButtonItem(barButtonSystemItem: .close, target: self, action: #selector(c))
  }
  @objc func c() {
    dismiss(animated: true)
  }
}

class Home: UIViewController {
  @IBAction func tapped() {
    let s = Sheet()
    s.modalPresentationStyle = .fullScreen
    present(s, animated: true)  // here
  }
}
