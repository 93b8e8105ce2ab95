// expect: late-navigation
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
  @IBAction func tapped() {
    let f = Form()
    f.modalPresentationStyle = .fullScreen
    f.onSave = { [weak self] in
      self?.go()  // here
    }
    present(f, animated: true)
  }
}

class Form: UIViewController {
  var onSave: (() -> Void)?
  var busy = false
  @IBAction func cancel() {
    dismiss(animated: true)
  }
  @IBAction func save() {
    guard !busy else { return }
    busy = true
    Task {
      await API.save()
      onSave?()
      dismiss(animated: true)
    }
  }
}
