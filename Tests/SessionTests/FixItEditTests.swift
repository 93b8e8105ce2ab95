import AppReader
import AppSource
import Foundation
import Testing

struct FixItEditTests {
  private static let types: String = """
    protocol Listener: AnyObject {}
    protocol Picker: Listener {}
    protocol Value {}
    typealias Action = () -> Void
    typealias Alias = Value
    @MainActor class Base { func load() {} }
    @MainActor final class Child { var onDone: Action?; func close() {} }
    struct Token { init?() { nil } }
    func later<Result>(_ work: @escaping () -> Result) {}
    func watch(_ handler: @escaping (Int) -> Void) {}
    """

  /// Each is the body of a method, before and after. `§` marks the closure.
  private static let closures: [(before: String, variable: String, after: String?)] = [
    ("onTap = §{ self.reload() }", "self", "onTap = { [weak self] in self?.reload() }"),
    ("onTap = §{self.count += 1}", "self", "onTap = {[weak self] in self?.count += 1}"),
    ("watch §{ value in self.count = value }", "self", "watch { [weak self] value in self?.count = value }"),
    ("watch §{ self.count = $0 }", "self", "watch { [weak self] in self?.count = $0 }"),
    (
      "watch §{ [count] _ in self.count = count }", "self", "watch { [weak self, count] _ in self?.count = count }"
    ),
    (
      "onTap = §{ [self] in reload() }", "self", "onTap = { [weak self] in guard let self else { return }; reload() }"
    ),
    (
      "later §{ self.reload() }", "self", "later { [weak self] in guard let self else { return }; self.reload() }"
    ),
    (
      "onTap = §{\n\t// 👩‍👩‍👧 first\n\tprint(self.count)\n}", "self",
      "onTap = { [weak self] in\n\tguard let self else { return }\n\t// 👩‍👩‍👧 first\n\tprint(self.count)\n}"
    ),
    (
      "later §{ later { [weak self] in self?.count } }", "self",
      "later { [weak self] in later { [weak self] in self?.count } }"
    ),
    (
      "let child = Child(); child.onDone = §{ child.close() }", "child",
      "let child = Child(); child.onDone = { [weak child] in child?.close() }"
    ),
    (
      "\n    onTap = §{ print(self.count) }\n", "self",
      "\n    onTap = { [weak self] in\n      guard let self else { return }\n      print(self.count)\n    }\n"
    ),
    (
      "watch { [weak self] _ in guard let self = self else { return }; self.reload() }; onTap = §{ print(self) }",
      "self",
      "watch { [weak self] _ in guard let self = self else { return }; self.reload() }; "
        + "onTap = { [weak self] in guard let self = self else { return }; print(self) }"
    ),
    (
      "onTap = §{ Task { self.reload() } ; self.reload() }", "self",
      "onTap = { [weak self] in guard let self else { return }; Task { self.reload() } ; self.reload() }"
    ),
    (
      "onTap = §{ [self] in [1].forEach { count += $0 } }", "self",
      "onTap = { [weak self] in guard let self else { return }; [1].forEach { self.count += $0 } }"
    ),
    (
      "onTap = §{ self.reload(); Task { reload() } }", "self",
      "onTap = { [weak self] in guard let self else { return }; self.reload(); Task { self.reload() } }"
    ),
    ("onTap = §{ [self] in Task { if let onTap { onTap() } } }", "self", nil),
    ("onTap = §{ [self] in [1].forEach { _ in inherited() } }", "self", nil),
    ("makeNames = §{ self.names.filter { !$0.isEmpty } }", "self", nil),
    ("makeCount = §{ self.reload(); fatalError() }", "self", nil),
    ("makeCount = §{ self.count }", "self", nil),
    ("later §{ self.total() }", "self", nil),
    ("later §{ self.reload(); return 1 }", "self", nil),
    ("onTap = §{ self.reload(); super.load() }", "self", nil),
    ("onTap = §{ while self.count > 0 { self.reload() } }", "self", nil),
    ("func again() { reload() }; onTap = §{ again() }", "self", nil),
    ("let child: Child? = Child(); onTap = §{ child?.close() }", "child", nil),
    ("let token = Token(); onTap = §{ print(token as Any) }", "token", nil),
  ]

