import AppAnalysis
import AppFrameworks
import AppReader
import AppRules
import AppSource
import FlowSpec
import Foundation

/// Checks the source under some paths, again and again as it changes. Only changed files are parsed anew.
package final class Session {
  /// Absolute. The paths, and the files of the result, are relative to it.
  private let root: String
  package let paths: [String]
  private let settings: Settings
  private let usesCache: Bool
  private let reader: SourceReader
  private let frameworks: Frameworks
  private let progress: Locked<@Sendable (String) -> Void> = Locked({ _ in })
  /// By absolute path.
  private var unsaved: [String: [UInt8]] = [:]
  private var comments: [String: (bytes: [UInt8], comments: DisableComments)] = [:]

  package init(root: String = ".", paths: [String], settings: Settings, usesCache: Bool) {
    (self.root, self.paths, self.settings, self.usesCache) = (Files.canonical(root), paths, settings, usesCache)
    frameworks = .all { AppReader.Lowering.summarize(path: $0, text: $1).0 }
    reader = SourceReader(
      root: self.root, paths: paths, exclude: settings.exclude, excludeBase: settings.excludeBase,
      cacheFolder: usesCache ? SourceReader.defaultCacheFolder : nil
    ) { [progress] done, total in progress.withLock { $0 }("reading \(done) of \(total) files") }
  }

  /// Takes an editor's unsaved text of a file. With nil, the file is read from the disk again.
  package func update(_ path: String, bytes: [UInt8]?) {
    unsaved[absolute(path)] = bytes
    reader.update(path, bytes: bytes)
  }

  /// Throws a `FileError` if one of the paths cannot be read.
  package func diagnostics(progress: @escaping @Sendable (String) -> Void = { _ in }) throws -> SourceCheck {
    self.progress.withLock { $0 = progress }
    let tree: SourceTree
    do {
      tree = try reader.read()
    } catch {
      throw FileError(path: error.path, reason: error.reason)
    }
    let corrections = try settings.flow.map { path in
      FlowAssembler(correctedBy: try unsaved[Files.absolute(path)] ?? Files.read(path), path: path)
    }
    return AppReader.Threads.run {
      var check = check(AppReport(tree, frameworks: frameworks, progress: progress), of: tree)
      if let corrections { check.addInvariants(of: SourceFlow(check.app, into: corrections), levels: settings.rules) }
      return check
    }
  }

  /// The same check of a copy of the source. `locate` gives the copy's counterpart of an absolute path.
  ///
  /// Nil if the copy has none of the paths.
  package func relocated(by locate: (String) -> String) -> Session? {
    var settings = settings
    settings.excludeBase = settings.excludeBase.map { locate(Files.canonical($0)) }
    settings.flow = settings.flow.map { locate(Files.canonical($0)) }.flatMap { Files.isMissing($0) ? nil : $0 }
    let root = locate(root)
    let paths = paths.map { locate(Files.canonical(absolute($0))) }.filter { !Files.isMissing($0) }
      .map { Files.relative($0, to: root) }
    return paths.isEmpty ? nil : Session(root: root, paths: paths, settings: settings, usesCache: usesCache)
  }

  private func check(_ app: AppReport, of tree: SourceTree) -> SourceCheck {
    var planner = FixItPlanner(tree, readEditableFile: readEditableFile)
    let outline = DeclarationOutline(tree)
    var fixIts: [FixIt] = []
    let diagnostics = app.findings.compactMap { finding -> Diagnostic? in
      guard var diagnostic = Diagnostic(finding, levels: settings.rules) else { return nil }
      let (fixIt, help) = planner.plan(for: finding)
      if let fixIt { fixIts.append(fixIt) }
      diagnostic.help = help
      diagnostic.source?.signature = outline.makeSignature(of: finding)
      return diagnostic
    }
    let sources = Set(diagnostics.map(\.location.file)).sorted().map {
      SourceFile(path: $0, text: SourceText(decoding: bytes(of: $0) ?? []).text)
    }
    let coverage = SourceCoverage(app, skipped: tree.skipped)
    var report = Report(
      path: paths.count == 1 ? paths[0] : ".", diagnostics: diagnostics,
      notes: Self.notes(on: tree.skipped), screenCount: coverage.screens.count,
      sources: sources)
    report.coverage = coverage
    report.apply(disableComments(in: tree), levels: settings.rules)
    return SourceCheck(
      report: report, coverage: coverage, app: app, tree: tree, outline: outline, fixIts: fixIts,
      conflicts: tree.skipped.filter { $0.cause == .mergeConflict }.map { Location($0.span) })
  }

  /// On the first few files that are damaged or missing. The coverage has them all.
  private static func notes(on skipped: [Skipped]) -> [Finding.Note] {
    let causes: [Skipped.Cause] = [
      .emptySubmodule, .lfsPointer, .missingConfigurationFile, .invalidFile, .syntaxError, .unreadable,
    ]
    return causes.flatMap { cause in
      skipped.filter { $0.cause == cause }.prefix(5).map { Finding.Note($0.message, at: Location($0.span)) }
    }
  }

  private func disableComments(in tree: SourceTree) -> [String: DisableComments] {
    let known = comments
    comments = [:]
    for path in Set(tree.products.flatMap(\.modules).flatMap(\.files).map(\.path)).map(\.text) {
      guard let bytes = bytes(of: path), DisableComments.mayBeIn(bytes) else { continue }
      let unchanged = known[path].flatMap { $0.bytes == bytes ? $0 : nil }
      comments[path] = unchanged ?? (bytes, DisableComments(SourceText(decoding: bytes), path: path))
    }
    return comments.mapValues(\.comments)
  }

  private func readEditableFile(_ path: String) throws(FixItRefusal) -> SourceText {
    let (bytes, file) = (bytes(of: path) ?? [], absolute(path))
    let source = SourceText(decoding: bytes)
    guard Files.isMissing(file) || Files.isWritable(file) else { throw FixItRefusal("\(path) is read-only") }
    guard source.findByteOrderMark(in: bytes) != nil else { throw FixItRefusal("\(path) is not UTF-8") }
    return source
  }

  private func bytes(of path: String) -> [UInt8]? {
    unsaved[absolute(path)] ?? (try? Data(contentsOf: URL(filePath: absolute(path)))).map(Array.init)
  }

  private func absolute(_ path: String) -> String { Files.tidied(path.hasPrefix("/") ? path : root + "/" + path) }
}
