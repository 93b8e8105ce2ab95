// expect: doubts retain-cycle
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

class Options: UIViewController {
  var picker: Picker?
  @IBAction func cancel() {
    picker?.close()
  }
}

class Picker {
  var window: UIWindow?
  let options = Options()
  func show() {
    options.picker = self
    window = UIWindow()
    window?.rootViewController = options
    window?.windowLevel = .alert
    window?.makeKeyAndVisible()
  }
  func close() {
    window?.isHidden = true
    window = nil
    options.picker = nil
  }
}

class Home: UIViewController {
  @IBAction func tapped() {
    Picker().show()
  }
}
