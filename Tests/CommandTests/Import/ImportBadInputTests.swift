import Testing

struct ImportBadInputTests {
  private static let push: String = "navigationController?.pushViewController(Detail(), animated: true)"

  /// Imports an app whose only action runs `body`. `members` are added to its class.
  private func importApp(
    body: String = push, members: String = "", beside otherFiles: [String: String] = [:]
  ) throws -> ImportedApp {
    try ImportedApp(
      swift: """
        class Detail: UIViewController {}
        class HomeViewController: UIViewController {
          @IBAction func go() { \(body) }
          \(members)
        }
        """, beside: otherFiles)
  }

  @Test func aPostfixConditionalIsFollowed() throws {
    let body = Self.push.replacing("?.", with: "?\n#if os(iOS)\n.") + "\n#endif\n"
    #expect(try importApp(body: body).flow.contains("go: { push: detail"))
  }

  @Test func nestedLoopsTerminate() throws {
    let loops = "for a in values { for b in values { for c in values { for d in values { if ok() { total += 1 } } } } }"
    let app = try importApp(body: loops + "; " + Self.push, members: "let values = \(Array(0..<40)); var total = 0")
    #expect(try app.flow.contains("go: { push: detail"))
  }

  @Test func exponentialCallFanOutTerminatesWithANote() throws {
    let callers = (0..<14).map { "func f\($0)() { f\($0 + 1)(); f\($0 + 1)() }\n" }.joined()
    let app = try importApp(body: "f0()", members: callers + "func f14() { if ok() { \(Self.push) } }")
    #expect(app.outcome.status == 0 && app.outcome.messages.contains("was not followed"))
    #expect(try app.flow.contains("push: detail") && app.errors.isEmpty)
  }

  @Test func brokenFilesAreNamedAndTheRestIsImported() throws {
    let app = try importApp(beside: [
      "Cut.swift": "\n\nclass Broken { func (", "Deep.swift": "let x = " + String(repeating: "(", count: 100_000),
      "Cut.storyboard": "<document targetRuntime=\"iOS.CocoaTouch\">\n<scenes>",
      "Merge.swift": "<<<<<<< HEAD\nlet a = 1\n=======\nlet a = 2\n>>>>>>> topic\n",
    ])
    let checkMessages = try app.check().messages
    for location in ["Cut.swift:3", "Deep.swift:1", "Cut.storyboard:2", "Merge.swift:1"] {
      #expect(app.outcome.messages.contains("\(location): note: ") && checkMessages.contains("\(location): note: "))
    }
    #expect(try app.flow == importApp().flow)
  }

  @Test func anEmptyProcessingInstructionIsRead() throws {
    let app = try importApp(beside: ["Odd.storyboard": "<document><?pi?></document>"])
    #expect(!app.outcome.messages.contains("Odd.storyboard"))
    #expect(try app.flow == importApp().flow)
  }

  @Test func circularTypeDefinitionsTerminate() throws {
    let circular = "import Kit\ntypealias Item = Kit.Item\nclass A: B {}\nclass B: A, Item {}\nextension Item {}\n"
    #expect(try importApp(beside: ["Circular.swift": circular]).flow == importApp().flow)
  }

  @Test func titlesThatAreSpecialInYAMLLoadInLint() throws {
    let titles = ["", "<<", "~", "null", "x: y", "#c", "a.b", #"\u{1B}"#, #"\r\n"#, #"\u{2028}"#, "😀"]
    let buttons = titles.map { "alert.addAction(UIAlertAction(title: \"\($0)\", style: .default))\n" }.joined()
    let app = try importApp(
      members: """
        @IBAction func ask() {
          let alert = UIAlertController(title: "true", message: "- a", preferredStyle: .alert)
          \(buttons)
          present(alert, animated: true)
        }
        """)
    #expect(app.outcome.messages.contains("Imported 4 screens and \(titles.count + 2) transitions"))
    #expect(try app.folder.run("lint").messages == "No findings in 1 flow (4 screens).\n")
  }
}
