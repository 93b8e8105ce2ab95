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

class Root: UIViewController {
  @IBAction func open() {
    navigationController?.pushViewController(Home(), animated: true)
  }
}

class Home: UIViewController {
  @IBAction func tapped() {
    present(Mid(), animated: true)
  }
}

class Mid: UIViewController {
  @IBAction func tapped() {
    present(Toast(), animated: true)
    DispatchQueue.main.asyncAfter(deadline: .now() + 3) {
      self.dismiss(animated: true)  // here
    }
  }
}

class Toast: UIViewController {
  @IBAction func c() {
    dismiss(animated: true)
  }
}
