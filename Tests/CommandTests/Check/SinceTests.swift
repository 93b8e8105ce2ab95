import Testing

struct SinceTests {
  private let folder: ScratchFolder
  private let twice: String = SampleApp.with(SampleApp.crash(named: "new") + "\n" + SampleApp.crash(named: "share"))

  init() throws {
    folder = try ScratchFolder(["ios/App.swift": SampleApp.broken, ".gitattributes": "*.swift export-ignore"])
    try folder.shell("git init -q && git add . && git commit -qm first")
  }

  @Test func reportsOnlyWhatIsNewAndTouchesNothing() throws {
    try folder.shell("git mv ios/App.swift ios/Moved.swift")
    try folder.write(twice, to: "ios/Moved.swift")
    let state = "git status --porcelain; git stash list; git worktree list"
    let before = try Flowcheck.shell(state, in: folder.url).output
    let outcome = try folder.run("check", "--since", "HEAD", "--format", "json")
    #expect(try outcome.lines == [SampleApp.line])
    #expect(outcome.messages.contains("Left out 1 finding that HEAD has too."))
    #expect(try Flowcheck.shell(state, in: folder.url).output == before)
  }

  @Test func worksInASubfolderInsideTheHookOfALinkedWorkTree() throws {
    try folder.write("#!/bin/sh\ncd ios && flowcheck check --since HEAD\n", to: ".git/hooks/pre-commit")
    try folder.shell("chmod +x .git/hooks/pre-commit; git worktree add -q -b other .tree")
    try folder.shell("cd .tree && echo '// fine' >>ios/App.swift && git commit -qam harmless")
    try folder.write(twice, to: ".tree/ios/App.swift")
    try folder.shell(
      "cd .tree && git commit -qam harmful 2>&1 | grep '^1 error' && test $(git rev-list --count HEAD) = 2")
  }

  @Test func aPossibleWarningThatBecomesACertainErrorIsNew() throws {
    let detail = """
      final class Detail: UIViewController {
        @IBAction func next() { navigationController?.pushViewController(UINavigationController(), animated: true) }
      }
      """
    try folder.write(SampleApp.with("", others: detail), to: "ios/App.swift")
    try folder.shell("git commit -qam unlinked && flowcheck check --write-baseline old.json")
    let link = "@IBAction func open() { navigationController?.pushViewController(Detail(), animated: true) }"
    try folder.write(SampleApp.with(link, others: detail), to: "ios/App.swift")
    for outcome in try [folder.run("check", "--since", "HEAD"), folder.run("check", "--baseline", "old.json")] {
      #expect(outcome.status == 1)
      #expect(outcome.output.contains("note: it is only a possible warning in "))
    }
  }

  @Test func comparesWithTheMergeBaseOrSaysThatItCannot() throws {
    try folder.write(SampleApp.clean, to: "ios/App.swift")
    try folder.shell("git branch feature && git commit -qam fix && git branch fixed && git checkout -q feature")
    try folder.shell("git commit -q --allow-empty -m harmless && flowcheck check --since fixed")
    try folder.shell("git clone -q --depth 1 --no-single-branch file://$PWD .shallow")
    let outcome = try Flowcheck.shell("cd .shallow && flowcheck check --since origin/fixed", in: folder.url)
    #expect(outcome.status == 1)
    #expect(outcome.messages.contains("This shallow clone has no merge base of origin/fixed and HEAD"))
  }

  @Test(arguments: [
    "git mv ios app && flowcheck check app", "mkdir apps && mv ios apps/shop && cd apps/shop && flowcheck check",
  ])
  func aRenamedDirectoryMakesNothingNew(command: String) throws {
    #expect(try Flowcheck.shell(command + " --since HEAD", in: folder.url).status == 0)
  }

  @Test func aRenamedSubmoduleMakesNothingNewAndAShallowOneIsNamed() throws {
    let git = "git -c protocol.file.allow=always"
    try folder.shell("git init -q .app && cd .app && \(git) submodule add -q file://\(folder.url.path) Kit")
    try folder.shell("cd .app && git commit -qm first && git mv Kit Shared && flowcheck check --since HEAD")
    try folder.shell("git commit -q --allow-empty -m second && cd .app && git commit -qm rename")
    try folder.shell("cd .app && \(git) -C Shared pull -q && git commit -qam update")
    try folder.shell("\(git) clone -q --depth 2 --recurse-submodules --shallow-submodules file://$PWD/.app .clone")
    let outcome = try Flowcheck.shell("cd .clone && flowcheck check --since HEAD~1", in: folder.url)
    #expect(outcome.status == 2)
    #expect(outcome.messages.contains("the submodule 'Shared' lacks the commit"))
  }

  @Test func stagedChecksTheIndexAndNotTheWorkTree() throws {
    try folder.write(twice, to: "ios/App.swift")
    try folder.write("<<<<<<< untracked\n", to: "ios/Draft.swift")
    #expect(try folder.run("check", "--staged").status == 0)
    try folder.shell("git add ios/App.swift && git show HEAD:ios/App.swift >ios/App.swift")
    let outcome = try Flowcheck.shell("cd ios && flowcheck check --staged --format xcode", in: folder.url)
    #expect(outcome.status == 1)
    #expect(outcome.output.contains("App.swift:\(SampleApp.line):"))
  }

  @Test func stagedReadsTheTemporaryIndexOfAPartialCommit() throws {
    try folder.write("#!/bin/sh\ncd ios && flowcheck check --staged\n", to: ".git/hooks/pre-commit")
    try folder.write(twice, to: "ios/App.swift")
    try folder.shell("chmod +x .git/hooks/pre-commit; git commit -qam harmful 2>&1 | grep '^1 error'")
    try folder.shell("echo text >README && git add README ios && git commit -qm harmless README")
  }

  @Test func ignoredFilesCountForBothSides() throws {
    try folder.shell("git rm -q --cached ios/App.swift && echo /ios >.gitignore && git add . && git commit -qm ignore")
    #expect(try folder.run("check", "--since", "HEAD").status == 0)
  }

  #if os(Linux)
    @Test func aMissingTemporaryDirectoryIsNamed() throws {
      let outcome = try folder.run("check", "--since", "HEAD", environment: ["TMPDIR": folder.url.path + "/missing"])
      #expect(outcome.status == 2)
      #expect(outcome.messages.contains("/missing': no such file or directory"))
    }
  #endif

  @Test func beforeTheFirstCommitEverythingIsNew() throws {
    try folder.shell("rm -rf .git && git init -q")
    #expect(try folder.run("check", "--since", "HEAD").status == 1)
  }

  @Test(arguments: [
    ("flowcheck check --since nowhere", "git knows no revision 'nowhere'"),
    ("rm -rf .git; flowcheck check --since HEAD", "--since needs a git repository"),
    ("rm -rf .git; flowcheck check --staged", "--staged needs a git repository"),
    ("flowcheck check --staged --fix", "cannot be used together"),
    ("git clone -q --depth 1 file://$PWD .c; cd .c; flowcheck check --since HEAD~1", "this shallow clone lacks"),
  ])
  func aRevisionThatCannotBeHadIsTrouble(line: String, message: String) throws {
    try folder.shell("git commit -q --allow-empty -m second")
    let outcome = try Flowcheck.shell(line, in: folder.url)
    #expect(outcome.status == 2)
    #expect(outcome.messages.contains(message))
  }
}
