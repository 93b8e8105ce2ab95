import AppSource
import Foundation

/// A path that cannot be read at all.
package struct ReadError: Error, CustomStringConvertible {
  package var path: String
  package var reason: String
  var isLFSPointer: Bool = false

  package var description: String { "\(path): \(reason)" }

  static func last(at path: String) -> ReadError {
    ReadError(path: path, reason: String(cString: strerror(errno)).lowercased())
  }
}

/// The files as an editor sees them: what is saved, under what is not. Paths are absolute.
struct Disk: Sendable {
  private static let largestFile: Int = 64 << 20
  private static let lfsPointerPrefix: String = "version https://git-lfs.github.com/spec/"

  /// Spans are relative to it.
  let root: String
  var unsaved: [String: [UInt8]] = [:]

  static func canonical(_ path: String) -> String? {
    guard let resolved = realpath(path, nil) else { return nil }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  static func isFolder(_ path: String) -> Bool {
    var status = stat()
    return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFDIR
  }

  /// The name and `d_type` of each entry of `directory`, sorted by name.
  static func entries(in directory: String) throws(ReadError) -> [(name: String, type: Int)] {
    guard let stream = opendir(directory) else { throw .last(at: directory) }
    defer { closedir(stream) }
    var entries: [(name: String, type: Int)] = []
    while let entry = readdir(stream) {
      let offset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
      let name = String(cString: (UnsafeRawPointer(entry) + offset).assumingMemoryBound(to: CChar.self))
      if name != "." && name != ".." { entries.append((name, Int(entry.pointee.d_type))) }
    }
    return entries.sorted { $0.name < $1.name }
  }

  func exists(_ path: String) -> Bool { unsaved[path] != nil || access(path, F_OK) == 0 }

  func bytes(at path: String) throws(ReadError) -> [UInt8] {
    if let bytes = unsaved[path] { return bytes }
    // Opening a pipe would wait for a writer.
    let descriptor = open(path, O_RDONLY | O_NONBLOCK)
    var status = stat()
    guard descriptor >= 0 else { throw .last(at: path) }
    defer { close(descriptor) }
    guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG else {
      throw ReadError(path: path, reason: "it is not a plain file")
    }
    guard status.st_size <= Self.largestFile else { throw ReadError(path: path, reason: "it is over 64 MB") }
    var count = 0
    let bytes = [UInt8](unsafeUninitializedCapacity: Int(status.st_size)) { buffer, filled in
      count = read(descriptor, buffer.baseAddress, Int(status.st_size))
      filled = max(0, count)
    }
    guard count >= 0 else { throw .last(at: path) }
    guard !bytes.starts(with: Self.lfsPointerPrefix.utf8) else {
      throw ReadError(path: path, reason: "it is a Git LFS pointer; run `git lfs pull`", isLFSPointer: true)
    }
    return bytes
  }

  func text(at path: String) throws(ReadError) -> String { DecodedText(try bytes(at: path)).text }

  func shown(_ path: String) -> String {
    guard path.utf8.count > root.utf8.count, root != "/", path.isInside(root) else { return path.relative(to: root) }
    return String(decoding: path.utf8.dropFirst(root.utf8.count + 1), as: UTF8.self)
  }

  func skipped(_ cause: Skipped.Cause, _ path: String, line: Int = 0, _ message: String) -> Skipped {
    Skipped(cause, at: Span(file: Name(shown(path)), line: Int32(clamping: line)), message: message)
  }

  func skipped(_ error: ReadError) -> Skipped {
    let cause: Skipped.Cause = error.isLFSPointer ? .lfsPointer : .unreadable
    return skipped(cause, error.path, "\(shown(error.path)) cannot be read: \(error.reason)")
  }

  /// The result of `parse` for the file at `path`. If it is unreadable or not a well-formed `format`, the cause is
  /// added to `skipped`.
  func parseFile<Value>(
    at path: String, format: String, skipped: inout [Skipped], parse: ([UInt8]) throws(FormatMistake) -> Value
  ) -> Value? {
    let bytes: [UInt8]
    do { bytes = try self.bytes(at: path) } catch {
      skipped.append(self.skipped(error))
      return nil
    }
    do { return try parse(bytes) } catch {
      let message = "\(shown(path)) is not a well-formed \(format), so it is left out: \(error.message)"
      let conflict = mergeConflict(in: DecodedText(bytes).text, at: path)
      skipped.append(conflict ?? self.skipped(.invalidFile, path, line: error.line, message))
      return nil
    }
  }

  func mergeConflict(in text: String, at path: String) -> Skipped? {
    LineTable(file: "", bytes: Array(text.utf8)).conflictMarker().map {
      skipped(.mergeConflict, path, line: Int($0.line), "this file has merge conflict markers")
    }
  }
}
