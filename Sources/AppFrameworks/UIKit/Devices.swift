import AppAnalysis
import AppSource

/// The idiom and the size classes, which are the same whichever object is asked.
enum Devices {
  static func describe(in table: inout LibraryTable) {
    table.read("userInterfaceIdiom") { _, app in idiomValue(app) }
    table.call("UI_USER_INTERFACE_IDIOM") { _, app in idiomValue(app) }
    table.read("model", "localizedModel") { property, app in
      app.type(of: property.receiver)?.name == "UIDevice"
        ? .either(isPad(app), .string("iPad"), .string("iPhone")) : nil
    }
    table.read("horizontalSizeClass") { _, app in .either(isCompact(app), .enumCase("compact"), .enumCase("regular")) }
    table.read("verticalSizeClass") { _, app in .either(isShort(app), .enumCase("compact"), .enumCase("regular")) }
  }

  static func isPad(_ app: Actions) -> Formula {
    app.index.product.runsOnIPad ? trait(AppState.iPadTrait, app) : .never
  }
  static func isCompact(_ app: Actions) -> Formula { trait("compact", app) }
  static func isRegularPad(_ app: Actions) -> Formula { isPad(app).and(!isCompact(app)).and(!isShort(app)) }

  /// For a library's `isPad` and its like.
  static func guess(_ name: Name, _ app: Actions) -> Value? {
    let text = name.text.lowercased()
    if ["ispad", "isipad"].contains(text) { return .bool(isPad(app)) }
    return ["isphone", "isiphone"].contains(text) ? .bool(!isPad(app)) : nil
  }

  private static func isShort(_ app: Actions) -> Formula { trait("short", app) }
  private static func idiomValue(_ app: Actions) -> Value { .either(isPad(app), .enumCase("pad"), .enumCase("phone")) }
  private static func trait(_ name: Name, _ app: Actions) -> Formula {
    app.logic.constant(name.number)
  }
}
