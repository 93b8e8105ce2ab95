import AppSource
import Foundation

/// Adds the definitions of `.xcconfig` files, and of the files that they include, to build settings.
struct ConfigurationFileReader {
  /// Bounds files that include each other many times over.
  private static let fileLimit: Int = 500

  /// The files that are missing, unreadable or malformed. They may define any setting.
  private(set) var skipped: [Skipped] = []
  private let projectDirectory: String
  private let inventory: Inventory
  private let disk: Disk
  private var includeStack: [String] = []
  private var fileCount: Int = 0

  init(projectDirectory: String, inventory: Inventory, disk: Disk) {
    (self.projectDirectory, self.inventory, self.disk) = (projectDirectory, inventory, disk)
  }

  /// `referrer` is the location that names `path`, for the message if the file is missing.
  mutating func read(_ path: String, referrer: String, into settings: inout BuildSettings) {
    let path = inventory.resolve(path)
    guard disk.exists(path) else { return reportMissing(path, referrer: referrer) }
    guard !includeStack.contains(path) else { return }
    fileCount += 1
    guard fileCount <= Self.fileLimit else {
      let message = "\(disk.shown(path)) is left out, because the target includes over \(Self.fileLimit) xcconfig files"
      return skipped.append(disk.skipped(.invalidFile, path, message))
    }
    guard let text = disk.parseFile(at: path, format: "xcconfig", skipped: &skipped, parse: { DecodedText($0).text })
    else { return }
    if let conflict = disk.mergeConflict(in: text, at: path) { return skipped.append(conflict) }
    includeStack.append(path)
    defer { includeStack.removeLast() }
    for (line, statement) in Self.parseStatements(in: text) {
      if statement.hasPrefix("#include") {
        include(statement, from: path, line: line, into: &settings)
      } else if let equals = Self.assignmentIndex(in: statement) {
        settings.define(String(statement[..<equals]), as: String(statement[equals...].dropFirst()))
      }
    }
  }

  private mutating func include(_ directive: String, from file: String, line: Int, into settings: inout BuildSettings) {
    guard let name = directive.split(separator: "\"").dropFirst().first.map(String.init),
      !name.hasPrefix("<DEVELOPER_DIR>")
    else { return }
    let existing = [file.parent, projectDirectory].map { inventory.resolve($0.resolving(name)) }.first(
      where: disk.exists)
    guard existing != nil || !directive.hasPrefix("#include?") else { return }
    read(existing ?? file.parent.resolving(name), referrer: "\(disk.shown(file)):\(line)", into: &settings)
  }

  private mutating func reportMissing(_ path: String, referrer: String) {
    // CocoaPods' files are seldom committed, and set nothing that matters here.
    let isGeneratedByCocoaPods =
      path.relative(to: projectDirectory).components.contains { $0 == "Pods" || $0 == "Target Support Files" }
      || ["Pods-", "Pods."].contains(where: path.lastComponent.hasPrefix)
    guard !isGeneratedByCocoaPods else { return }
    let message =
      "\(disk.shown(path)) is missing, so its build settings are unknown; "
      + "create or generate it, or remove the reference in \(referrer)"
    skipped.append(disk.skipped(.missingConfigurationFile, path, message))
  }

  /// The lines of `text` without comments and final semicolons. A line that ends in a backslash is joined to the next.
  private static func parseStatements(in text: String) -> [(line: Int, text: String)] {
    var statements: [(line: Int, text: String)] = []
    var isContinued = false
    for (index, line) in text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).enumerated() {
      let code = line[..<(line.firstRange(of: "//")?.lowerBound ?? line.endIndex)]
        .trimmingCharacters(in: CharacterSet(charactersIn: " \t;"))
      let content = code.dropLast(code.hasSuffix("\\") ? 1 : 0).trimmingCharacters(in: .whitespaces)
      if isContinued {
        statements[statements.count - 1].text += " " + content
      } else {
        statements.append((index + 1, content))
      }
      isContinued = code.hasSuffix("\\")
    }
    return statements
  }

  /// The first `=` outside the brackets of a condition.
  private static func assignmentIndex(in statement: String) -> String.Index? {
    var isInCondition = false
    return statement.firstIndex { character in
      if character == "[" || character == "]" { isInCondition = character == "[" }
      return character == "=" && !isInCondition
    }
  }
}
