import AppSource
import Testing

@testable import AppReader

struct BuildSettingsTests {
  @Test(arguments: [
    ("$(NONE:default=1,2)", "1,2"), ("$(NONE:default=$(NAME:upper))", "MY APP"), ("$(NAME:default=x:lower)", "my app"),
    ("$SRCROOT/A", "/src/A"), ("$NONE/A $", "$NONE/A $"),
    ("${NAME:rfc1034identifier} $[NAME:identifier]", "My-App My_App"),
    ("$(FILE:dir) $(FILE:file) $(FILE:base) $(FILE:suffix)", "/a/ b.c b .c"), ("$(FILE:suffix=d:base=e)", "/a/e.d"),
    ("$(N$(NONE:default=AME))", "My App"), ("$(NONE:not) $(NAME", "YES $(NAME"),
  ]) func referencesAreExpanded(text: String, expected: String) {
    var settings = BuildSettings(configuration: "Release", builtIns: ["SRCROOT": "/src"])
    settings.add(["NAME": .text("My App"), "FILE": .text("/a/b.c")])
    #expect(settings.expanding(text) == expected)
  }

  @Test func aConfigurationFileContinuesLinesAndAppliesAtEachLevel() throws {
    let project = makeProject(usesConfigurationFile: true).replacing("SDKROOT", with: "FLAGS = THREE; SDKROOT")
    let tree = try Repository([
      "A.xcodeproj/project.pbxproj": project, "App/A.swift": makeConditionalCode("ONE", "TWO", "THREE"),
      "Base.xcconfig": "FLAGS = ONE \\ // first\r\n  TWO\r\nSWIFT_ACTIVE_COMPILATION_CONDITIONS = $(FLAGS)",
    ]).read()
    #expect(tree.products.map(\.functionNames) == [["ONE", "TWO"]])
  }

  @Test(arguments: [
    ("$(SRCROOT)/App/*.swift", ["App/A.swift", "App/Old Home.swift"]), (#"\"Old Home.swift\""#, ["App/Old Home.swift"]),
    (#"Old\\ Home.swift"#, ["App/Old Home.swift"]), ("Old/*", ["App/Old/B.swift"]), ("App*B.swift /App/A.swift", []),
    ("$SRCROOT/App/Old/*/*", ["App/Old/Sub/C.swift"]),
  ]) func excludedFileNamesMatchByComponent(patterns: String, excluded: [String]) throws {
    let sources = ["App/A.swift", "App/Old Home.swift", "App/Old/B.swift", "App/Old/Sub/C.swift"]
    var files = Dictionary(uniqueKeysWithValues: sources.map { ("My Shop/" + $0, "") })
    files["My Shop/A.xcodeproj/project.pbxproj"] = makeProject(settings: [
      "App": "EXCLUDED_SOURCE_FILE_NAMES = \"\(patterns)\";"
    ])
    #expect(try Repository(files).read().skips == excluded.map { "noTarget My Shop/" + $0 })
  }

  @Test(arguments: [
    ("swift(<7.0)", "6.0", true), ("swift(>=7)", "6.0", false), ("swift(>=5.10)", "5.0", true),
    ("swift(>=6.0)", "5.0", false), ("swift(>=6.0)", "6.0", true), ("swift(<5.9.1)", "5.0", false),
    ("compiler(>=6.0)", "5.0", true), ("compiler(<6.10)", "6.0", true), ("compiler(>=10.0)", "6.0", false),
  ]) func versionConditionsAreCompared(condition: String, languageMode: String, holds: Bool) throws {
    let tree = try Repository([
      "A.xcodeproj/project.pbxproj": makeProject(settings: ["App": "SWIFT_VERSION = \(languageMode);"]),
      "App/A.swift": "#if \(condition)\nfunc active() {}\n#endif",
    ]).read()
    #expect(tree.products.map(\.functionNames) == [holds ? ["active"] : []])
  }
}
