// expect: no retention-leak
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

class Flow: NSObject, UIAdaptivePresentationControllerDelegate {
  let id = UUID()
  var done: (() -> Void)?
  func start(_ v: UIViewController) {
    let s = Sheet()
    s.close = { [weak self, weak v] in
      v?.dismiss(animated: true)
      self?.done?()
    }
    s.presentationController?.delegate = self
    v.present(s, animated: true)
  }
  func presentationControllerDidDismiss(_ p: UIPresentationController) {
    done?()
  }
}

class Sheet: UIViewController {
  var close: (() -> Void)?
  @IBAction func c() {
    close?()
  }
}

class Home: UIViewController {
  var kids: [UUID: Flow] = [:]
  @IBAction func tapped() {
    let f = Flow()
    kids[f.id] = f
    f.done = { [weak self, id = f.id] in
      self?.kids[id] = nil
    }
    f.start(self)
  }
}
