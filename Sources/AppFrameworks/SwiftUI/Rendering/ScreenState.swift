import AppAnalysis
import AppSource

/// One of the app's views at one place in a screen. Its object holds the view's state.
final class ViewNode {
  static let field: Name = "$node"

  /// With what it is given, as it was last rendered.
  let input: Input
  let context: ViewContext
  var elements: [Element] = []
  var reads: Set<UInt64> = []

  struct Input {
    var id: UInt64
    var view: Value
    /// A modifier's content, or the arguments of a closure that builds the screen.
    var arguments: [Value]
    var place: SourcePlace

    var key: UInt64 { arguments.reduce(view.key) { $0.mixed(with: $1.key) } }
  }

  init(_ input: Input, context: ViewContext) { (self.input, self.context) = (input, context) }

  /// Nil for a view that is not being shown.
  static func id(of view: Value) -> ObjectID? { view.record?[field]?.object }

  var children: [(id: UInt64, node: ObjectID)] {
    elements.compactMap { if case .child(let node) = $0.kind { ($0.id, node) } else { nil } }
  }
}

/// What all the views of a screen declare, by kind.
final class Declarations {
  typealias Entry<Part> = (element: Element, part: Part)

  var controls: [Entry<Control>] = []
  var presenters: [Entry<Presenter>] = []
  var destinations: [Entry<Destination>] = []
  var faces: [Entry<TypeInfo>] = []
  var containers: [Entry<Container>] = []
  var reactions: [Entry<Reaction>] = []
  var faults: [Entry<Fault>] = []
  var traits: [Entry<Element.Trait>] = []
  var views: Set<TypeInfo> = []
  /// The shape of what its outermost view is given.
  var given: UInt64 = 0
  var reads: Set<UInt64> = []

  func add(_ element: Element) {
    switch element.kind {
    case .child: break
    case .control(let part): controls.append((element, part))
    case .presenter(let part): presenters.append((element, part))
    case .destination(let part): destinations.append((element, part))
    case .face(let part): faces.append((element, part))
    case .container(let part): containers.append((element, part))
    case .reaction(let part): reactions.append((element, part))
    case .fault(let part): faults.append((element, part))
    case .trait(let part): traits.append((element, part))
    }
  }

  func condition(of trait: Element.Trait) -> Formula {
    traits.reduce(.never) { $1.part == trait ? $0.or($1.element.condition) : $0 }
  }
}

/// What SwiftUI keeps for a screen.
struct ScreenState {
  /// Why the screen is there.
  enum Opener {
    case host
    /// It is a stack's root, a tab or a column, with the identity of that.
    case part(UInt64)
    case link
    /// It stands for this element of its stack's path.
    case value(Value)
    case presenter
  }

  struct Opened {
    var screen: ObjectID
    var presenter: Presenter
    var item: Value
  }

  /// What a reaction has last answered.
  struct Answer {
    var key: UInt64
    var value: Value = .null
    var count: Int = 1
    var jobCount: Int = 0
  }

  static let field: Name = "$screen"

  var content: Content
  var opener: Opener
  /// The move in which it was made.
  var since: Int
  /// What to call it if none of the app's views is all that it shows.
  var fallbackName: String
  /// The class whose property keeps it open.
  var presentingModel: TypeInfo?
  var root: ObjectID?
  var declared: Declarations = Declarations()
  var appearances: Int = 0

  /// Its choice among faces and containers, and the alternatives that it chose from.
  var structure: (chosen: UInt64, alternatives: UInt64)?
  /// The path or the selection as the stage last followed it.
  var followed: UInt64?
  var pathLength: Int = 0
  var selected: ObjectID?
  /// By presenter: the state as it was last looked at, and the screen that it shows.
  var seen: [UInt64: UInt64] = [:]
  var opened: [UInt64: Opened] = [:]
  /// The presenters that wait for a cover to go, and those whose state is not known.
  var waiting: Set<UInt64> = []
  var undecided: Set<UInt64> = []
  var answers: [UInt64: Answer] = [:]
  var reported: Set<UInt64> = []
  /// The controls and presenters that it has had.
  var known: Set<UInt64> = []

  var container: Declarations.Entry<Container>? { declared.containers.first { $0.element.id == structure?.chosen } }
}

extension AppState {
  func screenState(_ screen: ObjectID) -> ScreenState? {
    heap[screen][ScreenState.field]?.native?.content as? ScreenState
  }
  func viewNode(_ id: ObjectID) -> ViewNode? { heap[id][ViewNode.field]?.native?.content as? ViewNode }

  /// The type that declares the object's properties, which for a view's state is the view.
  func declarer(of id: ObjectID) -> TypeInfo { viewNode(id)?.input.view.record?.type ?? heap[id].type }

  /// Equal where the same types have a destination.
  func surroundings(of screen: ObjectID) -> UInt64 {
    let root = stage.nearest(.stack, around: screen).flatMap { stage[$0].children.first }
    let destinations = root.flatMap(screenState)?.declared.destinations ?? []
    return Set(destinations.map(\.element.place.symbol.number)).reduce(0, &+)
  }

  /// False for a screen that has left the window, or is on its way out.
  func isShowing(_ screen: ObjectID) -> Bool { stage.level(of: screen).map { $0 <= stage.topLevel } ?? false }
}

extension Actions {
  func setScreen(_ screen: ObjectID, to state: ScreenState) {
    let held = state.content.held + [.optional(state.root)]
    memory.overwrite(
      ScreenState.field, of: screen, .native(NativeValue(state, key: state.content.key, held: held)), .possible)
  }

  func changeScreen(_ screen: ObjectID, _ body: (inout ScreenState) -> Void) {
    guard var changed = state.screenState(screen) else { return }
    body(&changed)
    setScreen(screen, to: changed)
  }

  func newScreen(showing content: Content, for opener: ScreenState.Opener, named name: String, isAlert: Bool = false)
    -> ObjectID
  {
    var content = content
    switch opener {
    case .link, .value, .presenter: content.context.environment.isPresented = true
    case .host, .part: break
    }
    let screen = at(content.place) { memory.allocate(isAlert ? "UIAlertController" : "UIHostingController") }
    setScreen(screen, to: ScreenState(content: content, opener: opener, since: state.move, fallbackName: name))
    changeNode(screen) { ($0.name, $0.place, $0.followsState) = (name, content.place, true) }
    return screen
  }
}
