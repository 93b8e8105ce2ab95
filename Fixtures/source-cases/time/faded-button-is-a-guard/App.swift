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

class Home: UIViewController {
  let b = UIButton()
  override func viewDidLoad() {
    view.addSubview(b)
    b.addTarget(self, action: #selector(tapped), for: .touchUpInside)
  }
  @objc func tapped() {
    b.alpha = 0
    Task { [weak self] in
      await API.load()
      self?.b.alpha = 1
      self?.go()
    }
  }
}
