import AppSource
import Foundation

/// Reads source files, and remembers each result for as long as the file's bytes stay the same.
final class FileStore: Sendable {
  enum Content: Sendable {
    case swift(FileSummary)
    case interface(InterfaceFile)
    case foreign(Set<Name>)
  }

  struct Reading: Sendable {
    var content: Content?
    var skipped: [Skipped]
    /// The compilation conditions that were set and that the file mentions.
    var conditions: Set<String> = []

    /// For two readings of one file: true if their compilation conditions select the same code.
    func hasSameContent(as other: Reading) -> Bool {
      guard conditions != other.conditions else { return true }
      guard case .swift(let summary)? = content, case .swift(let otherSummary)? = other.content else { return false }
      return SummaryEncoder.encode(summary, []) == SummaryEncoder.encode(otherSummary, [])
    }
  }

  private struct Entry {
    var bytes: [UInt8]
    /// By the compilation conditions that the file mentions.
    var readings: [Set<String>: Reading] = [:]
  }

  private let entries: Locked<[String: Entry]> = Locked([:])
  private let cache: SummaryCache?

  init(cache: SummaryCache?) { self.cache = cache }

  func read(_ path: String, as kind: FileKind, conditions: Set<String>, from disk: Disk) -> Reading {
    let bytes: [UInt8]
    do { bytes = try disk.bytes(at: path) } catch { return Reading(skipped: [disk.skipped(error)]) }
    let mentioned: Set<String> =
      kind == .swift ? conditions.filter { bytes.mentions(BuildConfiguration.sourceText(testing: $0)) } : []
    var entry = entries.withLock { $0[path] }.flatMap { $0.bytes.isSame(as: bytes) ? $0 : nil } ?? Entry(bytes: bytes)
    if let known = entry.readings[mentioned] { return known }
    var reading = read(bytes, at: path, as: kind, conditions: mentioned, from: disk)
    reading.conditions = mentioned
    entry.readings[mentioned] = reading
    entries.withLock { $0[path] = entry }
    return reading
  }

  /// The summary of a Swift file without compilation conditions. Nil for any other file, or an unreadable one.
  func summary(of path: String, from disk: Disk) -> FileSummary? {
    guard path.pathExtension == "swift",
      case .swift(let summary)? = read(path, as: .swift, conditions: [], from: disk).content
    else { return nil }
    return summary
  }

  /// To be called after each read of the whole tree.
  func forgetAll(but inventory: Inventory) {
    entries.withLock { $0 = $0.filter { inventory.kinds[$0.key] != nil } }
    cache?.trim()
  }

  private func read(_ bytes: [UInt8], at path: String, as kind: FileKind, conditions: Set<String>, from disk: Disk)
    -> Reading
  {
    let (decoded, shown) = (DecodedText(bytes), disk.shown(path))
    let damage = decoded.damagedLine.map {
      [disk.skipped(.invalidFile, path, line: $0, "this line has a byte that is not UTF-8; the rest is read")]
    }
    switch kind {
    case .swift:
      // An editor's every keystroke is not worth keeping.
      let cache = disk.unsaved[path] == nil ? cache : nil
      let lower = { Lowering.summarize(path: shown, text: decoded.text, conditions: conditions) }
      let (summary, skipped) =
        cache?.summary(of: bytes, path: shown, conditions: conditions, otherwise: lower) ?? lower()
      return Reading(content: .swift(summary), skipped: skipped + (damage ?? []))
    case .interface:
      let (file, skipped) = InterfaceReader.read(path: shown, text: decoded.text)
      return Reading(content: file.map(Content.interface), skipped: skipped.isEmpty ? damage ?? [] : skipped)
    default:
      return Reading(
        content: .foreign(Set(decoded.text.identifiers.map { Name($0) })),
        skipped: [disk.skipped(.otherLanguage, path, "Objective-C is not analysed")])
    }
  }
}

extension String {
  /// The identifiers in this text, including those in its comments and string literals.
  var identifiers: Set<String> { Set(utf8.split { !$0.isIdentifierPart }.map { String(decoding: $0, as: UTF8.self) }) }
}

extension [UInt8] {
  func mentions(_ word: String) -> Bool { Data(self).range(of: Data(word.utf8)) != nil }

  fileprivate func isSame(as other: [UInt8]) -> Bool { count == other.count && memcmp(self, other, count) == 0 }
}
