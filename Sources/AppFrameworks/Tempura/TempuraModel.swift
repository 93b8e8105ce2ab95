import AppAnalysis
import AppSource

/// Tempura's controllers and navigator, on Katana's store.
struct TempuraModel: FrameworkModel {
  private static let superclasses: [Name: Name] = [
    "Store": "PartialStore", "PartialStore": "AnyStore", "SideEffectContext": "AnySideEffectContext",
    "RoutableWithConfiguration": "Routable", "ContainerView": "UIView",
    "NavigationProvider": "SideEffectDependencyContainer",
  ]
  /// The model calls these at the right moment.
  private static let scheduled: Set<Name> = ["installRoot", "update", "show", "hide", "change", "sideEffect"]

  let name: String = "Tempura"
  private let copies: [Vendored]

  init(_ product: Product) {
    copies = [
      Vendored(
        product, modules: ["Tempura"], markers: ["RootInstaller", "RoutableWithConfiguration", "Navigator"],
        types: [
          "Routable", "Show", "ViewController", "ViewControllerWithLocalState", "ModellableView", "ContainerView",
          "ViewControllerModellableView", "NavigationWitness",
        ]),
      Vendored(
        product, modules: ["Katana"], markers: ["PartialStore", "SideEffectContext", "StateUpdater"],
        types: ["SideEffect", "AnySideEffect", "ReturningSideEffect", "ObserverInterceptor", "Dispatchable"]),
    ]
  }

  func isUsed(imports: Set<Name>) -> Bool { copies.contains(where: \.isUsed) }
  func replaces(_ file: FileSummary) -> Bool { copies.contains { $0.contains(file) } }
  func superclass(ofLibraryType name: Name) -> Name? { TempuraModel.superclasses[name] }

  func describe(in table: inout LibraryTable) {
    table.site(["Show", "Navigate"], isDeclarative: true, if: isLibrarys)
    table.site(["Hide"], closes: true, isDeclarative: true, if: isLibrarys)
    table.site(["show"], isDeclarative: true, if: isOnWitness)
    table.site(["hide"], closes: true, isDeclarative: true, if: isOnWitness)
    Katana.describe(in: &table)
    Navigator.describe(in: &table)
    Instructions.describe(in: &table)
    TempuraScreens.describe(in: &table)
  }

  func callback(_ method: Method, of type: TypeInfo, isCalledByApp: Bool) -> Callback? {
    let isTempuras = ["Routable", "RootInstaller", "ViewControllerModellableView", "ModellableView"].contains {
      type.inherits(from: $0)
    }
    return isTempuras && TempuraModel.scheduled.contains(method.function.name) ? .never : nil
  }

  /// A container of the app's own has laid out its children by the time that the route is asked for.
  func screen(_ screen: ObjectID, does event: Lifecycle, _ app: Actions) {
    guard event == .didAppear, app.state.heap[screen].type.inherits(from: "CustomRouteInspectables") else { return }
    app.tell(.object(screen), "viewDidLayoutSubviews", labels: [])
  }

  /// The app may have actions of its own with these names, inside other types.
  private func isLibrarys(_ call: Expression) -> Bool { call.receiverName == nil || call.receiverName == "Tempura" }

  /// A `NavigationWitness` is recognized by the name of the property that has it.
  private func isOnWitness(_ call: Expression) -> Bool {
    let name = call.receiverName?.text.lowercased() ?? ""
    return (name.hasSuffix("navigation") || name.hasSuffix("witness")) && call.labels?.contains("sender") == false
  }

  let stub: String? = """
    typealias Interaction = () -> Void
    typealias CustomInteraction<T> = (T) -> Void

    struct Show {
      let identifier: Any, animated: Bool, context: Any?
      init(_ identifier: Any, animated: Bool = false, context: Any? = nil) {
        self.identifier = identifier
        self.animated = animated
        self.context = context
      }
    }
    struct Hide {
      let identifier: Any, animated: Bool, context: Any?, atomic: Bool
      init(_ identifier: Any? = nil, animated: Bool = false, context: Any? = nil, atomic: Bool = false) {
        self.identifier = identifier ?? UIApplication.shared.currentRoutableIdentifiers.last
        self.animated = animated
        self.context = context
        self.atomic = atomic
      }
    }
    struct Navigate {
      let to: Any
      var animated = false
      var context: Any?
    }

    struct NavigationWitness {
      static func live(dispatch: Any) -> NavigationWitness { NavigationWitness() }
      func show(_ identifier: Any, animated: Bool = false, context: Any? = nil) -> Any {
        Store().dispatch(Show(identifier, animated: animated, context: context))
      }
      func hide(_ identifier: Any? = nil, animated: Bool = false, context: Any? = nil, atomic: Bool = false) -> Any {
        Store().dispatch(Hide(identifier, animated: animated, context: context, atomic: atomic))
      }
    }

    class ViewController<V>: UIViewController {
      var viewModel: Any? {
        willSet { willUpdate(new: newValue) }
        didSet {
          if isViewLoaded { showViewModel(in: rootView, viewModel) }
          didUpdate(old: oldValue)
        }
      }
      var rootView: V { view }
      var store: PartialStore { Store() }
      var state: Any { store.state }

      init(store: Any, connected: Bool = false) { setup() }
      override func loadView() { loadRootView(of: self, V.self) }
      override func viewDidLoad() { setupInteraction() }
      override func viewWillAppear(_ animated: Bool) { updateViewModel() }
      func updateViewModel() { viewModel = makeViewModel(for: V.self, state: state) }
      func setup() {}
      func setupInteraction() {}
      func willUpdate(new: Any?) {}
      func didUpdate(old: Any?) {}
      func add(_ child: ViewController, in container: ContainerView) {
        addChild(child)
        container.addSubview(child.rootView)
      }
      func transition(
        to child: ViewController, in container: ContainerView, duration: Double = 0, options: Any = [],
        completion: (() -> Void)? = nil
      ) {
        children.last?.removeFromParent()
        add(child, in: container)
        completion?()
      }
    }

    class ViewControllerWithLocalState<V>: ViewController<V> {
      var localState: Any {
        didSet {
          updateViewModel()
          didUpdateLocalState()
        }
      }

      init(store: Any, localState: Any, connected: Bool = false) {
        self.localState = explainLocalState(localState, for: V.self)
        setup()
      }
      override func updateViewModel() { viewModel = makeViewModel(for: V.self, state: state, localState: localState) }
      func didUpdateLocalState() {}
    }
    """
}
