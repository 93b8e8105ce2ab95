extension InvariantKey: SchemaKey {
  var schema: Schema {
    switch self {
    case .screen: Schema.text.described("The screen that the claim is about.")
    case .over: Schema.names.described("Whenever it is on the route, so is one of these.")
    case .neverOver: Schema.names.described("It is never on the route together with one of these.")
    case .after: Schema.names.described("In every run, one of these was on an earlier route.")
    case .neverLeftBy: Schema.word(Leaving.self).orList.described("The ways in which it never leaves the route.")
    }
  }
}

extension ScenarioKey: SchemaKey {
  static var item: Schema {
    .any(of: .word(among: [back, swipe, backFurther, wait].map(\.rawValue)), .mapping(oneOf: fields))
  }

  var schema: Schema {
    switch self {
    case .start: Schema.text.described("As the first item: the screen that the app launches into.")
    case .tap: Schema.text.described("Fires a transition on offer: its name, or screen.name.")
    case .doubleTap: Schema.text.described("Fires a transition twice in quick succession.")
    case .event: Schema.text.described("Fires that event.")
    case .tab: Schema.text.described("Selects that tab.")
    case .back: Schema.text.orEmpty.described("Taps the back button. Version 2: goes back to that screen by its menu.")
    case .swipe: Schema.empty.described("Swipes the top layer away.")
    case .finish:
      Schema.text.described("Version 2: finishes pending work, by its name or that of a transition after it.")
    case .finishLate: Schema.text.described("Version 2: finishes the work of a screen that has left.")
    case .backFurther: Schema.empty.described("Version 2: has the back before it go a screen further, by the menu.")
    case .wait: Schema.empty.described("Version 2: lets the animation in flight end.")
    case .expect: Schema.mapping(ExpectationKey.fields).described("What must hold after the last move.")
    }
  }
}

extension ExpectationKey: SchemaKey {
  var schema: Schema {
    switch self {
    case .presented: Schema.names.described("What the last move presented.")
    case .pushed: Schema.names.described("What the last move pushed.")
    case .dismissed: Schema.names.described("What the last move dismissed.")
    case .by: Schema.text.described("The screen that the last move acted from.")
    case .alert: Schema.mapping(AlertExpectationKey.fields).described("The alert that is on top.")
    case .top: Schema.text.described("The top screen.")
    case .route: Schema.names.described("The screens from the window's root to the top, containers included.")
    case .alive: Schema.names.described("The coordinators that are retained, leaked ones included.")
    case .flags: Schema.table(of: Schema.text.orEmpty).described("Version 2: the values that these flags have.")
    case .pending: Schema.names.described("Version 2: all the work that is pending.")
    case .finding: Schema.word(Rule.self).orList.described("The rule that the last move, or its route, breaks.")
    }
  }
}

extension AlertExpectationKey: SchemaKey {
  var schema: Schema {
    switch self {
    case .title: AlertKey.title.schema
    case .message: AlertKey.message.schema
    case .style: AlertKey.style.schema
    case .buttons: Schema.names.described("The names of its buttons, in order.")
    }
  }
}
