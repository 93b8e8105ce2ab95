/// Source for the apps of the session tests.
enum SampleSource {
  /// An app whose root is `Home`, in a navigation controller.
  static let launch: String = """
    import UIKit
    final class AppDelegate: UIResponder, UIApplicationDelegate {
      var window: UIWindow?
      func application(_ app: UIApplication, didFinishLaunchingWithOptions options: Any) -> Bool {
        window?.rootViewController = UINavigationController(rootViewController: Home())
        return true
      }
    }
    """
}
