/// The rules about time and state.
extension SourceGuide {
  static let duplicateDispatch: SourceGuide = SourceGuide(
    explanation: """
      The navigation comes after a request or an `await`, and the button stays live meanwhile. A second tap opens the \
      screen twice. A spinner alone stops nothing.
      """,
    fix: """
      Disable the button, or set a flag and return early, until the reply has come.
      """,
    launch: .navigationStack,
    example: """
      final class HomeViewController: UIViewController {
      + private var isLoading = false
      +
        @IBAction func ordersTapped() {
      +   guard !isLoading else { return }
      +   isLoading = true
          Task {
            try? await Task.sleep(for: .seconds(1))
      +     isLoading = false
            navigationController?.pushViewController(OrdersViewController(), animated: true)
          }
        }
      }

      final class OrdersViewController: UIViewController {}
      """
  )

  static let duplicateDispatchCrash: SourceGuide = SourceGuide(
    explanation: """
      The first tap works, but a second one before the reply repeats the navigation where that crashes, as when a \
      stored controller is pushed while it is on the stack.
      """,
    fix: """
      Disable the button, or set a flag and return early, until the reply has come.
      """,
    launch: .navigationStack,
    example: """
      final class HomeViewController: UIViewController {
        private let player = PlayerViewController()
      + private var isLoading = false

        @IBAction func playTapped() {
      +   guard !isLoading else { return }
      +   isLoading = true
          Task {
            try? await Task.sleep(for: .seconds(1))
      +     isLoading = false
            navigationController?.pushViewController(player, animated: true)
          }
        }
      }

      final class PlayerViewController: UIViewController {}
      """
  )

  static let lateNavigation: SourceGuide = SourceGuide(
    explanation: """
      A task, request or timer goes on after its screen has gone. If it then navigates through something that is still \
      there, such as the stack or a coordinator, a screen opens over one that has nothing to do with it, or \
      the wrong one closes. If it holds the screen as `unowned`, it crashes.

      """,
    fix: """
      Cancel the work when the screen leaves, or check that it is still on top before navigating.
      """,
    versions: "every version of iOS; iOS 13 and later for tasks",
    references: [
      .apple("Task", "swift/task"),
      .apple("Task.cancel", "swift/task/cancel()"),
    ],
    launch: .navigationStack,
    example: """
      final class HomeViewController: UIViewController {
        @IBAction func searchTapped() {
          navigationController?.pushViewController(SearchViewController(), animated: true)
        }
      }

      final class SearchViewController: UIViewController {
        @IBAction func findTapped() {
          guard let stack = navigationController else { return }
          view.isUserInteractionEnabled = false
          Task {
            try? await Task.sleep(for: .seconds(2))
            view.isUserInteractionEnabled = true
      +     guard stack.topViewController === self else { return }
            stack.pushViewController(ResultsViewController(), animated: true)
          }
        }
      }

      final class ResultsViewController: UIViewController {}
      """
  )

  static let overlappingTransition: SourceGuide = SourceGuide(
    explanation: """
      An animated presentation or dismissal is under way until its completion runs. UIKit refuses another from the \
      same controller meanwhile, with a warning in the log, and the second screen never appears. A dismiss or a pop \
      that comes during a presentation may be dropped too.

      """,
    fix: """
      Start the second navigation in the completion of the first.
      """,
    versions: "reported since iOS 8",
    references: [
      .gitHub("Open Radar 17762871", "lionheart/openradar-mirror/issues/3466"),
      .gitHub("Open Radar 19045528", "lionheart/openradar-mirror/issues/11522"),
      .gitHub("DCModalSegue 10", "zetachang/DCModalSegue/issues/10"),
      .gitHub("AlamofireURLCache 3", "kenshincui/AlamofireURLCache/issues/3"),
    ],
    launch: .navigationStack,
    example: """
      final class HomeViewController: UIViewController {
        @IBAction func upgradeTapped() {
          let plans = PlansViewController()
      -   present(plans, animated: true)
      -   plans.present(OfferViewController(), animated: true)
      +   present(plans, animated: true) { plans.present(OfferViewController(), animated: true) }
        }
      }

      final class PlansViewController: UIViewController {}
      final class OfferViewController: UIViewController {}
      """
  )

