/// What one move did.
public struct MoveResult: Equatable, Sendable {
  /// The screens that start a new layer. For a container that is the container, not its root.
  public var presented: [String] = []
  public var pushed: [String] = []
  /// The screens of the layers that it closed, from the top down. The alert that a button is on counts only if the
  /// button closes nothing else.
  public var dismissed: [String] = []
  /// The screen that each step acted from. For a routed step, that is the screen that declares the handler.
  public var sources: [String] = []
  /// The rules that the move itself breaks, silenced or not.
  public var findings: [Rule] = []
  /// The names of `findings`.
  public var ruleNames: [String] { findings.map(\.rawValue) }
}

extension MoveResult {
  init(_ result: Run.Result, in flow: Flow, closesAlertFirst: Bool) {
    findings = result.problems.map(\.rule)
    var (isHandlerRunning, isSourceOwn) = (false, false)
    for effect in result.lastingEffects {
      switch effect {
      case .added(let frame, false) where frame.isPresented: presented.append(flow.screens[frame.screen].name)
      case .added(let frame, false) where frame.entry == .pushed: pushed.append(flow.screens[frame.screen].name)
      case .removed(let frame, .dismiss), .removed(let frame, .swipe): dismissed.append(flow.screens[frame.screen].name)
      case .runs:
        if isSourceOwn { sources.removeLast() }
        isHandlerRunning = true
      case .acts(let source):
        sources.append(flow.screens[source].name)
        (isSourceOwn, isHandlerRunning) = (!isHandlerRunning, false)
      default: break
      }
    }
    if closesAlertFirst, dismissed.count > 1 { dismissed.removeFirst() }
  }
}

/// Why a move was not made.
public enum MoveError: Error, Equatable, Sendable {
  case unknownName(String, suggestion: String?)
  /// Several transitions on offer have that name.
  case ambiguous(String, candidates: [String])
  case impossible(String, reason: String, possibleMoves: [String])
  /// The move goes wrong, and `lint` would report it under this rule.
  case fault(Rule, message: String)
}

extension MoveError: CustomStringConvertible {
  public var description: String {
    switch self {
    case .unknownName(let name, let suggestion):
      "the flow has no '\(name)'" + (suggestion.map { "; did you mean '\($0)'?" } ?? "")
    case .ambiguous(let name, let candidates):
      "'\(name)' is on offer more than once; write \(candidates.map { "'\($0)'" }.listed(with: "or"))"
    case .impossible(let move, let reason, _): "'\(move)' is not possible: \(reason)"
    case .fault(let rule, let message): "\(message) (\(rule.rawValue))"
    }
  }
}

extension Run.Result {
  /// A fault undoes the move, or only the second tap if it comes in that.
  var lastingEffects: ArraySlice<Run.Effect> {
    guard fault != nil else { return effects[...] }
    return effects.prefix(effects.firstIndex { if case .secondTapBegins = $0 { true } else { false } } ?? 0)
  }
}
