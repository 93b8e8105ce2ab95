import AppReader
import AppSource
import Testing

struct LoweringTests {
  @Test(arguments: [
    ("a + b * c - d", "binary(- binary(+ a binary(* b c)) d)"),
    ("a ?? b ?? c", "binary(?? a binary(?? b c))"),
    ("a || b && c == d", "binary(|| a binary(&& b binary(== c d)))"),
    ("x = a ? b : c ? d : e", "assignment(x ternary(a b ternary(c d e)))"),
    ("x += a as? T ?? b", "assignment(x + binary(?? cast(a T conditional) b))"),
    ("a <~ b + c", "binary(<~ a binary(+ b c))"),
    ("a <~ b <~ c || d", "binary(<~ binary(<~ a b) binary(|| c d))"),
    ("a << b <~ c as T ? d : e", "ternary(binary(<~ binary(<< a b) cast(c T plain)) d e)"),
    ("x = a ~> b * c", "assignment(x binary(~> a binary(* b c)))"),
    ("a == b == c", "binary(== binary(== a b) c)"),
    ("a && try b == c || d", "binary(|| binary(&& a tried(binary(== b c))) d)"),
    ("try? a() ?? b", "tried(binary(?? call(a) b) true)"),
    ("x = try await a + b", "assignment(x tried(awaited(binary(+ a b))))"),
    ("_ = try! (a?.b)!", "assignment(_ member(a b))"),
    ("`default`($x, _y, -1, 1_0, 0b11)", "call(default [$x _y integer(-1) integer(10) integer(3)])"),
    (#"f("a\n\(b)", "\u{41}")"#, "call(f [interpolation([string(a\n) b]) string(A)])"),
    (#"f(\Item.a?.b, \.self)"#, "call(f [keyPath([a b]) keyPath()])"),
    ("#selector(Home.open(_:with:))", "selector(open [_ with])"),
    ("Box<Item>.Lid<Int>()", "call(type(Box.Lid<Int>))"),
    ("let x = if a { 1 } else { 2 }", "variable(binding(x) statement(branch([holds(a)] [integer(1)] [integer(2)])))"),
    ("if let x {}", "branch([matches(present(binding(x)) x)])"),
    ("if case Route.home(let id) = r {}", "branch([matches(enumCase(home [binding(id)]) r)])"),
    ("if #unavailable(iOS 16.1) {}", "branch([available(16 1 true)])"),
    ("do {} catch {}", "attempt([[binding(error)]])"),
    (
      "switch x { case 1, 2 where a: f() }",
      "select(x [[equal(integer(1))] [fallthrough] [equal(integer(2))] a [call(f)]])"
    ),
  ]) func codeIsLowered(code: String, expected: String) {
    #expect(outline(body(code)) == "[\(expected)]")
  }

  @Test(arguments: [
    ("#if os(iOS) && !DEBUG\na()\n#else\nb()\n#endif", "a()"),
    ("#if os(macOS) || targetEnvironment(macCatalyst)\na()\n#elseif BETA\nb()\n#endif", "b()"),
    ("#if canImport(AppKit)\na()\n#elseif canImport(Vendor) && swift(>=5.9)\nb()\n#endif", "b()"),
    ("#if DEBUG && A || (BETA && !A)\na()\n#endif", "a()"),
    ("#if $TypedThrows && hasAttribute(retroactive) && !hasFeature(A)\na()\n#endif", "a()"),
    ("#if canImport(AppKit.NSView)\na()\n#elseif canImport(Vendor, _version: 1.2.3)\nb()\n#endif", "b()"),
    ("#if compiler(<6.4.0)\na()\n#elseif arch(arm64) && _pointerBitWidth(_64)\nb()\n#endif", "b()"),
    ("#if BETA + 1\na()\n#elseif swift(5)\nb()\n#else\nc()\n#endif", "c()"),
    ("x.a()\n#if BETA\n.b(.c)\n#else\n.d()\n#endif\n.e()", "x.a().b(.c).e()"),
    ("x\n#if BETA\n#if DEBUG\n.a()\n#else\n.b()\n#endif\n#endif", "x.b()"),
    ("x\n#if DEBUG\n.a()\n#endif\n.b()", "x.b()"),
    ("switch x {\n#if DEBUG\ncase .a: a()\n#else\ncase .b: b()\n#endif\n}", "switch x { case .b: b() }"),
  ]) func conditionsAreThoseOfAReleaseBuild(code: String, plain: String) {
    #expect(outline(body(code, conditions: ["BETA"])) == outline(body(plain)))
  }

  @Test func whatIsNotTheAppIsOnlyNamed() {
    let (summary, skipped) = summarize(
      """
      class Home {
        #if DEBUG
          func debug() { present(Menu(), animated: true) }
        #else
          func live() { open("Shop.Cart") }
        #endif
      }
      #Preview { Gallery() }
      struct Previews: PreviewProvider { static var previews: some View { Album() } }
      """)
    #expect(summary.top.nested.map { $0.functions.map(\.name) } == [["live"]] && summary.top.functions.isEmpty)
    #expect(Set(summary.inactiveNames).isSuperset(of: ["Menu", "Gallery", "Album"]) && summary.quotedNames == ["Cart"])
    #expect(skipped.map { "\($0.cause) \($0.span.line)" } == ["inactiveCode 2"])
  }

  @Test func closuresKeepTheirLabelsCapturesAndParameters() throws {
    guard case .expression(.call(let call))? = body("#run(1) { [weak self] in $1 { $2 } } failure: { a in }").first,
      case .closure(let first) = call.arguments[1].value
    else { throw CancellationError() }
    #expect(call.callee.lastName == "#run" && call.arguments.map(\.label) == [nil, nil, "failure"])
    #expect(call.arguments.map(\.isTrailing) == [false, true, true])
    #expect(first.parameters.map(\.name) == ["$0", "$1"] && first.header.captures.map(\.marks) == [.weak])
  }

  @Test func membersHaveTheirTypesAndMarks() throws {
    let top = summarize(
      """
      @MainActor private extension Home.Model where Self: Base {
        var a, b: Set<Int>?
        static let (c, d) = (1, 2)
        nonisolated func run(_ work: @escaping () -> Void, on value: inout Int) async rethrows { struct Local {} }
        subscript(key: String) -> Int { get { 1 } set(fresh) {} }
      }
      protocol Opens { associatedtype Screen: Base; init?() }
      start()
      """
    ).0.top
    let (model, opens) = (top.nested[0], top.nested[1])
    #expect(model.path == ["Home", "Model"] && outline(model.generics) == "[Self [Base]]")
    #expect(
      model.properties.map { outline([$0.name, $0.type as Any]) } == ["[a list<Int>?]", "[b list<Int>?]", "[c]", "[d]"])
    #expect(model.properties[3].marks == [.isStatic, .isPrivate, .mainActor])
    #expect(outline(model.properties[3].accessors.initial?.body as Any) == "[integer(2)]")
    #expect(model.functions.map(\.signature) == ["run(_:on:)", "subscript(_:)", "subscript=(_:_:)"])
    #expect(model.functions[0].marks == [.isPrivate, .nonisolated, .async] && model.nested.map(\.path) == [["Local"]])
    #expect(model.functions[0].parameters.map(\.marks) == [.escaping, .inOut])
    #expect(
      opens.functions.map(\.marks) == [[.requirement, .failable]] && outline(opens.generics) == "[Screen [Base]]")
    #expect(top.functions.map(\.name) == ["#main"])
  }

