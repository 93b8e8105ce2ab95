import enum FlowSpec.PlainYAML

extension PropertyList {
  /// An empty value becomes an empty table.
  init(yaml text: String) throws(FormatMistake) {
    let document: PlainYAML
    do { document = try PlainYAML(parsing: text) } catch {
      throw FormatMistake(line: error.line, message: error.message)
    }
    self.init(node: document)
  }

  private init(node: PlainYAML) {
    switch node {
    case .scalar(let text): self = .text(text)
    case .sequence(let items): self = .list(items.map(PropertyList.init(node:)))
    case .mapping(let entries): self = .table(entries.mapValues(PropertyList.init(node:)))
    }
  }
}
