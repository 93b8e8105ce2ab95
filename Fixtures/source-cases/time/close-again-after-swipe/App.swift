// expect: double-close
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
    present(Mid(), animated: true)
  }
}

class Mid: UIViewController, UIAdaptivePresentationControllerDelegate {
  @IBAction func tapped() {
    let n = Next()
    n.presentationController?.delegate = self
    present(n, animated: true)
  }
  func presentationControllerDidDismiss(_ p: UIPresentationController) {
    close()
  }
  func close() {
    dismiss(animated: true)  // here
  }
}
