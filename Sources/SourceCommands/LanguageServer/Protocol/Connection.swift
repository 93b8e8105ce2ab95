import AppReader
import CommandSupport
import FlowSpec
import Foundation

/// JSON-RPC on standard input and output. A thread reads ahead, so that a request can be cancelled while it waits.
final class Connection: @unchecked Sendable {
  enum Event {
    /// `isCancelled` is true if the client has cancelled the request since.
    case message(Incoming, isCancelled: Bool)
    case malformed(ResponseError)
    case quiet
    case end
  }

  /// Guards the inbox.
  private let condition: NSCondition = NSCondition()
  private var inbox: [Event] = []

  init() {
    // The decoder follows nested JSON by recursion.
    Threads.detach { self.readAll() }
  }

  /// Gives `quiet` if nothing comes within `seconds`.
  func next(within seconds: Double?) -> Event {
    let deadline = Date(timeIntervalSinceNow: seconds ?? 3600)
    return condition.withLock {
      while inbox.isEmpty, condition.wait(until: deadline) {}
      return inbox.isEmpty ? .quiet : inbox.removeFirst()
    }
  }

  func reply(to id: JSON, with result: JSON) { send(["jsonrpc": "2.0", "id": id, "result": result]) }

  func reply(to id: JSON, with error: ResponseError) {
    let details: JSON = ["code": .number(error.code.rawValue), "message": .string(error.message)]
    send(["jsonrpc": "2.0", "id": id, "error": details])
  }

  func request(_ method: String, _ parameters: JSON) {
    send(["jsonrpc": "2.0", "id": .string(method), "method": .string(method), "params": parameters])
  }

  func notify(_ method: String, _ parameters: JSON) {
    send(["jsonrpc": "2.0", "method": .string(method), "params": parameters])
  }

  private func send(_ message: JSON) {
    let text = message.text
    Terminal.results.write("Content-Length: \(text.utf8.count)\r\n\r\n" + text)
    Terminal.flushResults()
  }

  private func readAll() {
    var frames = FrameReader()
    while let frame = frames.next() {
      do {
        post(.message(try JSONDecoder().decode(Incoming.self, from: frame.get()), isCancelled: false))
      } catch {
        post(.malformed(error as? ResponseError ?? ResponseError(.parseError, "the message is not valid JSON")))
      }
    }
    post(.end)
  }

  private func post(_ event: Event) {
    condition.withLock {
      if case .message(let message, _) = event, message["method"] == .string("$/cancelRequest") {
        cancel(message["params"]["id"])
      }
      inbox.append(event)
      condition.signal()
    }
  }

  private func cancel(_ id: Incoming) {
    for index in inbox.indices {
      if case .message(let message, _) = inbox[index], message["id"] == id {
        inbox[index] = .message(message, isCancelled: true)
      }
    }
  }
}
