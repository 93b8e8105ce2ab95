import CommandSupport
import FlowImport
import FlowSpec

/// The output of `import --check`: the differences on standard output, and the verdict on standard error.
struct DriftReport {
  static let updateAdvice: String = "run the same command without --check"

  let differences: [Drift]
  /// The path of the flow file that was compared with the source.
  let path: String
  let existingText: String

  func write() {
    let name = path.printable
    guard !differences.isEmpty else { return Terminal.say("\(name) matches the code.") }
    for difference in differences { Terminal.results.write(format(difference)) }
    Terminal.say(
      "\(counted(differences.count, "difference")) between \(name) and the code; to update it, \(Self.updateAdvice).")
    if !existingText.split(whereSeparator: \.isNewline).contains(releaseMark[...]) {
      Terminal.say(
        "note: another release of flowcheck wrote \(name), which may be the cause; import again and commit the result")
    }
  }

  private func format(_ difference: Drift) -> String {
    let location = difference.code.map { Files.path($0, from: path) } ?? path
    let change =
      switch (difference.inFile, difference.inCode) {
      case (nil, _): "is new in the code"
      case (_, nil): "is gone from the code"
      default: "has changed"
      }
    let lines = [
      "\(location): \(difference.subject) \(change)", difference.inFile.map { "  - \($0)" },
      difference.inCode.map { "  + \($0)" },
    ]
    return lines.compactMap { $0.map { $0.printable + "\n" } }.joined()
  }
}
