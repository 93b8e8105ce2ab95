// expect: overlapping-transition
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

class Home: UIViewController {
  @IBAction func tapped() {
    present(Sheet(), animated: true)
  }
}

class Sheet: UIViewController {
  @IBAction func c() {
    dismiss(animated: true)
    var top = UIApplication.shared.keyWindow?.rootViewController
    while let p = top?.presentedViewController {
      top = p
    }
    top?.present(Next(), animated: true)  // here
  }
}
