import Testing

/// What `check` has not read is named in its summary, and is never called clean.
struct UnreadSourceTests {
  @Test(arguments: [
    ([".gitmodules": "[submodule \"Kit\"]\n\tpath = Libraries/Kit\n"], "empty submodules (Libraries/Kit)"),
    (
      ["Big.swift": "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"],
      "Git LFS pointers (Big.swift)"
    ),
    (["Shop.xcodeproj/xcshareddata/Shop.xcscheme": ""], "(Shop.xcodeproj)"),
    (["Shop.xcodeproj/project.xcproj": "{ not a project"], "(Shop.xcodeproj/project.xcproj)"),
  ])
  func aMissingInputIsNamed(files: [String: String], summary: String) throws {
    let outcome = try ScratchFolder(files.merging(["App.swift": SampleApp.clean]) { $1 }).run("check")
    #expect(outcome.messages.contains(summary))
    #expect(!outcome.messages.contains("No findings"))
  }

  @Test(arguments: [
    ("RouteKit", "navigator.navigate(to: .cart)", 1), ("Wayfinder", "router.push(.cart)", 1),
    ("AcmeRouting", "AcmeRouter.shared.open(.profile)", 1),
    ("Wayfinder", "Sheets.shared.presentCard(About())", 1), ("Wayfinder", "analytics.push(event); items.popLast()", 0),
  ])
  func navigationThroughALibraryWithoutAModelIsCounted(library: String, call: String, siteCount: Int) throws {
    let home = "@IBAction func about() { present(About(), animated: true) }\n@IBAction func open() { \(call) }"
    let source = "import \(library)\n" + SampleApp.with(home, others: "final class About: UIViewController {}")
    let outcome = try ScratchFolder(["App.swift": source]).run("check", "--min-coverage", "100")
    #expect(outcome.status == siteCount)
    #expect(outcome.messages.contains("no model for \(library) (1 call)") == (siteCount == 1))
  }

  @Test(arguments: [["--strict"], ["--min-coverage", "1"]]) func aGateFailsIfNothingIsVerified(options: [String]) throws
  {
    let directory = try ScratchFolder([
      "Detail.swift": "import UIKit\nfinal class Detail: UIViewController {}", "Home.m": "@implementation Home\n@end\n",
    ])
    #expect(try directory.run("check").status == 0)
    #expect(try Flowcheck.run(["check"] + options, in: directory.url).status == 1)
  }

  @Test func aFindingOnTheIPadSaysWhenNothingGivesTheDeviceFamily() throws {
    let directory = try ScratchFolder(["App/App.swift": SampleApp.broken])
    #expect(try directory.run("check").output.contains("note: this happens on an iPad; no project gives"))
    let target = "{ type: application, platform: iOS, sources: [App], settings: { TARGETED_DEVICE_FAMILY: '1,2' } }"
    try directory.write("name: App\ntargets: { App: \(target) }", to: "project.yml")
    let outcome = try directory.run("check")
    #expect(outcome.status == 1 && !outcome.output.contains("no project gives"))
  }

  #if os(Linux)
    @Test func runsUnderAMemoryLimit() throws {
      let directory = try ScratchFolder(["App.swift": SampleApp.broken, "Other.swift": ""])
      #expect(try Flowcheck.shell("ulimit -v 1000000 && timeout 120 flowcheck check", in: directory.url).status == 1)
    }
  #endif
}
