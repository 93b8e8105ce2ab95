// expect: duplicate-screen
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

class Next: UIViewController {}

class Root: UIViewController {
  @IBAction func open() {
    navigationController?.pushViewController(Home(), animated: true)
  }
}

extension UIViewController {
  func go() {
    navigationController?.pushViewController(Next(), animated: true)
  }
}

class VM {
  let open = PassthroughSubject<Void, Never>()
}

class Home: UIViewController {
  let m = VM()
  var bag = Set<AnyCancellable>()
  override func viewWillAppear(_ animated: Bool) {
    m.open.sink { [weak self] in
      self?.go()  // here
    }.store(in: &bag)
  }
  @IBAction func tapped() {
    m.open.send()
  }
}
