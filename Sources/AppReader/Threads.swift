import AppSource
import Foundation

/// Code is walked by recursion, which needs a deeper stack than the main thread or Dispatch's threads have.
package enum Threads {
  private static let stackSizes: ClosedRange<Int> = (16 << 20)...(512 << 20)
  /// The address space that the allocator reserves for each thread.
  private static let arenaSize: Int = 128 << 20

  /// The lower of the limits on address space and on data, in bytes. A thread's whole stack counts against both.
  private static let memoryLimit: Int = {
    #if canImport(Glibc)
      let resources = [RLIMIT_AS, RLIMIT_DATA].map { __rlimit_resource_t($0.rawValue) }
    #else
      let resources = [RLIMIT_AS, RLIMIT_DATA]
    #endif
    return resources.map { resource in
      var limit = rlimit()
      return getrlimit(resource, &limit) == 0 ? Int(clamping: limit.rlim_cur) : .max
    }.min() ?? .max
  }()

  private static let stackSize: Int = min(stackSizes.upperBound, max(stackSizes.lowerBound, (memoryLimit >> 24) << 20))

  /// Under a memory limit, the threads leave two thirds of it to the analysis.
  private static let workerCount: Int = min(
    ProcessInfo.processInfo.activeProcessorCount, max(1, memoryLimit / 3 / (stackSize + arenaSize)))

  /// Runs `work` on a deep stack, and waits for it.
  package static func run<Value, Failure: Error>(_ work: () throws(Failure) -> Value) throws(Failure) -> Value {
    var result: Result<Value, Failure>?
    withoutActuallyEscaping(work) { work in
      run(count: 1) { result = Result { () throws(Failure) in try work() } }
    }
    guard let result else { preconditionFailure("the thread has ended, so it has set its result") }
    return try result.get()
  }

  /// Starts `work` on a deep stack, for the rest of the process.
  package static func detach(_ work: @escaping @Sendable () -> Void) {
    let pointer = UnsafeMutablePointer<() -> Void>.allocate(capacity: 1)
    pointer.initialize(to: work)
    pthread_detach(startRequiredThread(running: pointer))
  }

  /// As `map`, on every core.
  package static func map<Item: Sendable, Value: Sendable>(
    _ items: [Item], _ transform: @Sendable (Item) -> Value
  ) -> [Value] {
    let pending = Locked(items.indices.makeIterator())
    let values = Locked([Value?](repeating: nil, count: items.count))
    run(count: min(items.count, workerCount)) {
      while let index = pending.withLock({ $0.next() }) {
        let value = transform(items[index])
        values.withLock { $0[index] = value }
      }
    }
    return values.withLock { $0.compactMap(\.self) }
  }

  /// Runs `work` on as many of `count` threads as can be started, and waits for them.
  private static func run(count: Int, _ work: () -> Void) {
    withoutActuallyEscaping(work) { work in
      withUnsafePointer(to: work) { pointer in
        guard count > 0 else { return }
        let first = startRequiredThread(running: pointer)
        let threads = [first] + (1..<count).compactMap { _ in try? startThread(running: pointer, stackSize: stackSize) }
        for thread in threads { pthread_join(thread, nil) }
      }
    }
  }

  /// Halves the stack until a thread starts, and ends the process if none does.
  private static func startRequiredThread(running work: UnsafePointer<() -> Void>) -> pthread_t {
    var size = stackSize
    while true {
      do {
        return try startThread(running: work, stackSize: size)
      } catch {
        size /= 2
        if size < stackSizes.lowerBound { exitWithoutThread(error) }
      }
    }
  }

  /// Foundation's `Thread` does not report a failure to start.
  private static func startThread(running work: UnsafePointer<() -> Void>, stackSize: Int) throws(POSIXError)
    -> pthread_t
  {
    var attributes = pthread_attr_t()
    pthread_attr_init(&attributes)
    defer { pthread_attr_destroy(&attributes) }
    pthread_attr_setstacksize(&attributes, stackSize)
    #if canImport(Glibc)
      var thread = pthread_t()
    #else
      var thread: pthread_t?
    #endif
    let status = pthread_create(
      &thread, &attributes,
      { argument in
        (argument as UnsafeMutableRawPointer?)?.assumingMemoryBound(to: (() -> Void).self).pointee()
        return nil
      }, UnsafeMutableRawPointer(mutating: work))
    guard status == 0, let started = thread as pthread_t? else { throw POSIXError(.init(rawValue: status) ?? .EAGAIN) }
    return started
  }

  private static func exitWithoutThread(_ error: POSIXError) -> Never {
    let reason = String(cString: strerror(error.code.rawValue)).lowercased()
    let message = """
      error: cannot start a thread with a stack of \(stackSizes.lowerBound >> 20) MB: \(reason)
        help: raise the limits on memory and processes, `ulimit -v` and `ulimit -u`

      """
    FileHandle.standardError.write(Data(message.utf8))
    exit(2)
  }
}