  @Test(arguments: ["\n", "\r\n", "\r"]) func columnsCountScalars(newline: String) {
    var spans: [Span] = []
    body("// é\(newline)\(String(repeating: "é", count: 70)).öffne()").walk {
      if case .call(let call) = $0 { spans.append(call.place.span) }
    }
    #expect(spans == [Span(file: "A.swift", line: 3, column: 72, length: 5)])
  }

  @Test(arguments: [
    ("", "(", ""), ("", "f { ", ""), ("a", ".b()", ""), ("a", " + a", ""), ("a", " ?? a", ""), ("", "try ", "a"),
    ("", "if a {} else ", "{}"), ("let a: T", "?", ""), ("", "struct A { ", ""),
  ]) func deepCodeEnds(start: String, piece: String, end: String) {
    let (summary, skipped) = summarize(
      "func ok() {}\nfunc f() {\n" + start + String(repeating: piece, count: 5000) + end + "\n}")
    #expect(summary.top.functions.first?.name == "ok")
    #expect(skipped.isEmpty == (piece == " + a"))
  }

  @Test(arguments: [" + a", " ?? a", " <~ a", " as T", " ? a : a"])
  func anExpressionOverTheOperatorLimitIsReported(operation: String) {
    let (summary, skipped) = summarize("func f() {\na" + String(repeating: operation, count: 10_001) + "\ng()\n}")
    #expect(outline(summary.top.functions.first?.body.last as Any) == "call(g)")
    #expect(skipped.map { "\($0.cause) \($0.span.line)" } == ["invalidFile 2"])
  }

  @Test(arguments: [(1000, "a", []), (5000, "b", ["invalidFile 2"])])
  func aConditionOverTheLengthLimitIsReported(operatorCount: Int, expectedName: String, expectedSkips: [String]) {
    let condition = String(repeating: "A || ", count: operatorCount) + "true"
    let (summary, skipped) = summarize("\n#if \(condition)\nfunc a() {}\n#else\nfunc b() {}\n#endif")
    #expect(summary.top.functions.map(\.name.text) == [expectedName])
    #expect(skipped.map { "\($0.cause) \($0.span.line)" } == expectedSkips)
  }

  @Test func damagedCodeIsReadOrReported() {
    var random = SeededGenerator(state: 1)
    #expect(summarize(sampleCode).1.map(\.cause) == [.inactiveCode])
    for _ in 0..<300 {
      let text = String(decoding: random.mutated(Array(sampleCode.utf8)), as: UTF8.self)
      let lines = text.unicodeScalars.count { $0 == "\n" || $0 == "\r" } + 1
      #expect(summarize(text).1.allSatisfy { (1...lines).contains(Int($0.span.line)) })
    }
  }
}
