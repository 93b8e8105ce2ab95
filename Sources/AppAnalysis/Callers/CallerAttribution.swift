import AppSource

/// Moves a violation from a router or helper to the caller that is responsible for it.
///
/// `router.push(.account)` from a sheet fails inside `Router.push`, but the line to change is the call. A helper that
/// presents a share sheet without an anchor fails for every caller, and keeps its violation.
struct CallerAttribution {
  /// What decides whether the call fails.
  private enum Dependency {
    /// The screen or identifier that it is given.
    case operand
    /// The container of the screen that it is sent to.
    case container
    /// What is visible, or in progress, when it runs.
    case timing
  }

  /// An activation of a function that app code calls directly.
  private struct Frame {
    var method: Method
    /// The call or assignment in `method` that leads to the failure.
    var location: SourcePlace
    var expression: Expression
    var callSite: SourcePlace
  }

  /// A call that has run at some location, with the names of the screens involved if it failed.
  private struct Execution {
    /// The symbols of the call sites, innermost first.
    var callers: [Symbol]
    var source: String = ""
    var target: String
    var kind: Incident.Kind?
  }

  private static let depthLimit: Int = 6
  private static let routerSuffixes: [String] = ["Router", "Navigator"]
  /// The labels of arguments that do not select the destination.
  private static let optionLabels: Set<Name> = ["animated", "completion", "sender"]
  private static let contentLabels: Set<Name> = ["rootViewController", "rootView"]

  private let program: Program
  private let callTree: CallingContextTree
  private var executions: [Symbol: [Execution]] = [:]

  init(_ incidents: [Incident], program: Program, coverage: Coverage) {
    (self.program, callTree) = (program, coverage.callTree)
    for (symbol, failures) in Dictionary(grouping: incidents, by: \.place.symbol) {
      let transitions = coverage.execution.transitions[symbol] ?? []
      executions[symbol] =
        transitions.map { Execution(callers: getCallers(of: $0.location), target: $0.target) }
        + failures.map {
          Execution(callers: getCallers(of: $0.place), source: $0.source, target: $0.target, kind: $0.kind)
        }
    }
  }

  /// Returns `incident` at the responsible call.
  func attribute(_ incident: Incident) -> Incident {
    guard let dependency = Self.getDependency(of: incident.kind) else { return incident }
    let frames = getFrames(of: incident)
    let depth = getResponsibleDepth(of: incident, dependency: dependency, in: frames)
    var attributed = incident
    attributed.caller = frames.dropFirst(depth).first?.callSite
    attributed.helpers = frames.prefix(depth).map { frame in
      let prefix = frame.method.scope.type.map { $0.qualifiedName + "." } ?? ""
      return Incident.Helper(name: prefix + frame.method.function.signature, place: frame.location)
    }
    if depth > 0 { attributed.place = frames[depth - 1].callSite }
    return attributed
  }

  /// Nil for a kind that is about a declaration or an object, not a call.
  private static func getDependency(of kind: Incident.Kind) -> Dependency? {
    switch kind {
    case .pushOfContainer, .unanchored, .unknownLookup, .failedCast, .trapped:
      .operand
    case .pushWithoutStack, .popWithoutStack:
      .container
    case .alreadyShown, .presentWhileCovered, .presentOutsideWindow, .presentWhileDetached, .presentDuringTransition,
      .dismissDuringTransition, .popDuringTransition, .popAtRoot, .nothingPresented, .missingTarget, .hidden,
      .rootUnderLayer, .presentedAgain, .pushedOverItself, .closedTwice, .late, .repeated, .offMainThread,
      .unhandledShow, .unhandledHide, .mismatchedHide, .softDismissIgnored, .missingDestination, .missingPresenter,
      .nothingToDismiss, .emptyPath, .presenterCovered:
      .timing
    case .lateCrash, .neverOpened, .stuckGuard, .cycle, .heldAfterLeaving, .ownerFreed, .missingEnvironment,
      .nestedStack, .destinationInLazyContainer, .destinationOutsideStack, .destinationDeclaredTwice:
      nil
    }
  }

  /// The number of `frames` that only carry out what their caller asks for.
  private func getResponsibleDepth(of incident: Incident, dependency: Dependency, in frames: [Frame]) -> Int {
    var depth = 0
    for (index, frame) in frames.enumerated() {
      // A container or popover that the helper makes is the helper's own operand.
      let concernsContent = dependency != .operand || incident.kind == .trapped
      let forwards = depth == index && (forwardsParameter(frame) || concernsContent && wrapsParameter(frame))
      // Beyond the first frame, only the router's own wrappers and functions that pass the operand on are helpers.
      let isWrapper = frame.method.scope.type === frames[0].method.scope.type && frame.method.function.body.count == 1
      guard index == 0 || forwards || isWrapper else { break }
      let others = (executions[incident.place.symbol] ?? []).filter { execution in
        execution.callers.count > index && execution.callers[index] != frame.callSite.symbol
          && zip(execution.callers, frames.prefix(index)).allSatisfy { $0 == $1.callSite.symbol }
      }
      let dependsOnCaller = hasDifferentOutcome(among: others, than: incident, at: index)
      let isResponsible: Bool
      switch dependency {
      case .operand:
        isResponsible = dependsOnCaller || forwards
      case .container where isOwnMethod(frames[0], of: incident):
        isResponsible = false
      case .container where isSentToProperty(frames[0]):
        isResponsible = dependsOnCaller
      case .container, .timing:
        let isSelfInflicted = incident.kind.concernsOwnContainer && isOwnMethod(frames[0], of: incident)
        isResponsible = !isSelfInflicted && (forwards || !others.isEmpty || isShared(frame.method))
      }
      if isResponsible { depth = index + 1 }
    }
    return depth
  }

