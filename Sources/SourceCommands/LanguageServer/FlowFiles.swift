import AppReader
import AppSource
import CommandSupport
import FlowImport
import FlowSpec

/// Lints the flows that the editor's open files belong to.
struct FlowFiles {
  var isStale: Bool = true
  private(set) var marks: [Mark] = []

  /// Those on disk. Nil if they are to be looked for again.
  private var paths: [String]?
  /// For each flow, what it gave when it was last well formed.
  private var lastGood: [String: (flow: Flow, marks: [Mark])] = [:]
  /// For each open file, the flow that it belongs to.
  private var owners: [String: String] = [:]
  /// For each open file, the keys under its `screens`, which are there before the flow is well formed.
  private var writtenNames: [String: [String]] = [:]

  /// A flow may include a file of any name. Of the source reader's inputs, only YAML and JSON can be one.
  static func mayBeFlow(_ path: String) -> Bool {
    !SourceReader.isInputFile(path) || ["yaml", "yml", "json"].contains(Files.ending(of: path))
  }

  mutating func diskChanged() { (paths, isStale) = (nil, true) }

  /// `corrections` is the settings' flow, which is no flow without the source.
  mutating func refresh(roots: [String], documents: Documents, corrections: String?) {
    guard isStale else { return }
    let open = documents.open.filter { Self.mayBeFlow($0.key) && $0.key != corrections.map(Documents.path(of:)) }
    (isStale, marks, owners) = (false, [], [:])
    for flow in open.isEmpty ? [] : load(roots: roots, buffers: open.mapValues(\.text.bytes)) {
      let members = open.keys.filter { path in
        owners[path] == nil && (path == flow.path || flow.includedPaths.contains(Files.canonical(path)))
      }
      for member in members { owners[member] = flow.path }
      if !members.isEmpty { lint(flow) }
    }
    lastGood = lastGood.filter { owners.values.contains($0.key) }
    writtenNames = open.filter { owners[$0.key] != nil }.mapValues { Self.screenKeys(in: $0.text.text) }
  }

  func screens(for path: String) -> [NamedScreen] {
    let known = owners[path].flatMap { lastGood[$0]?.flow }.map(Self.screens) ?? []
    let names = Set(known.map(\.name))
    return known + writtenNames[path, default: []].filter { !names.contains($0) }.map { NamedScreen(name: $0) }
  }

  private mutating func lint(_ flow: LoadedFlow) {
    let found = Mark.all(in: flow.check())
    if case .flow(let content) = flow.content { lastGood[flow.path] = (content, found) } else { marks += found }
    marks += lastGood[flow.path]?.marks ?? []
  }

  /// The widest first, so that a file is checked as part of the flow that includes it.
  private mutating func load(roots: [String], buffers: [String: [UInt8]]) -> [LoadedFlow] {
    let saved = paths ?? roots.flatMap { (try? Folders.flowFiles(in: $0)) ?? [] }.map(Documents.path(of:))
    paths = saved
    let unsaved = Dictionary(buffers.map { (Files.canonical($0.key), $0.value) }) { first, _ in first }
    let flows = Set(saved).union(buffers.keys.filter(Files.isFlow)).compactMap { path in
      (buffers[path] ?? Documents.savedText(of: path)?.bytes).map { LoadedFlow($0, path: path, unsaved: unsaved) }
    }
    return flows.sorted { ($1.includedPaths.count, $0.path) < ($0.includedPaths.count, $1.path) }
  }

  private static func screens(of flow: Flow) -> [NamedScreen] {
    flow.screens.map {
      NamedScreen(
        name: $0.name, detail: $0.description, declaration: flow.location(of: $0.place), code: $0.code?.location)
    }
  }

  private static func screenKeys(in text: String) -> [String] {
    guard case .mapping(let top) = PlainYAML(text), case .mapping(let screens) = top["screens"] else { return [] }
    return screens.keys.sorted()
  }
}
