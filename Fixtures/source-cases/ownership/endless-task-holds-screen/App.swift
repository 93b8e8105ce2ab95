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

class Root: UIViewController {
  @IBAction func open() {
    navigationController?.pushViewController(Home(), animated: true)
  }
}

class Home: UIViewController {
  var t: Task<Void, Never>?
  override func viewDidLoad() {
    t = Task {  // here
      while !Task.isCancelled {
        try? await Task.sleep(for: .seconds(1))
        title = ""
      }
    }
  }
  deinit {
    t?.cancel()
  }
}
