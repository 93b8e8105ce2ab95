import AppAnalysis
import AppSource

/// The classes of UIKit and of Apple's frameworks that show screens.
enum UIKitTypes {
  /// How one of the system's screens goes away.
  enum Closing {
    case itself
    /// Its delegate has to dismiss it.
    case byDelegate
    /// By itself only if its delegate does not take over.
    case byDefault
  }

  static let roles: [Name: Role] = [
    "UINavigationController": .stack, "UITabBarController": .tabs, "UISplitViewController": .split,
    "UIPageViewController": .pages, "UIAlertController": .alert, "UIViewController": .screen, "UIView": .view,
    "UIBarItem": .view, "UIGestureRecognizer": .view, "UIMenuElement": .view,
  ]

  /// They do nothing of their own.
  static let blank: Set<Name> = [
    "UIViewController", "UITableViewController", "UICollectionViewController", "UINavigationController",
    "UITabBarController", "UISplitViewController", "UIPageViewController", "UIAlertController", "UIHostingController",
  ]

  static let systemScreens: [Name: Closing] = [
    "MFMailComposeViewController": .byDelegate, "MFMessageComposeViewController": .byDelegate,
    "PHPickerViewController": .byDelegate, "EKEventEditViewController": .byDelegate,
    "VNDocumentCameraViewController": .byDelegate, "UIImagePickerController": .byDefault,
    "UIActivityViewController": .itself, "SFSafariViewController": .itself, "UIDocumentPickerViewController": .itself,
    "CNContactPickerViewController": .itself, "QLPreviewController": .itself, "AVPlayerViewController": .itself,
    "UICloudSharingController": .itself, "UIFontPickerViewController": .itself, "MPMediaPickerController": .byDelegate,
  ]

  private static let subclasses: [Name: [Name]] = [
    "UIResponder": ["UIViewController", "UIView", "UIApplication", "UIScene"],
    "UIScene": ["UIWindowScene"],
    "UIViewController": Array(blank.subtracting(["UIViewController"])) + systemScreens.keys + ["UISearchController"],
    "UIView": [
      "UIControl", "UIScrollView", "UIWindow", "UIActivityIndicatorView", "UITableViewCell", "UICollectionReusableView",
      "UISearchBar",
      "UIToolbar", "UINavigationBar", "UITabBar",
    ],
    "UIControl": ["UIButton", "UISwitch", "UISlider", "UIStepper", "UIDatePicker", "UITextField"],
    "UIScrollView": ["UITableView", "UICollectionView", "UITextView"],
    "UICollectionReusableView": ["UICollectionViewCell"],
    "UICollectionViewCell": ["UICollectionViewListCell"],
    "UIBarItem": ["UIBarButtonItem", "UITabBarItem"],
    "UIMenuElement": [
      "UIMenu", "UIAction", "UICommand", "UIKeyCommand", "UIContextualAction", "UITableViewRowAction",
      "UIPreviewAction", "UIAccessibilityCustomAction", "UIMenuItem", "UISwipeActionsConfiguration",
    ],
    "UIPresentationController": ["UIPopoverPresentationController"], "UISceneDelegate": ["UIWindowSceneDelegate"],
  ]

  static let superclasses: [Name: Name] = Dictionary(
    subclasses.flatMap { parent, children in children.map { ($0, parent) } }
  ) { first, _ in first }

  /// A subclass of a library's class that has a screen's lifecycle is a screen, whatever that class is called.
  static func role(of type: TypeInfo) -> Role? {
    if let known = type.lineage.lazy.compactMap({ $0.isAppsOwn ? nil : roles[$0.name] }).first { return known }
    let overrides = type.lineage.contains {
      $0.methods["viewDidLoad"]?.contains { $0.function.marks.contains(.override) } == true
    }
    return type.kind == .class && overrides && !type.inherits(from: "NSViewController") ? .screen : nil
  }

  /// The nearest class that the app does not declare.
  static func libraryBase(of type: TypeInfo) -> Name { type.lineage.first(where: \.isLibrary)?.name ?? type.name }
}
