import Testing

struct FixCommandTests {
  @Test func fixKeepsHardLinks() throws {
    let directory = try ScratchFolder(["App.swift": SampleApp.leaking])
    try directory.shell("ln App.swift link.txt && flowcheck check --fix")
    #expect(try directory.read("link.txt") == SampleApp.mended)
  }

  @Test func aReadOnlyFileIsLeftAloneAndSaidToBe() throws {
    let directory = try ScratchFolder(["App.swift": SampleApp.leaking])
    try directory.shell("chmod 444 App.swift")
    let outcome = try directory.run("check", "--fix")
    #expect(outcome.status == 1)
    #expect(outcome.output.contains("--fix declines: App.swift is read-only"))
    #expect(try directory.read("App.swift") == SampleApp.leaking)
  }

  @Test func theOnlyOwnerIsNeitherWeakenedNorOffered() throws {
    let directory = try ScratchFolder(["App.swift": SampleApp.soleOwner])
    let outcome = try directory.run("check", "--fix")
    #expect(outcome.output.contains("can be the only owner of the Coordinator") && !outcome.output.contains("weak"))
    #expect(try directory.read("App.swift") == SampleApp.soleOwner)
  }

  @Test func aPartialFailureNamesTheChangedFilesAndLosesNothing() throws {
    func makeScreen(_ name: String) -> String {
      """
      final class \(name): UIViewController {
        var onTap: (() -> Void)?
        override func viewDidLoad() { onTap = { self.title = nil } }
      }

      """
    }
    let large = String(repeating: "// padding\n", count: 2000) + makeScreen("B")
    let home =
      "@IBAction func a() { present(A(), animated: true) }\n@IBAction func b() { present(B(), animated: true) }"
    let directory = try ScratchFolder(["A.swift": makeScreen("A"), "B.swift": large, "App.swift": SampleApp.with(home)])
    let outcome = try Flowcheck.shell("ulimit -f 8 && flowcheck check --fix --no-cache", in: directory.url)
    #expect(outcome.status == 2)
    #expect(outcome.messages.contains("cannot write 'B.swift': file too large; only 'A.swift' changed"))
    #expect(try directory.read("A.swift").contains("[weak self]") && directory.read("B.swift") == large)
  }
}
