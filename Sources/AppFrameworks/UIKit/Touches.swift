import AppAnalysis
import AppSource

/// Whether a touch gets to a control.
enum Touches {
  static let isAttached: Name = "$isAttached"
  /// Marks the sender of an action that no storyboard or XIB connects.
  static let isUnwired: Name = "$isUnwired"
  /// The view is transparent or has been removed. That counts only during a wait, since animations that bring it back may not be followed.
  static let isAway: Name = "$isAway"

  private static let switches: [(name: Name, passes: Bool)] = [
    ("isEnabled", true), ("isUserInteractionEnabled", true), ("isHidden", false),
  ]

  static func describe(in table: inout LibraryTable) {
    table.write("isEnabled", "isUserInteractionEnabled", "isHidden") { property, value, app in
      guard let id = app.memory.materialize(property.receiver), !app.stage.isScreen(id) else { return false }
      app.memory.write(property.name, of: id, value, old: .truth(property.name != "isHidden"))
      let holder = app.state.heap[id].holder
      if property.name == "isHidden", app.state.heap[id].type.name == "UINavigationBar", let holder {
        app.memory.write("isNavigationBarHidden", of: holder, value, old: .truth(false))
      }
      if property.name == "isHidden", app.logic.truth(of: value).isNever { noteShown(id, app) }
      if property.name == "isUserInteractionEnabled", app.state.heap[id].type.inherits(from: "UIScrollView"),
        app.logic.truth(of: value).isNever
      {
        block(app)
      }
      return true
    }
    table.write("allowsSelection") { _, value, app in
      if app.logic.truth(of: value).isNever { block(app) }
      return false
    }
    table.write("alpha") { property, value, app in
      guard let view = property.receiver.object, app.job.cause == .tap else { return false }
      app.memory.overwrite(isAway, of: view, .truth(value.integer == 0))
      return false
    }
    table.call("startAnimating", "stopAnimating") { call, app in
      guard let spinner = call.receiver?.object, call.arguments.isEmpty,
        app.state.heap[spinner].type.inherits(from: "UIActivityIndicatorView")
      else { return nil }
      app.memory.write("isAnimating", of: spinner, .truth(call.name == "startAnimating"), old: .truth(false))
      return .null
    }
    table.call("beginIgnoringInteractionEvents") { _, app in
      block(app)
      return .null
    }
    table.follow(["isEnabled", "isUserInteractionEnabled"])
  }

  static func reach(_ control: ObjectID, _ app: Actions) -> Formula {
    let isWaiting = app.state.isWaiting
    var chain = app.state.holders(of: control)
    // An action's own button is not known, so any that is turned off during a wait counts as it.
    if isWaiting, app.state.heap[control][isUnwired] != nil, let screen = chain.last {
      chain += app.state.heap[screen].fields.compactMap(\.value.object).filter {
        app.state.heap[$0]["isEnabled"] != nil
      }
    }
    let isInBar = chain.contains {
      app.state.heap[$0].type.inherits(from: "UIBarItem") || app.state.heap[$0].type.name == "UINavigationItem"
    }
    if let screen = chain.last, app.stage.isScreen(screen) {
      let around = app.stage.ancestors(of: screen).dropFirst(isInBar ? 1 : 0)
      chain += around.compactMap { app.state.heap[$0]["view"]?.object }
    }
    var passes = Formula(
      !isWaiting || isInBar
        || app.memory.peek("$blockedInMove", of: app.memory.shared(Windows.application))?.integer != app.state.move - 1)
    _ = app.memory.read("isEnabled", of: control, default: .truth(true))
    for id in chain + [Windows.main(app)] {
      if isWaiting { passes = passes.and(!app.logic.truth(of: app.memory.read(isAway, of: id))) }
      for (name, wanted) in switches {
        guard let value = app.memory.read(name, of: id) else { continue }
        passes = passes.and(wanted ? app.logic.truth(of: value) : !app.logic.truth(of: value))
      }
      if app.state.heap[id].type.inherits(from: "UIBarButtonItem"), app.state.heap[id].origin.unknown == nil {
        passes = passes.and(app.logic.truth(of: app.memory.read(isAttached, of: id)))
      }
    }
    return passes
  }

  /// Something covers the screen until the waits of this move are over.
  static func block(_ app: Actions) {
    app.memory.overwrite("$blockedInMove", of: app.memory.shared(Windows.application), .integer(app.state.move))
  }

  /// A view that a tap puts up may cover the controls. A spinner, a label or an image alone takes no touches.
  static func noteShown(_ view: ObjectID, _ app: Actions) {
    let type = app.state.heap[view].type
    let letsThrough = ["UIActivityIndicatorView", "UILabel", "UIImageView", "UIProgressView", "UIControl"].contains {
      type.inherits(from: $0)
    }
    if app.job.cause == .tap, !letsThrough { block(app) }
  }
}
