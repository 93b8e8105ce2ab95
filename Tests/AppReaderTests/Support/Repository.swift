import AppReader
import AppSource
import Foundation

/// Files in a temporary folder.
final class Repository {
  let root: String = NSTemporaryDirectory() + "/flowcheck-reader-" + UUID().uuidString

  init(_ files: [String: String] = [:]) throws {
    try FileManager.default.createDirectory(atPath: root, withIntermediateDirectories: true)
    for (path, text) in files { try write(Array(text.utf8), to: path) }
  }

  deinit { try? FileManager.default.removeItem(atPath: root) }

  func write(_ bytes: [UInt8], to path: String) throws {
    let url = URL(fileURLWithPath: root + "/" + path)
    try FileManager.default.createDirectory(at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
    try Data(bytes).write(to: url)
  }

  func link(_ path: String, to destination: String) throws {
    try FileManager.default.createSymbolicLink(atPath: root + "/" + path, withDestinationPath: destination)
  }

  func read(_ paths: String..., exclude: [String] = [], cache: String? = nil) throws -> SourceTree {
    try SourceReader(root: root, paths: paths, exclude: exclude, cacheFolder: cache).read()
  }
}

extension SourceTree {
  /// Of the first product's Swift files.
  var paths: [String] { products.first?.paths ?? [] }

  /// The Swift files of each product, by its name.
  var pathsByProduct: [String: [String]] { Dictionary(products.map { ($0.name, $0.paths) }) { $0 + $1 } }

  /// Each as its cause, file and line.
  var skips: [String] { skipped.map { "\($0.cause) \($0.span.file)" + ($0.span.line > 0 ? ":\($0.span.line)" : "") } }
}

extension Product {
  var paths: [String] { modules.flatMap(\.files).map(\.path.text) }

  /// The names of its top-level functions.
  var functionNames: [String] { modules.flatMap(\.files).flatMap(\.top.functions).map(\.name.text) }
}

/// SplitMix64.
struct SeededGenerator: RandomNumberGenerator {
  var state: UInt64

  mutating func next() -> UInt64 {
    state &+= 0x9e37_79b9_7f4a_7c15
    let first = (state ^ (state >> 30)) &* 0xbf58_476d_1ce4_e5b9
    let second = (first ^ (first >> 27)) &* 0x94d0_49bb_1331_11eb
    return second ^ (second >> 31)
  }

  /// With a few stretches cut, doubled, moved or overwritten.
  mutating func mutated(_ original: [UInt8]) -> [UInt8] {
    var bytes = original
    for _ in 0..<Int.random(in: 1...3, using: &self) where !bytes.isEmpty {
      let start = Int.random(in: bytes.indices, using: &self)
      let range = start..<min(bytes.count, start + Int.random(in: 1...24, using: &self))
      switch Int.random(in: 0..<10, using: &self) {
      case 0: bytes.removeSubrange(start...)
      case 1...3: bytes.removeSubrange(range)
      case 4...6: bytes.insert(contentsOf: Array(bytes[range]), at: Int.random(in: bytes.indices, using: &self))
      default: bytes[start] = UInt8.random(in: 0...255, using: &self)
      }
    }
    return bytes
  }
}
