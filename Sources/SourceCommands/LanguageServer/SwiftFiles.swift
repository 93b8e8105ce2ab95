import AppReader
import AppSource
import CommandSupport
import FlowImport
import FlowSpec

/// Keeps a `Session` in step with the editor's buffers and the disk.
struct SwiftFiles {
  var showsPossible: Bool = false
  /// Opened, changed or closed since the last refresh.
  var edited: Set<String> = []
  /// Buffers that have stopped parsing. The session keeps their last text that did.
  private(set) var halfTyped: Set<String> = []
  private(set) var settings: Settings = Settings()
  private(set) var check: SourceCheck?
  /// Those that `flowcheck check` would show.
  private(set) var findings: [Diagnostic] = []
  private(set) var marks: [Mark] = []

  private let invocation: Invocation
  /// With the text of the settings that it was made for.
  private var current: (session: Session, settings: [UInt8]?)?
  private var buffers: [String: SourceText] = [:]
  private var hasDiskChanged: Bool = true

  init(_ invocation: Invocation) { self.invocation = invocation }

  var isStale: Bool { hasDiskChanged || !edited.isEmpty }

  var screenTypes: [NamedScreen] {
    var seen: Set<String> = []
    return (check?.coverage.screens ?? []).compactMap { screen in
      screen.type.flatMap { seen.insert($0).inserted ? NamedScreen(name: $0, code: screen.location) : nil }
    }
  }

  mutating func diskChanged() { hasDiskChanged = true }

  /// Gives what went wrong, if anything did.
  mutating func refresh(roots: [String], documents: Documents) -> String? {
    defer { (edited, hasDiskChanged) = ([], false) }
    for path in edited { take(documents.open[path]?.text, for: path) }
    guard hasDiskChanged || current == nil || !edited.isSubset(of: halfTyped) else { return nil }
    do {
      try analyse(in: try session(roots: roots))
      return nil
    } catch let error as SettingsError {
      marks = error.mistakes.map { Mark(at: $0.location, .error, $0.message, help: $0.help) }
      (findings, current) = ([], nil)
      return "no Swift is checked until '\(error.source.path)' is mended"
    } catch let error as FileError {
      return "'\(error.path)': \(error.reason)"
    } catch {
      return (error as? Failure)?.message ?? "\(error)"
    }
  }

  private mutating func take(_ text: SourceText?, for path: String) {
    // A file that never parsed, as with syntax that is newer than the parser, must not be frozen.
    if Files.ending(of: path) == "swift", text?.isValidSwift == false,
      let last = buffers[path] ?? Documents.savedText(of: path), last.isValidSwift
    {
      // Even if the half-typed text is saved.
      use(last, for: path)
      halfTyped.insert(path)
    } else {
      use(text, for: path)
      halfTyped.remove(path)
    }
  }

  private mutating func use(_ text: SourceText?, for path: String) {
    buffers[path] = text
    current?.session.update(path, bytes: text?.bytes)
  }

  private mutating func session(roots: [String]) throws -> Session {
    let text = try (invocation.value(of: .settings) ?? Settings.path(nearest: ".")).map { try Files.read($0) }
    if let current, current.settings == text { return current.session }
    settings = try Settings(invocation)
    let paths = settings.paths.isEmpty ? roots : settings.paths + roots.dropFirst()
    let session = Session(paths: paths, settings: settings, usesCache: !invocation.has(.noCache))
    for (path, text) in buffers { session.update(path, bytes: text.bytes) }
    current = (session, text)
    return session
  }

  private mutating func analyse(in session: Session) throws {
    let check = try session.diagnostics()
    var (report, baseline) = (check.report, try BaselineRequest(invocation, fallback: settings.baseline))
    let hasBaseline = try baseline?.apply(toSource: &report, on: session.paths, outline: check.outline) != nil
    // A stale entry is no fault in the file that is being edited.
    report.notes = check.report.notes
    report.diagnostics.removeAll { !$0.isCertain && !showsPossible && !hasBaseline }
    (self.check, findings, marks) = (check, report.diagnostics, Mark.all(in: report))
    marks += check.mistakes.map(Mark.all(in:)) ?? []
  }
}
