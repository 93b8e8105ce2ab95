import CommandSupport
import FlowSpec
import Foundation

enum TemporaryFolder {
  /// Gives `work` an empty folder, and removes that afterwards, or when a signal ends the program.
  static func using<Value>(_ work: (String) throws -> Value) throws -> Value {
    let url = FileManager.default.temporaryDirectory.appending(path: "flowcheck-\(UUID())")
    let watchers = [SIGINT, SIGTERM, SIGHUP].map { number in
      let source = DispatchSource.makeSignalSource(signal: number)
      source.setEventHandler {
        // Another thread may still be adding files.
        for _ in 0..<10 where !Files.isMissing(url.path) { try? FileManager.default.removeItem(at: url) }
        _exit(128 + number)
      }
      let before = signal(number, SIG_IGN)
      source.resume()
      return (number, source, before)
    }
    defer {
      try? FileManager.default.removeItem(at: url)
      for (number, source, before) in watchers {
        source.cancel()
        signal(number, before)
      }
    }
    guard mkdir(url.path, 0o700) == 0 else {
      let reason = String(cString: strerror(errno)).lowercased()
      throw Failure(
        "cannot create a temporary directory in '\(url.deletingLastPathComponent().path)': \(reason)",
        help: "set TMPDIR to a writable directory")
    }
    return try work(Files.canonical(url.path))
  }
}
