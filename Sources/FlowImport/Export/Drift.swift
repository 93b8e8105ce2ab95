import FlowSpec
import Foundation

/// One thing that a flow file and the code now disagree on. Where the code stands is never one.
package struct Drift {
  /// As in "transition list.tapAdd".
  package var subject: String
  package var inFile: String?
  package var inCode: String?
  /// The `code` key of what the code has now, or else of what the file has.
  package var code: String?

  private struct Item {
    var text: String
    var code: String?
  }

  /// Nil if `file` is not YAML.
  package static func between(file: String, code: String) -> [Drift]? {
    guard let old = PlainYAML(file).map(items), let new = PlainYAML(code).map(items) else { return nil }
    return Set(old.keys).union(new.keys).sorted { $0.reversed().lexicographicallyPrecedes($1.reversed()) }
      .filter { old[$0]?.text != new[$0]?.text }
      .map {
        Drift(
          subject: $0.joined(separator: " ").trimmingCharacters(in: .whitespaces), inFile: old[$0]?.text,
          inCode: new[$0]?.text, code: new[$0]?.code ?? old[$0]?.code)
      }
  }

  /// By kind and name.
  private static func items(in flow: PlainYAML) -> [[String]: Item] {
    var items: [[String]: Item] = [:]
    let add = { (kind: String, name: String, value: PlainYAML) in
      items[[kind, name]] = Item(text: node(value).flat, code: value["code"]?.text)
    }
    for (key, section) in flow.entries {
      switch key {
      case "screens":
        for (name, screen) in section.entries {
          add("screen", name, .mapping(screen.entries.filter { $0.key != "transitions" }))
          for (title, transition) in screen["transitions"]?.entries ?? [:] {
            add("transition", "\(name).\(title)", transition)
          }
        }
      case "events": for (name, event) in section.entries { add("event", name, event) }
      default: add(key, "", section)
      }
    }
    return items
  }

  private static func node(_ value: PlainYAML) -> Node {
    switch value {
    case .scalar(let text): ["true", "false", "1", "2"].contains(text) ? .word(text) : .text(text)
    case .sequence(let items): .list(items.map(node))
    case .mapping(let entries):
      .block(entries.filter { $0.key != "code" }.sorted { $0.key < $1.key }.map { ($0.key, node($0.value)) })
    }
  }
}

extension PlainYAML {
  fileprivate var entries: [String: PlainYAML] { if case .mapping(let entries) = self { entries } else { [:] } }
  fileprivate var text: String? { if case .scalar(let text) = self { text } else { nil } }
  fileprivate subscript(key: String) -> PlainYAML? { entries[key] }
}
