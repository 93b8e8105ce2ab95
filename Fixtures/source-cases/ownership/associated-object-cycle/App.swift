// expect: retain-cycle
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

class W {
  let f: () -> Void
  init(_ f: @escaping () -> Void) {
    self.f = f
  }
  @objc func x() {
    f()
  }
}

extension UIControl {
  func on(_ f: @escaping () -> Void) {
    let w = W(f)
    addTarget(w, action: #selector(W.x), for: .touchUpInside)
    objc_setAssociatedObject(self, &key, w, .OBJC_ASSOCIATION_RETAIN)
  }
}

class Home: UIViewController {
  let b = UIButton()
  override func viewDidLoad() {
    view.addSubview(b)
    b.on {  // here
      self.go()
    }
  }
}
