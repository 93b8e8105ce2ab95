import AppReader
import Testing

/// Reads `files` with random damage to the one at `path`. Each source must be either read or reported as skipped.
func expectNoFileIsLost(in files: [String: String], damaging path: String) throws {
  let repository = try Repository(files)
  let reader = SourceReader(root: repository.root)
  let sources = Set(files.keys.filter { $0.hasSuffix(".swift") && !$0.hasSuffix("Package.swift") && $0 != path })
  var random = SeededGenerator(state: 3)
  for _ in 0..<60 {
    reader.update(path, bytes: random.mutated(Array(files[path, default: ""].utf8)))
    let tree = try reader.read()
    #expect(sources.subtracting(tree.products.flatMap(\.paths) + tree.skipped.map(\.span.file.text)).isEmpty)
  }
}
