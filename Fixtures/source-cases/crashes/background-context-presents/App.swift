// expect: off-main-thread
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
    @IBAction func open() { navigationController?.pushViewController(Home(), animated: true) }
}

extension UIViewController { func go() { navigationController?.pushViewController(Next(), animated: true) } }

class Home: UIViewController { @IBAction func t() { container.performBackgroundTask { _ in self.go() } } }  // here
