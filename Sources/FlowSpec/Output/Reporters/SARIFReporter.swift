/// A SARIF 2.1.0 log, within the limits of GitHub's code scanning.
struct SARIFReporter {
  private static let mostMoves: Int = 1000
  /// Each may have two related locations, of which a result can have a thousand.
  private static let mostSubjects: Int = 400

  let workspace: Workspace

  func write(_ reports: [Report], to output: inout some TextOutputStream) {
    var fingerprints = Fingerprints()
    let groups = reports.flatMap { report in
      let flow = report.coverage == nil ? workspace.name(of: report.path) : ""
      return report.diagnostics.groups.map { ($0, fingerprints.next(for: $0.annotation, inFlow: flow)) }
    }
    let rules = Rule.allCases.map { descriptor(of: $0, isAboutSource: reports.first?.coverage != nil) }
    let driver: JSON = [
      "name": "flowcheck", "semanticVersion": .string(flowcheckVersion),
      "rules": .array(rules),
    ]
    let run: JSON = [
      "tool": ["driver": driver], "columnKind": "unicodeCodePoints",
      "results": .stream(AnySequence(groups.lazy.map { result(for: $0, fingerprint: $1) })),
    ]
    let log: JSON = ["$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]]
    log.write(to: &output, indentedLevels: 6)
    output.write("\n")
  }

  /// The examples are in the language of what was checked.
  private func descriptor(of rule: Rule, isAboutSource: Bool) -> JSON {
    let description = rule.description
    let guides = [(description.flowGuide, "yaml"), (description.sourceGuide?.guide, "swift")]
    let (guide, language) = (isAboutSource ? guides.reversed() : guides).first { $0.0 != nil } ?? guides[0]
    let examples = [("Reported", guide?.bad), ("Mended", guide?.good)].compactMap { caption, code in
      code.map { "\(caption):\n\n```\(language)\n\($0)\n```" }
    }
    let (explanation, fix) = (guide?.explanation ?? description.summary, guide?.fix ?? description.summary)
    return [
      "id": .string(rule.rawValue), "shortDescription": ["text": .string(description.summary)],
      "fullDescription": ["text": .string(explanation)],
      "help": ["text": .string(fix), "markdown": .string(([explanation, fix] + examples).joined(separator: "\n\n"))],
      "defaultConfiguration": ["level": .string(rule.defaultSeverity.rawValue)],
    ]
  }

  private func result(for group: DiagnosticGroup, fingerprint: String) -> JSON {
    let finding = group.example
    let notes = group.relatedNotes(most: Self.mostSubjects)
    let related =
      group.codeAnnotations.prefix(Self.mostSubjects).map { ($0.message, $0.location) }
      + notes.compactMap { note in note.location.map { (note.message, $0) } }
    let lines =
      [group.messageWithSubjects] + notes.filter { $0.location == nil }.map { "note: \($0.message)" }
      + (finding.help.map { ["help: \($0)"] } ?? [])
    // GitHub shows a related location only if the message links to it.
    let links = finding.source == nil ? [] : related.enumerated().map { link($1.0, to: $0 + 1) }
    let text = (lines.prefix(1).map(escaped) + links + lines.dropFirst().map(escaped)).joined(separator: "\n")
    let moves: [JSON] = group.traceNotes(most: Self.mostMoves).map { ["location": location($1, saying: $0)] }
    return .sparse([
      "ruleId": .string(finding.rule.rawValue), "ruleIndex": JSON(Rule.allCases.firstIndex(of: finding.rule)),
      "level": .string(finding.severity.rawValue), "message": ["text": .string(text)],
      "locations": [location(group.location)],
      "relatedLocations": related.isEmpty
        ? nil : .array(related.enumerated().map { location($1.1, saying: $1.0, id: $0 + 1) }),
      "codeFlows": moves.isEmpty ? nil : [["threadFlows": [["locations": .array(moves)]]]],
      "partialFingerprints": ["flowcheck/v1": .string(fingerprint)],
      "properties": finding.source.map {
        ["id": .string($0.id), "confidence": finding.isCertain ? "certain" : "possible"]
      },
    ])
  }

  private func location(_ place: Location, saying text: String? = nil, id: Int? = nil) -> JSON {
    let region: JSON = [
      "startLine": .number(place.line), "startColumn": .number(place.column), "endLine": .number(place.line),
      "endColumn": .number(place.column + max(1, place.length)),
    ]
    return .sparse([
      "id": id.map(JSON.number), "physicalLocation": ["artifactLocation": artifact(place.file), "region": region],
      "message": text.map { ["text": .string(escaped($0))] },
    ])
  }

  private func artifact(_ path: String) -> JSON {
    guard let relative = workspace.pathFromRoot(path) else { return ["uri": "file://\(encoded(Files.absolute(path)))"] }
    return ["uri": .string(encoded(relative)), "uriBaseId": "%SRCROOT%"]
  }

  private func encoded(_ path: String) -> String {
    path.utf8.map { byte in
      let character = Character(Unicode.Scalar(byte))
      let isSafe = character.isASCII && (character.isLetter || character.isNumber || "-._~/".contains(character))
      return isSafe ? String(character) : byte.percentEncoded
    }.joined()
  }

  private func link(_ text: String, to id: Int) -> String {
    let label = text.unicodeScalars.map { scalar in
      "[]\\".unicodeScalars.contains(scalar) ? "\\\(scalar)" : escaped(String(scalar))
    }
    return "[\(label.joined())](\(id))"
  }

  /// In a message, `{0}` would be a placeholder and `[text](target)` a link.
  private func escaped(_ text: String) -> String {
    let scalars = Array(text.unicodeScalars)
    return scalars.indices.map { index in
      switch scalars[index] {
      case "{", "}": "\(scalars[index])\(scalars[index])"
      case "]" where scalars.dropFirst(index + 1).first == "(": "\\]"
      default: String(scalars[index])
      }
    }.joined()
  }
}
