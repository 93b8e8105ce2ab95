import AppReader
import AppSource
import Foundation
import Testing

struct PropertyListTests {
  private static let openStepList: String = #"{ UIMainStoryboardFile = "Caf\U00e9"; }"#
  private static let preprocessedXMLList: String = """
    <plist><dict>
    #if BETA
    <key>UIFileSharingEnabled</key><true/>
    #endif
    <key>UIMainStoryboardFile</key><string>Caf\u{E9}</string>
    </dict></plist>
    """

  private func readApp(infoPlist: [UInt8]) throws -> SourceTree {
    let project = makeProject(settings: ["App": "INFOPLIST_FILE = Info.plist;"])
    let repository = try Repository(["A.xcodeproj/project.pbxproj": project, "App/A.swift": ""])
    try repository.write(infoPlist, to: "Info.plist")
    return try repository.read()
  }

  @Test(arguments: [openStepList, preprocessedXMLList], [String.Encoding.utf8, .utf16, .utf16BigEndian])
  func eachTextFormatIsRead(text: String, encoding: String.Encoding) throws {
    let tree = try readApp(infoPlist: Array(try #require(text.data(using: encoding))))
    #expect(tree.skipped.isEmpty && tree.products.map(\.launch.storyboard) == ["Caf\u{E9}"])
  }

  @Test(arguments: [
    ("", 1), ("{\na = b\nc = d;\n}", 3), ("{\na = (b,\nc d);\n}", 3), ("{\na = \"b;\n\n}", 4), ("{\na = b;\nc =", 3),
    ("{ a = b; }\n\nc", 3), ("<plist>\n<dict>\n</array>", 3),
    ("\n" + String(repeating: "{ a = ", count: 100_000), 2),
    ("\n" + String(repeating: "<array>", count: 100_000), 2),
  ]) func aSyntaxErrorHasItsLine(text: String, expectedLine: Int) throws {
    #expect(try readApp(infoPlist: Array(text.utf8)).skips == ["invalidFile Info.plist:\(expectedLine)"])
  }
}
