import CommandSupport
import FlowImport
import FlowSpec
import Foundation

/// Runs `flowcheck import`: exports the app's flow, and writes it or compares it with the output file.
package struct ImportCommand {
  private let invocation: Invocation
  private let settings: Settings
  /// Nil for standard output.
  private let outputFile: OutputFile?

  /// Validates the arguments, the settings and the output file before any source is read.
  package init(_ invocation: Invocation) throws {
    let outputPath = invocation.value(of: .importedFile).flatMap { ["", "-"].contains($0) ? nil : $0 }
    guard outputPath != nil || !invocation.has(.drift) else {
      throw Failure("--check needs the file to compare with", help: "add `-o FILE`")
    }
    self.invocation = invocation
    settings = try Settings(invocation)
    outputFile = try outputPath.map { try OutputFile($0, kind: .importedFlow) }
  }

  package func run() throws -> ExitStatus {
    if let outputFile, invocation.has(.drift) { return try checkDrift(of: outputFile) }
    let (flow, summary) = try exportFlow()
    try write(flow)
    // The summary comes last, because a write to a closed standard error ends the process.
    summary.write(outputPath: outputFile?.path)
    return .success
  }

  /// `--format-version`, or else the version of the existing output file, or else 1.
  private var formatVersion: Int {
    let existingLines = outputFile?.existingText?.split(whereSeparator: \.isNewline) ?? []
    return invocation.number(of: .formatVersion) ?? (existingLines.contains("version: 2") ? 2 : 1)
  }

  private var outputDirectory: String {
    outputFile.flatMap { Files.isStream($0.path) ? nil : Files.path(".", from: $0.path) } ?? "."
  }

  private func exportFlow() throws -> (flow: ExportedFlow, summary: ImportSummary) {
    let check = try analyzeSource()
    let flow: ExportedFlow
    do {
      flow = try ExportedFlow(
        check, version: formatVersion, ruleLevels: settings.rules, outputDirectory: outputDirectory)
    } catch {
      throw Failure("the exported flow does not load: \(error)", help: "this is a bug in flowcheck; please report it")
    }
    let summary = ImportSummary(check: check, flow: flow)
    guard flow.screenCount > 0 else {
      summary.writeUnreadFiles()
      throw Failure(
        "found no view controllers, SwiftUI screens or storyboard scenes",
        help: "give the directory of an iOS app that is written in Swift")
    }
    return (flow, summary)
  }

  private func analyzeSource() throws -> SourceCheck {
    let paths = settings.paths(given: invocation.operands)
    let session = Session(paths: paths, settings: settings, usesCache: !invocation.has(.noCache))
    do {
      return try CommandSupport.Progress.showing { progress in try session.diagnostics { progress.update($0) } }
    } catch let error as FileError {
      throw Failure("cannot read '\(error.path)': \(error.reason)")
    }
  }

  private func write(_ flow: ExportedFlow) throws {
    guard let outputFile else { return Terminal.results.write(flow.yaml) }
    let header = outputFile.existingText.flatMap(headerAboveImportMark) ?? ""
    // If this fails, so does the write, which reports the error.
    try? FileManager.default.createDirectory(atPath: outputDirectory, withIntermediateDirectories: true)
    do {
      try outputFile.write(header + flow.yaml)
    } catch let error as FileError {
      throw Failure("cannot write '\(outputFile.path)': \(error.reason)")
    }
  }

  private func checkDrift(of file: OutputFile) throws -> ExitStatus {
    guard let existingText = file.existingText else {
      throw Failure("there is no flow at '\(file.path)' to check", help: DriftReport.updateAdvice)
    }
    let (flow, summary) = try exportFlow()
    summary.writeUnreadFiles()
    guard let differences = Drift.between(file: existingText, code: flow.yaml) else {
      throw Failure("'\(file.path)' is not valid YAML", help: DriftReport.updateAdvice)
    }
    DriftReport(differences: differences, path: file.path, existingText: existingText).write()
    return differences.isEmpty ? .success : .findings
  }
}
