import Foundation
import Testing

@testable import FlowSpec

struct DrawingTests {
  private static let immuni: Graph? = try? Flow(contentsOf: Fixtures.path("apps/immuni.flow.yaml")).graph()

  private static let graphviz: URL? = ProcessInfo.processInfo.environment["PATH"]?.split(separator: ":")
    .map { URL(filePath: "\($0)/dot") }.first { FileManager.default.isExecutableFile(atPath: $0.path) }

  /// Some cases are malformed on purpose, and have no picture.
  private static func drawableFlows() throws -> [String] {
    try Fixtures.flows(in: "cases").filter { (try? Flow(contentsOf: Fixtures.path($0))) != nil }
      + Fixtures.flows(in: "apps") + Fixtures.flows(in: "pictures")
  }

  @Test(arguments: try drawableFlows())
  func nothingIsLeftOut(name: String) throws {
    let graph = try Flow(contentsOf: Fixtures.path(name)).graph()
    let drawing = Drawing(graph, detail: .readable)
    let boxes = drawing.nesting.compactMap { if case .node(let index, _) = $0.item { index } else { nil } }
    #expect(boxes.sorted() == Array(graph.nodes.indices))

    let captions = drawing.arrows.flatMap(\.captions) + drawing.lines.joined()
    let marked = captions.flatMap(\.diagnostics) + graph.nodes.flatMap(\.diagnostics)
    #expect(Set((marked + drawing.looseDiagnostics).map(\.key)) == Set(graph.diagnostics.map(\.key)))
    #expect(drawing.looseDiagnostics.allSatisfy { $0.rule == Rule.retainCycle })
    for (index, node) in graph.nodes.enumerated() {
      let own = drawing.arrows.filter { $0.edge.source == index }.flatMap(\.captions) + drawing.lines[index]
      #expect(node.exits.allSatisfy { exit in own.contains { $0.text.contains(exit.name) } }, "\(node.name)")
    }
  }

  @Test(arguments: try drawableFlows())
  func everyScreenIsInOneFeature(name: String) throws {
    let graph = try Flow(contentsOf: Fixtures.path(name)).graph()
    #expect(Features(graph, along: Outline(graph)).all.flatMap(\.members).sorted() == Array(graph.nodes.indices))
  }

  @Test func aBusyPictureNamesTheTargetsOfLongEdges() throws {
    let graph = try #require(Self.immuni)
    let (readable, whole) = (Drawing(graph, detail: .readable), Drawing(graph, detail: .everyArrow))
    #expect(readable.arrows.count < whole.arrows.count / 2)
    #expect(!whole.isBusy)
    #expect(graph.dot().contains("close ← welcome or settings"))
  }

  @Test func aWizardWithShortcutsIsARow() throws {
    let graph = try #require(Self.immuni)
    let last = try #require(graph.nodes.firstIndex { $0.name == "onboardingCompleted" })
    #expect(
      Outline(graph).lineage(of: last).prefix(8).map { graph.nodes[$0].name }.reversed() == [
        "region", "province", "exposure", "bluetooth", "pushPermission", "pinAdvice", "communicationAdvice",
        "onboardingCompleted",
      ])
  }

  @Test func everyKindOfEdgeLooksDifferentWithoutColour() {
    let strokes = Graph.Edge.Kind.allCases.map(DOT.Stroke.init)
    #expect(Set(strokes.map { "\($0.line) \($0.width) \($0.head)" }).count == strokes.count)
  }

  @Test func namesStayText() throws {
    let graph = try Flow(contentsOf: Fixtures.path("pictures/hostile.flow.yaml")).graph()
    #expect(graph.dot().contains(#""back\\slash \\N\\" -> "end""#))
    #expect(graph.dot().contains("&lt;/script&gt;&lt;img src=x"))
    #expect(graph.mermaid().contains("#60;/script#62;#60;img src#61;x"))
    #expect(!graph.mermaid().contains("direction TB"))
    #expect(!graph.html().contains("<img"))
    #expect(graph.html().components(separatedBy: "</script>").count == 3)
  }

  private func dotWithLongNames() throws -> String {
    let long = String(repeating: "é", count: 20_000)
    let yaml = "start: a\nscreens:\n  a: { description: \(long) }\n  ? \(long)1\n  :\n  ? \(long)2\n  :\n"
    return try Flow(yaml: yaml).graph().dot()
  }

  @Test(.enabled(if: graphviz != nil, "Graphviz's `dot` is not on the PATH"))
  func graphvizReadsLongNames() throws {
    let (process, input, output) = (Process(), Pipe(), Pipe())
    (process.executableURL, process.arguments) = (Self.graphviz, ["-Tplain"])
    (process.standardInput, process.standardOutput) = (input, output)
    try process.run()
    try input.fileHandleForWriting.write(contentsOf: Data(dotWithLongNames().utf8))
    try input.fileHandleForWriting.close()
    let layout = String(decoding: try output.fileHandleForReading.readToEnd() ?? Data(), as: UTF8.self)
    #expect(layout.split(separator: "\n").count { $0.hasPrefix("node ") } == 3)
  }

  @Test func longNamesStayApartAndAreCutShort() throws {
    let lines = try dotWithLongNames().split(separator: "\n")
    #expect(lines.allSatisfy { $0.utf8.count < 16_384 })
    #expect(Set(lines.filter { $0.hasPrefix("  \"") }.map { $0.prefix { $0 != "[" } }).count == 3)
  }

  @Test func deeplyNestedContainersKeepTheirNames() throws {
    let screens = (0..<200).map { "  t\($0): { tabs: t\($0 + 1) }\n" }.joined()
    let text = try Flow(yaml: "start: t0\nscreens:\n\(screens)  t200:\n").graph().mermaid()
    #expect(text.components(separatedBy: "subgraph").count < 10)
    #expect(text.contains(">t150<"))
  }
}
