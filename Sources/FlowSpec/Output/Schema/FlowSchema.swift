/// The JSON Schema of a flow file, for editors. It requires no key, since a file may be part of another.
package enum FlowSchema {
  package static var json: JSON {
    Schema.mapping(FlowKey.fields)
      .described("The screens of an iOS app and the ways from one to another, as flowcheck reads them.")
      .with("title", "flowcheck flow")
      .with("$schema", "http://json-schema.org/draft-07/schema#")
      .with("definitions", .object(Definition.allCases.map { ($0.rawValue, $0.schema.json) }))
      .json
  }
}

/// The schemas that stand once and are referred to.
enum Definition: String, CaseIterable {
  case empty, text, names, flag, modalStyle, code, ignore, screen, step, steps, showHandlers, flags, condition

  fileprivate var schema: Schema {
    switch self {
    case .empty: Schema(["type": ["null", "array", "object"], "maxItems": 0, "maxProperties": 0])
    // An editor takes `404` for a number and `No` perhaps for a boolean, where flowcheck reads a name.
    case .text: Schema(["type": ["string", "number", "boolean"]])
    case .names: Schema.text.orList
    case .flag: .any(of: Schema(["type": "boolean"]), Schema(["type": "string", "pattern": .string(Self.flagPattern)]))
    case .modalStyle: .word(ModalStyle.self)
    case .code: Schema.text.orEmpty
    case .ignore: Schema.word(among: Rule.allCases.filter(\.canBeSilenced).map(\.rawValue)).orList
    case .screen: .mapping(ScreenKey.fields)
    case .step: .any(of: StepName.bare, StepName.mapping(options: TransitionKey.ofSteps.map(\.field)))
    case .steps: .any(of: .defined(.step), Schema.list(of: .defined(.step)).with("minItems", 1))
    case .flags:
      .table(of: .any(of: .flag, .empty, .list(of: Schema.text.orEmpty), .mapping(oneOf: CounterKey.fields)))
    case .condition: Schema.any(of: .text, .table(of: Schema.text.orEmpty.orList)).orList
    case .showHandlers: .table(of: ShowHandlerName.handler)
    }
  }

  private static var flagPattern: String {
    let words = ["true", "false", "yes", "no", "on", "off"].map { $0.map { "[\($0)\($0.uppercased())]" }.joined() }
    return "^(\(words.joined(separator: "|")))$"
  }
}

extension Schema {
  static func defined(_ name: Definition) -> Schema { Schema(["$ref": .string("#/definitions/\(name.rawValue)")]) }

  static var empty: Schema { defined(.empty) }
  static var text: Schema { defined(.text) }
  static var names: Schema { defined(.names) }
  static var flag: Schema { defined(.flag) }
  static var code: Schema {
    defined(.code).described("The code that this describes, as path:line relative to this file. Findings show there.")
  }
  static var ignore: Schema { defined(.ignore).described("The rules that are silenced here.") }
}

extension FlowKey: SchemaKey {
  var schema: Schema {
    switch self {
    case .version:
      Schema(["enum": [1, "1", 2, "2", .null]]).described("The version of the format: 1, or 2 for time and state.")
    case .start: Schema.names.described("The window's first screen, or each screen that the app can launch into.")
    case .screens: Schema.table(of: .defined(.screen)).described("The app's screens and containers, by name.")
    case .flags: Schema.defined(.flags).described("Version 2: what the app remembers, by name, with its first value.")
    case .events:
      Schema.table(of: TransitionKey.transition(with: TransitionKey.allCases.filter { $0 != .when && $0 != .weak }))
        .described("Transitions that can fire at any time, such as a deep link, by name.")
    case .handlers:
      Schema.mapping([HandlersKey.show.field]).described("Show handlers that are asked after those of every screen.")
    case .coordinators:
      Schema.table(of: .mapping(CoordinatorKey.fields)).described("Objects that live while their screens do, by name.")
    case .references:
      Schema.table(of: .names).described("For each object, the screens, coordinators and objects that it holds.")
    case .defaults: Schema.mapping(DefaultsKey.fields).described("What holds for transitions that do not say.")
    case .rules: Schema.mapping(Self.ruleLevels).described("Makes a rule an error or a warning, or turns it off.")
    case .include: Schema.names.described("Files, relative to this one, that it adds to and overrides.")
    case .invariants:
      Schema.table(of: .mapping(InvariantKey.fields)).described("Claims about every run, by name, that lint checks.")
    case .scenarios:
      Schema.table(of: ScenarioKey.item.orList).described("Moves and expectations, by name, that flowcheck test runs.")
    }
  }

  private static var ruleLevels: [Field] {
    // YAML 1.1 reads `off` as false.
    let level = Schema(["enum": .array(RuleLevel.words.map(JSON.string) + [false])])
    return Rule.allCases.filter(\.canBeSilenced).map {
      Field(key: $0.rawValue, value: level.described($0.description.summary))
    }
  }
}

extension DefaultsKey: SchemaKey {
  var schema: Schema {
    switch self {
    case .dispatch: TransitionKey.dispatch.schema
    case .guarded: TransitionKey.guarded.schema
    }
  }
}

extension CounterKey: SchemaKey {
  var schema: Schema {
    Schema(["type": "integer", "minimum": 1, "maximum": JSON(Flag.mostValues - 1)])
      .described("Makes the flag a counter from 0 to this number.")
  }
}
