// expect: no off-main-thread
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

class Home: UIViewController, AVCaptureMetadataOutputObjectsDelegate {
  let o = AVCaptureMetadataOutput()
  override func viewDidLoad() {
    o.setMetadataObjectsDelegate(self, queue: .main)
  }
  func metadataOutput(_ o: AVCaptureMetadataOutput, didOutput m: [AVMetadataObject], from c: AVCaptureConnection) {
    navigationController?.popViewController(animated: true)
  }
}
