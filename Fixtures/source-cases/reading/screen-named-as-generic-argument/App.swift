// expect: no unreachable-screen
// expect: x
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

struct Bookmarks: View {
  var body: some View {
    Text("Bookmarks")
  }
}

class BookmarksHost: UIHostingController<Bookmarks> {
  convenience init(count: Int) {
    self.init(rootView: .init())
  }
}

class Home: UIViewController {
  @IBAction func tapped() {
    present(BookmarksHost(count: 1), animated: true)
  }
}
