#if canImport(Glibc)
  import Glibc
#elseif canImport(Musl)
  import Musl
#else
  import Darwin
#endif

extension Files {
  /// False for a file without any write permission, even for a user whom permissions do not stop.
  package static func isWritable(_ path: String) -> Bool {
    var status = stat()
    return stat(path, &status) == 0 && status.st_mode & 0o222 != 0 && access(path, W_OK) == 0
  }

  /// Replaces the contents of a file in place, which keeps its owner, mode, extended attributes and hard links.
  ///
  /// If that fails, the file is restored to `oldBytes`.
  package static func overwrite(_ path: String, containing oldBytes: [UInt8], with newBytes: [UInt8]) throws(FileError)
  {
    let descriptor = open(path, O_WRONLY)
    guard descriptor >= 0 else { throw FileError(lastErrorAt: path) }
    defer { close(descriptor) }
    func writeAll(_ bytes: ArraySlice<UInt8>) -> Bool {
      var rest = bytes
      while !rest.isEmpty {
        let count = rest.withUnsafeBytes { pwrite(descriptor, $0.baseAddress, $0.count, off_t(rest.startIndex)) }
        guard count > 0 else { return false }
        rest = rest.dropFirst(count)
      }
      return true
    }
    // Exceeding a limit on file size then fails the write instead of ending the process.
    signal(SIGXFSZ, SIG_IGN)
    var failure: FileError?
    withSignalsDeferred {
      // The file grows first, so that a full disk shows before any old byte is replaced.
      let hasGrown = writeAll(newBytes.dropFirst(oldBytes.count))
      if hasGrown, writeAll(newBytes.prefix(oldBytes.count)), ftruncate(descriptor, off_t(newBytes.count)) == 0 {
        return
      }
      failure = FileError(lastErrorAt: path)
      if ftruncate(descriptor, off_t(oldBytes.count)) != 0 || hasGrown && !writeAll(oldBytes[...]) {
        failure?.reason += ", and its old contents could not be restored"
      }
    }
    if let failure { throw failure }
  }
}
