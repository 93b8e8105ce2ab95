import AppReader
import AppSource
import Testing

struct UnreadInputTests {
  private let pointer: String = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a21\nsize 12345\n"

  @Test func emptySubmodulesThatWouldBeReadAreReported() throws {
    let paths = ["App/Empty", "\"App/Absent Kit\" ; comment", "App/Full", "Other", "Carthage/Checkouts/A", "Old"]
    let repository = try Repository([
      ".gitmodules": paths.map { "[submodule \"a\"]\r\n\tpath = \($0)\r\n" }.joined() + "[core]\npath = Core",
      "App/Empty/.git": "", "App/Full/A.swift": "", "App/Full/.gitmodules": "[submodule \"b\"]\npath=Inner",
    ])
    let inApp = ["App/Absent Kit", "App/Empty", "App/Full/Inner"]
    let findEmpty = { (tree: SourceTree) in tree.skipped.filter { $0.cause == .emptySubmodule }.map(\.span.file.text) }
    #expect(try findEmpty(repository.read(exclude: ["Old/"])) == inApp + ["Other"])
    #expect(try findEmpty(repository.read("App")) == inApp)
    let fromApp = try SourceReader(root: repository.root + "/App").read()
    #expect(findEmpty(fromApp) == ["Absent Kit", "Empty", "Full/Inner"])
    #expect(fromApp.skipped[0].message.contains("Absent Kit is not checked out; run `git submodule update --init"))
  }

  @Test(arguments: [
    "App/Home.swift", "App/Base.lproj/Main.storyboard", "Shop.xcodeproj/project.pbxproj", "App/Info.plist",
    "Base.xcconfig", "Versions.xcconfig", "Local.xcconfig", "Packages/Package.swift", "B/project.yml",
    "B/Project.swift", "B/B.xcodeproj/project.xcproj",
  ]) func anLFSPointerIsReported(path: String) throws {
    let tree = try Repository(sampleProject.merging([path: pointer]) { $1 }).read()
    let pointers = tree.skipped.filter { $0.cause == .lfsPointer }
    #expect(pointers.map(\.span.file.text) == [path])
    #expect(pointers.allSatisfy { $0.message.contains(path) && $0.message.contains("`git lfs pull`") })
  }

  @Test(arguments: ["Base.xcconfig", "Versions.xcconfig"]) func aMissingConfigurationFileIsReported(path: String) throws
  {
    let tree = try Repository(sampleProject.filter { $0.key != path }).read("App")
    #expect(tree.skips.filter { $0.hasPrefix("missing") } == ["missingConfigurationFile \(path)"])
  }

  @Test func aMissingConfigurationFileLeavesTheDeviceFamilyUnknown() throws {
    let project = ["A.xcodeproj/project.pbxproj": makeProject(usesConfigurationFile: true), "App/A.swift": ""]
    let repository = try Repository(project)
    #expect(try repository.read().products.map { [$0.runsOnIPad, $0.isDeviceFamilyKnown] } == [[true, false]])
    let includes = "#include \"Pods/Target Support Files/Pods-App/Pods-App.release.xcconfig\"\n#include? \"B.xcconfig\""
    try repository.write(Array(includes.utf8), to: "Base.xcconfig")
    let tree = try repository.read()
    #expect(tree.skipped.isEmpty && tree.products.map { [$0.runsOnIPad, $0.isDeviceFamilyKnown] } == [[false, true]])
  }

  @Test(arguments: [
    ("A.xcodeproj/project.xcproj", "{\n not a project", "invalidFile", 2),
    ("A.xcodeproj/project.xcproj", "[]", "invalidFile", 1),
    ("A.xcodeproj/project.xcproj", "", "invalidFile", 1),
    ("A.xcodeproj/project.xcproj", "{ files: [\n{ kind: \"new\" }] }", "invalidFile", 2),
    ("A.xcodeproj/project.xcproj", "{ files: [],\n\"required-capabilities\": [\"new\"] }", "invalidFile", 2),
    ("A.xcodeproj/project.xcproj", String(repeating: "[", count: 100_000), "invalidFile", 1),
    ("project.yml", "name: A\ntargets: a: b", "invalidFile", 2), ("project.yml", "targets: [A]", "invalidFile", 1),
    ("project.yml", "name: A\n<<<<<<< HEAD\nb: c", "mergeConflict", 2),
    ("Project.swift", "import ProjectDescription\nlet project = Project(", "syntaxError", 2),
  ]) func aMalformedProjectIsReported(path: String, text: String, cause: String, line: Int) throws {
    let tree = try Repository([path: text, "A.swift": ""]).read()
    #expect(tree.skips == ["\(cause) \(path):\(line)"] && tree.paths == ["A.swift"])
  }

  @Test func inputFilesAreKnownByName() {
    let inputs = ["A.xcodeproj/project.xcproj", "project.yml", "specs/app.yaml", "Kit/.gitmodules", "A.SWIFT"]
    #expect((inputs + sampleProject.keys).allSatisfy(SourceReader.isInputFile))
    #expect(!["README.md", "A.xcassets/Contents.json", "swift"].contains(where: SourceReader.isInputFile))
  }
}
