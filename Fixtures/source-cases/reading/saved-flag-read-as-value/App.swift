// expect: no dead-end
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

class Intro: UIViewController {
  @IBAction func done() {
    dismiss(animated: true)
  }
}

class Home: UIViewController {
  var hasSeenIntro: Bool {
    UserDefaults.standard.value(forKey: "intro") as? Bool ?? false
  }
  override func viewDidAppear(_ animated: Bool) {
    if !hasSeenIntro {
      UserDefaults.standard.set(true, forKey: "intro")
      let intro = Intro()
      intro.modalPresentationStyle = .fullScreen
      present(intro, animated: true)
    }
  }
}