  /// The frames around the failure, up to the first that brings about one of its preconditions by itself.
  private func getFrames(of incident: Incident) -> [Frame] {
    var (frames, location): ([Frame], SourcePlace) = ([], incident.place)
    for node in callTree.getStack(of: location).prefix(Self.depthLimit) {
      let function = node.method.function
      guard let expression = function.findExpression(where: { $0 == location.span }),
        function.findExpression(where: incident.preconditions.contains) == nil, isDirectCall(node)
      else { break }
      frames.append(Frame(method: node.method, location: location, expression: expression, callSite: node.callSite))
      location = node.callSite
    }
    return frames
  }

  /// False where a library calls the method during the call site, as UIKit calls `viewDidLoad` during `addChild`.
  private func isDirectCall(_ node: CallingContextTree.Node) -> Bool {
    let (function, caller) = (node.method.function, callTree[node.callSite.context]?.method.function)
    switch caller?.findExpression(where: { $0 == node.callSite.span }) {
    case .call(let call)?:
      if case .member(.name(Names.super), _) = call.callee { return false }
      return call.callee.lastName == function.name || function.name == Names.callAsFunction
    case .assignment(let assignment)?:
      return assignment.target.lastName == function.name
    default:
      return false
    }
  }

  private func getCallers(of location: SourcePlace) -> [Symbol] {
    callTree.getStack(of: location).prefix(Self.depthLimit).filter { $0.callSite.context != .none }
      .map(\.callSite.symbol)
  }

  /// True if the helper works for one of the `others`, or fails there for other screens.
  private func hasDifferentOutcome(among others: [Execution], than incident: Incident, at index: Int) -> Bool {
    Dictionary(grouping: others) { $0.callers[index] }.values.contains { executions in
      let failures = executions.filter { $0.kind == incident.kind }
      // Equal states are explored once, so a second caller that opens the same dead end reports nothing.
      if incident.kind == .trapped { return !executions.contains { $0.target == incident.target } }
      if incident.kind == .pushOfContainer { return failures.isEmpty }
      return !failures.contains { $0.source == incident.source }
    }
  }

  /// True if an operand of the frame's call is one of the helper's parameters.
  private func forwardsParameter(_ frame: Frame) -> Bool {
    let operands: [Expression] =
      switch frame.expression {
      case .call(let call): call.arguments.filter { $0.label.map(Self.optionLabels.contains) != true }.map(\.value)
      case .assignment(let assignment): [assignment.value]
      case .cast(let operand, _, _, _): [operand]
      default: []
      }
    return frame.method.function.parameters.contains { parameter in operands.contains { $0.rootName == parameter.name }
    }
  }

  /// True if the helper puts one of its parameters in a container, as in `UINavigationController(rootViewController:)`.
  private func wrapsParameter(_ frame: Frame) -> Bool {
    let function = frame.method.function
    var isWrapped = false
    function.body.walk { expression in
      guard case .call(let call) = expression, let content = call.arguments.first,
        let label = content.label, Self.contentLabels.contains(label)
      else { return }
      if function.parameters.contains(where: { $0.name == content.value.rootName }) { isWrapped = true }
    }
    return isWrapped
  }

  /// True if the method is declared in the class of the screen that the failing call is sent to.
  private func isOwnMethod(_ frame: Frame, of incident: Incident) -> Bool {
    frame.method.scope.type.map { $0.isAppsOwn && $0.qualifiedName == incident.source } ?? false
  }

  /// True if the call goes to a stored property of an object that is no screen, such as a router's stack.
  private func isSentToProperty(_ frame: Frame) -> Bool {
    guard case .call(let call) = frame.expression, let type = frame.method.scope.type, program.role(of: type) == nil,
      let name = call.callee.rootName, !frame.method.function.parameters.contains(where: { $0.name == name })
    else { return false }
    return program.member(name, of: type, isStatic: false).variables.contains { $0.property.accessors.getter == nil }
  }

  /// True for a method that is written for any caller: a router's, a global one, or one that extends a library type.
  private func isShared(_ method: Method) -> Bool {
    guard let type = method.scope.type else { return true }
    return type.isLibrary || type.kind == .protocol || Self.routerSuffixes.contains(where: type.name.text.hasSuffix)
  }
}

extension Incident.Kind {
  /// It follows from where the screen is, so it occurs in that screen's own method whoever calls that.
  fileprivate var concernsOwnContainer: Bool {
    [.popAtRoot, .nothingPresented, .nothingToDismiss, .missingTarget].contains(self)
  }
}