  static let duplicateScreen: SourceGuide = SourceGuide(
    explanation: """
      A link, a notification or a subscription that was made twice pushes a screen while the same screen is on top. \
      UIKit refuses only the same instance, so the user has to go back twice. Going on from one item to another of the \
      same type is not reported.
      """,
    fix: """
      Check what is on top before pushing, and subscribe once.
      """,
    versions: "every version of iOS",
    references: [
      .apple("pushViewController", "uikit/uinavigationcontroller/pushviewcontroller(_:animated:)")
    ],
    launch: .navigationStack,
    example: """
      final class HomeViewController: UIViewController {
        override func viewDidLoad() {
          super.viewDidLoad()
          NotificationCenter.default.addObserver(
            self, selector: #selector(showInbox), name: UIApplication.didBecomeActiveNotification, object: nil)
        }

        @objc func showInbox() {
      +   if navigationController?.topViewController is InboxViewController { return }
          navigationController?.pushViewController(InboxViewController(), animated: true)
        }
      }

      final class InboxViewController: UIViewController {}
      """
  )

  static let doubleClose: SourceGuide = SourceGuide(
    explanation: """
      A screen closes itself, and so does the delegate or callback that it tells. The second pop or dismiss takes the \
      screen underneath, with whatever the user had entered there.
      """,
    fix: """
      Let one side close the screen.
      """,
    versions: "every version of iOS",
    references: [
      .apple("dismiss", "uikit/uiviewcontroller/dismiss(animated:completion:)")
    ],
    launch: .navigationStack,
    example: """
      final class HomeViewController: UIViewController {
        @IBAction func newEventTapped() {
          navigationController?.pushViewController(EventViewController(), animated: true)
        }
      }

      final class EventViewController: UIViewController {
        @IBAction func placeTapped() {
          let places = PlacesViewController()
          places.onPick = { [weak self] in self?.navigationController?.popViewController(animated: false) }
          navigationController?.pushViewController(places, animated: true)
        }
      }

      final class PlacesViewController: UIViewController {
        var onPick: (() -> Void)?

        @IBAction func placeTapped() {
      -   let stack = navigationController
          onPick?()
      -   stack?.popViewController(animated: true)
        }
      }
      """
  )

  static let stuckGuard: SourceGuide = SourceGuide(
    explanation: """
      A flag keeps a screen from opening twice, and only its buttons clear the flag. A sheet that is swiped away runs \
      no button's code, so the screen never opens again. The same goes for a case, a counter, an optional or a \
      disabled button, and for a request that fails before it clears them.

      """,
    fix: """
      Clear the flag in `presentationControllerDidDismiss` too, forbid the swipe, or ask `presentedViewController` \
      instead of keeping a flag.
      """,
    versions: "iOS 13 and later for sheets",
    references: [
      .apple(
        "presentationControllerDidDismiss",
        "uikit/uiadaptivepresentationcontrollerdelegate/presentationcontrollerdiddismiss(_:)")
    ],
    launch: .navigationStack,
    example: """
      final class HomeViewController: UIViewController {
        private var isFiltering = false

        @IBAction func filterTapped() {
          guard !isFiltering else { return }
          isFiltering = true
          let filter = FilterViewController()
          filter.onDone = { [weak self] in self?.isFiltering = false }
      +   filter.isModalInPresentation = true
          present(filter, animated: true)
        }
      }

      final class FilterViewController: UIViewController {
        var onDone: (() -> Void)?

        @IBAction func doneTapped() {
          onDone?()
          dismiss(animated: true)
        }
      }
      """
  )
}
