#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif
#if canImport(Glibc)
  import Glibc
#elseif canImport(Musl)
  import Musl
#endif

/// A file that cannot be read or written.
package struct FileError: Error {
  package var path: String
  package var reason: String

  init(lastErrorAt path: String) {
    self.path = path
    reason = String(cString: strerror(errno)).lowercased()
  }

  package init(path: String, reason: String) {
    self.path = path
    self.reason = reason
  }
}

package enum Files {
  package static let dependencyFolders: [String] = [
    "Pods", "Carthage", "DerivedData", "node_modules", "SourcePackages",
  ]

  /// Whether a search through a team's folders passes this name by.
  package static func isSkipped(_ name: String) -> Bool { name.hasPrefix(".") || dependencyFolders.contains(name) }

  /// Stops one byte past the limit on a flow file, so that a huge file or an endless pipe costs no more than that.
  package static func read(_ path: String) throws(FileError) -> [UInt8] {
    let descriptor = open(path, O_RDONLY)
    guard descriptor >= 0 else { throw FileError(lastErrorAt: path) }
    defer { close(descriptor) }
    return try read(descriptor: descriptor, named: path)
  }

  package static func read(descriptor: Int32, named path: String) throws(FileError) -> [UInt8] {
    let limit = Limits.fileBytes + 1
    var bytes: [UInt8] = []
    while bytes.count < limit {
      var count = 0
      bytes += [UInt8](unsafeUninitializedCapacity: min(1 << 16, limit - bytes.count)) { chunk, filled in
        count = systemRead(descriptor, chunk.baseAddress, min(1 << 16, limit - bytes.count))
        filled = max(0, count)
      }
      if count == 0 { break }
      if count < 0 && errno != EINTR { throw FileError(lastErrorAt: path) }
    }
    return bytes
  }

  /// Writes the file whole or not at all. A link is followed, and a device such as `/dev/stdout` is written in place.
  package static func write(_ text: String, to path: String) throws(FileError) {
    if let descriptor = descriptor(named: path) { return try write(text, toDescriptor: descriptor, named: path) }
    let data = Data(text.utf8)
    try reportingErrors(at: path) {
      if isSpecial(path) { return try data.write(to: URL(filePath: path)) }
      // A signal would leave the temporary file behind.
      try withSignalsDeferred {
        var old = stat()
        let isReplacing = stat(path, &old) == 0
        try data.write(to: URL(filePath: canonical(path)), options: .atomic)
        // The new file would have the default permissions.
        if isReplacing { chmod(path, old.st_mode & 0o777) }
      }
    }
  }

  /// Turns an error that Foundation throws in `work` into a `FileError` about `path`.
  package static func reportingErrors(at path: String, _ work: () throws -> Void) throws(FileError) {
    do {
      try work()
    } catch {
      let code = ((error as? CocoaError)?.underlying as? POSIXError)?.code.rawValue
      throw FileError(path: path, reason: code.map { String(cString: strerror($0)).lowercased() } ?? "\(error)")
    }
  }

  private static func write(_ text: String, toDescriptor descriptor: Int32, named path: String) throws(FileError) {
    // What was printed before must come first.
    fflush(nil)
    guard let stream = fdopen(dup(descriptor), "w") else { throw FileError(lastErrorAt: path) }
    let isWhole = fwrite(text, 1, text.utf8.count, stream) == text.utf8.count
    guard fclose(stream) == 0, isWhole else { throw FileError(lastErrorAt: path) }
  }

  /// Opening such a name again would replace the file that the shell appends to.
  private static func descriptor(named path: String) -> Int32? {
    let path = absolute(path)
    if path.hasPrefix("/dev/fd/") || path.hasPrefix("/proc/self/fd/") { return Int32(name(of: path)) }
    return ["/dev/stdout": STDOUT_FILENO, "/dev/stderr": STDERR_FILENO][path]
  }

  static func withSignalsDeferred(_ work: () throws -> Void) rethrows {
    var (all, before) = (sigset_t(), sigset_t())
    sigfillset(&all)
    pthread_sigmask(SIG_BLOCK, &all, &before)
    defer { pthread_sigmask(SIG_SETMASK, &before, nil) }
    try work()
  }

  /// True for a pipe, a device or an open descriptor, where writing replaces nothing.
  package static func isStream(_ path: String) -> Bool { descriptor(named: path) != nil || isSpecial(path) }

  /// The last part of a path.
  package static func name(of path: String) -> String {
    path.unicodeScalars.split(separator: "/").last.map(String.init) ?? ""
  }

  /// What follows the last dot of the name, in lower case.
  package static func ending(of path: String) -> String {
    name(of: path).lowercased().split(separator: ".").dropFirst().last.map(String.init) ?? ""
  }

  /// In any case, since a Mac's disk does not tell cases apart.
  package static func isFlow(_ name: String) -> Bool {
    [".flow.yaml", ".flow.yml"].contains(where: name.lowercased().hasSuffix)
  }

  /// The one absolute name of a file, however it is reached.
  package static func canonical(_ path: String) -> String {
    guard let resolved = realpath(path, nil) else { return absolute(path) }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  /// Unlike `canonical`, it follows no link.
  package static func absolute(_ path: String) -> String {
    tidied(path.utf8.starts(with: "/".utf8) ? path : FileManager.default.currentDirectoryPath + "/" + path)
  }

  /// The way from `folder` to `path`, which are both absolute.
  package static func relative(_ path: String, to folder: String) -> String {
    let (target, origin) = (path.unicodeScalars.split(separator: "/"), folder.unicodeScalars.split(separator: "/"))
    let shared = zip(target, origin).prefix { $0.elementsEqual($1) }.count
    return tidied(
      "./" + (origin[shared...].map { _ in ".." } + target[shared...].map(String.init)).joined(separator: "/"))
  }

  /// True if `path` is `folder` or lies under it. Both are absolute.
  package static func isInside(_ path: String, _ folder: String) -> Bool {
    !(relative(path, to: folder) + "/").utf8.starts(with: "../".utf8)
  }

  /// False for a file that is there but that a sandbox hides.
  package static func isMissing(_ path: String) -> Bool {
    access(path, F_OK) != 0 && [ENOENT, ENOTDIR].contains(errno)
  }

  /// True for what is there and is no plain file, such as a pipe.
  static func isSpecial(_ path: String) -> Bool {
    var status = stat()
    return stat(path, &status) == 0 && status.st_mode & S_IFMT != S_IFREG
  }

  /// In order. None if the folder cannot be read.
  package static func names(in folder: String) -> [String] {
    ((try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []).sorted()
  }

  /// What `path` means when it is written in the file `origin`.
  package static func path(_ path: String, from origin: String) -> String {
    guard !path.hasPrefix("/"), let slash = origin.utf8.lastIndex(of: UInt8(ascii: "/")) else { return tidied(path) }
    let joined = String(origin.unicodeScalars[...slash]) + path
    // After a link to a folder, `..` does not lead back to where the link is.
    return path.hasPrefix("..") && canonical(joined) != canonical(tidied(joined)) ? joined : tidied(joined)
  }

  /// Without `.`, doubled slashes, or a `..` that follows a folder's name.
  package static func tidied(_ path: String) -> String {
    var parts: [Substring] = []
    for part in path.unicodeScalars.split(separator: "/").map(Substring.init) where part != "." {
      if part == "..", parts.last ?? ".." != ".." { parts.removeLast() } else { parts.append(part) }
    }
    let tidy = (path.hasPrefix("/") ? "/" : "") + parts.joined(separator: "/")
    return tidy.isEmpty ? "." : tidy
  }
}

/// Inside `Files`, its own `read` hides the system's.
private func systemRead(_ descriptor: Int32, _ buffer: UnsafeMutableRawPointer?, _ count: Int) -> Int {
  read(descriptor, buffer, count)
}
