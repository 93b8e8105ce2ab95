import AppSource
import CommandSupport
import FlowImport
import FlowSpec
import Foundation

/// What the editor has open: it keeps the findings in step with the buffers, and answers questions about them.
struct Project {
  private var documents: Documents = Documents()
  private var publisher: Publisher
  private var swift: SwiftFiles
  private var flows: FlowFiles = FlowFiles()
  /// Empty until the client names a folder or opens a file.
  private var roots: [String] = []

  init(_ invocation: Invocation, connection: Connection) {
    (publisher, swift) = (Publisher(connection: connection), SwiftFiles(invocation))
  }

  var isStale: Bool { !roots.isEmpty && (swift.isStale || flows.isStale) }

  /// Takes the parameters of `initialize`.
  mutating func start(_ parameters: Incoming) {
    swift.showsPossible = parameters["initializationOptions"]["possible"] == .bool(true)
    let folders = parameters["workspaceFolders"].items.compactMap { Documents.file(at: $0["uri"].string) }
    let root = Documents.file(at: parameters["rootUri"].string) ?? parameters["rootPath"].string
    enter(folders.isEmpty ? [root].compactMap(\.self) : folders)
  }

  mutating func edit(
    _ parameters: Incoming, change: (inout Documents, String) throws(ResponseError) -> Void
  ) throws(ResponseError) {
    if roots.isEmpty, let file = Documents.file(at: parameters["textDocument"]["uri"].string) {
      enter([Files.path(".", from: file)])
    }
    guard let path = try Documents.path(in: parameters) else { return }
    try change(&documents, path)
    let isSource = !FlowFiles.mayBeFlow(path) || Files.name(of: path) == "project.yml"
    if isSource || namesTypes(path) { swift.edited.insert(path) } else { flows.isStale = true }
    publisher.touch(path)
  }

  mutating func diskChanged() {
    swift.diskChanged()
    flows.diskChanged()
  }

  mutating func refresh() {
    guard isStale else { return }
    if swift.isStale { publisher.show(trouble: swift.refresh(roots: roots, documents: documents)) }
    flows.refresh(roots: roots, documents: documents, corrections: swift.settings.flow)
    publisher.publish(swift.marks + flows.marks, documents: documents, holdingBack: swift.halfTyped)
  }

  mutating func codeActions(_ parameters: Incoming) throws(ResponseError) -> JSON {
    guard let (path, text) = try document(in: parameters) else { return [] }
    let (range, kinds) = (try text.range(parameters["range"]), parameters["context"]["only"].items)
    guard kinds.isEmpty || kinds.contains(.string("quickfix")) else { return [] }
    let lines = text.line(at: range.lowerBound)...text.line(at: range.upperBound)
    return .array(CodeActions(swift: swift, documents: documents).actions(in: path, lines: lines))
  }

  mutating func hover(_ parameters: Incoming) throws(ResponseError) -> JSON {
    guard let (_, text) = try document(in: parameters) else { return .null }
    let word = text.word(at: try text.offset(parameters["position"]))
    guard let markdown = ScreenHover.markdown(for: text.text(in: word), in: swift.check?.app.models ?? []) else {
      return .null
    }
    return ["contents": ["kind": "markdown", "value": .string(markdown)], "range": text.json(of: word)]
  }

  mutating func screenNames(at parameters: Incoming) throws(ResponseError) -> ScreenNames? {
    guard let (path, text) = try document(in: parameters) else { return nil }
    return ScreenNames(
      screens: namesTypes(path) ? swift.screenTypes : flows.screens(for: path), documents: documents, path: path,
      text: text,
      offset: try text.offset(parameters["position"]))
  }

  /// The settings' flow names screens by their Swift types, and is checked with the source.
  private func namesTypes(_ path: String) -> Bool { swift.settings.flow.map(Documents.path(of:)) == path }

  /// Brings the findings up to date first.
  private mutating func document(in parameters: Incoming) throws(ResponseError) -> (path: String, text: SourceText)? {
    guard let path = try Documents.path(in: parameters) else { return nil }
    refresh()
    return (path, documents.text(of: path))
  }

  private mutating func enter(_ folders: [String]) {
    guard let first = folders.first else { return }
    let absolute = folders.map(Files.absolute)
    guard FileManager.default.changeCurrentDirectoryPath(first) else {
      return publisher.show(trouble: "cannot enter the folder '\(first)'")
    }
    documents.clientRoot = absolute[0]
    roots = absolute.map(Documents.path(of:))
  }
}