  private static let properties: [(before: String, after: String?)] = [
    ("var §listener: Listener?", "weak var listener: Listener?"),
    ("private(set) var §picker: (any Picker)? = nil", "private(set) weak var picker: (any Picker)? = nil"),
    ("var §child: Child! { didSet {} }", "weak var child: Child! { didSet {} }"),
    ("class Box<T: AnyObject> { var §item: T? }", "class Box<T: AnyObject> { weak var item: T? }"),
    ("class Box<Child> { var §item: Child? }", nil),
    ("var §alias: Alias?", nil),
    ("var §value: Value?", nil),
    ("var §made: Child? = Child()", nil),
    ("let §fixed: Child? = nil", nil),
    ("var §children: [Child]?", nil),
    ("var §one: Child?, other: Child?", nil),
    ("var §unknown: Theirs?", nil),
  ]

  /// `§` marks the assignment or call that takes the method.
  private static let methods: [(before: String, name: String, after: String?)] = [
    ("§onTap = reload", "reload", "onTap = { [weak self] in self?.reload() }"),
    ("§onValue = self.show(value:)", "show", "onValue = { [weak self] in self?.show(value: $0) }"),
    (
      "let child = Child(); §onTap = child.close", "close",
      "let child = Child(); onTap = { [weak child] in child?.close() }"
    ),
    ("§makeCount = total", "total", nil),
  ]

  @Test(arguments: methods) func wrapsOnlyVoidMethodsInAClosure(before: String, name: String, after: String?) {
    let result = applyEdits(to: Self.screen(method: before)) { try $0.weakenMethod(name, usedAt: $1) }
    #expect(result == after.map { Self.screen(method: $0) })
  }

  @Test(arguments: closures) func capturesWeaklyOnlyWhereThatIsSafe(before: String, variable: String, after: String?) {
    let result = applyEdits(to: Self.screen(method: before)) { try $0.weakenCapture(variable, inClosureAt: $1) }
    #expect(result == after.map { Self.screen(method: $0) })
  }

  @Test(arguments: properties) func declaresWeakOnlyWhereThatIsSafe(before: String, after: String?) {
    let result = applyEdits(to: Self.screen(property: before)) { try $0.weakenProperty(at: $1) }
    #expect(result == after.map { Self.screen(property: $0) })
  }

  @Test(arguments: ["5", "6"]) func everyEditCompiles(languageMode: String) throws {
    let screens =
      (Self.closures.compactMap(\.after) + Self.methods.compactMap(\.after)).map { Self.screen(method: $0) }
      + Self.properties.compactMap(\.after).map { Self.screen(property: $0) }
    let program = [Self.types] + screens.enumerated().map { "enum Case\($0) { \($1) }" }
    let folder = try AppFolder(["main.swift": program.joined(separator: "\n")])
    let compiler = try Process.run(
      URL(filePath: "/usr/bin/env"),
      arguments: [
        "swiftc", "-typecheck", "-swift-version", languageMode, "-warnings-as-errors", folder.path + "/main.swift",
      ])
    withExtendedLifetime(folder) { compiler.waitUntilExit() }
    #expect(compiler.terminationStatus == 0)
  }

  private static func screen(property: String = "", method: String = "") -> String {
    """
    final class Screen: Base {
      \(property)
      var count = 0
      var onTap: (() -> Void)?
      var makeCount: (() -> Int)?
      var onValue: ((Int) -> Void)?
      var names: [String] = []
      var makeNames: (() -> [String])?
      func filter(by text: String) {}
      func show(value: Int) {}
      func reload() {}
      func total() -> Int { count }
      func start() { \(method) }
    }
    """
  }

  private func applyEdits(to marked: String, from makeEdits: (WeakReferenceEditor, Span) throws -> [TextEdit])
    -> String?
  {
    let source = SourceText(marked.replacing("§", with: ""))
    let offset = marked.prefix { $0 != "§" }.utf8.count
    let span = Span(
      file: "Screen.swift", line: Int32(source.line(at: offset)), column: Int32(source.column(at: offset)))
    var (tree, product, module) = (SourceTree(), Product(name: "App"), Module(name: "App"))
    module.files = [Self.types, source.text].enumerated().map { Lowering.summarize(path: "\($0).swift", text: $1).0 }
    product.modules = [module]
    tree.products = [product]
    let editor = WeakReferenceEditor(source, declarations: Declarations(tree))
    return (try? makeEdits(editor, span)).map { source.applying($0).text }
  }
}
