// expect: no late-navigation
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
  var task: Task<Void, Error>?
  @IBAction func tapped() {
    let nav = navigationController
    task?.cancel()
    task = Task {
      await API.load()
      try Task.checkCancellation()
      nav?.pushViewController(Next(), animated: true)
    }
  }
  override func viewDidDisappear(_ animated: Bool) {
    task?.cancel()
  }
}
