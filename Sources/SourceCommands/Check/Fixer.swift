import AppSource
import CommandSupport
import FlowImport
import FlowSpec

/// Applies the fix-its for `--fix` in memory, until none is left, and then writes the files or shows the changes.
struct Fixer {
  /// One fix-it can uncover another cycle, or overlap another fix-it.
  private static let roundLimit: Int = 8

  /// What the source gives with the fix-its.
  private(set) var result: SourceCheck
  private var fixCount: Int = 0
  /// By path.
  private var changes: [String: (original: SourceText, fixed: SourceText)] = [:]

  /// `selectFindings` gives those of a check that may be fixed.
  init(
    _ check: SourceCheck, in session: Session, progress: Progress, selectFindings: (SourceCheck) throws -> [Diagnostic]
  ) throws {
    result = check
    for _ in 0..<Self.roundLimit {
      let locations = Set(try selectFindings(result).filter { $0.rule == .retainCycle }.map(\.location))
      let fixIts = result.fixIts.filter { locations.contains($0.findingLocation) }
      guard !fixIts.isEmpty else { break }
      progress.update("applying \(counted(fixIts.count, "fix-it"))")
      for (path, fixIts) in Dictionary(grouping: fixIts, by: \.file) {
        let applied = Self.removeOverlaps(from: fixIts)
        let fixed = fixIts[0].source.applying(applied.flatMap(\.edits))
        changes[path] = (changes[path]?.original ?? fixIts[0].source, fixed)
        fixCount += applied.count
        session.update(path, bytes: fixed.bytes)
      }
      result = try session.diagnostics()
    }
  }

  var isEmpty: Bool { changes.isEmpty }
  var extent: String { "\(counted(fixCount, "finding")) in \(counted(changes.count, "file"))" }

  func makeDiff(palette: Palette) throws -> String {
    try readFiles().map { path, old, new in
      UnifiedDiff(path: path, old: String(decoding: old, as: UTF8.self), new: String(decoding: new, as: UTF8.self))
        .text(palette: palette)
    }.joined()
  }

  /// No file is written unless all are still as they were read.
  func write() throws {
    var written: [String] = []
    for (path, old, new) in try readFiles() {
      do {
        try Files.overwrite(path, containing: old, with: new)
        written.append("'\(path)'")
      } catch {
        let changed = written.isEmpty ? "no file was changed" : "only \(written.listed(with: "and")) changed"
        throw Failure("cannot write '\(path)': \(error.reason); \(changed)")
      }
    }
  }

  /// The bytes of each file before and after its fix-its, with its byte order mark if it has one.
  private func readFiles() throws -> [(path: String, old: [UInt8], new: [UInt8])] {
    try changes.sorted { $0.key < $1.key }.map { path, change in
      let bytes = try Files.read(path)
      guard let mark = change.original.findByteOrderMark(in: bytes) else {
        throw Failure("'\(path)' changed while it was checked")
      }
      return (path, bytes, mark + change.fixed.bytes)
    }
  }

  private static func removeOverlaps(from fixIts: [FixIt]) -> [FixIt] {
    fixIts.reduce(into: []) { kept, fixIt in
      if !kept.contains(where: { $0.extent.overlaps(fixIt.extent) }) { kept.append(fixIt) }
    }
  }
}
