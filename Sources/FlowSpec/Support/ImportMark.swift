/// The first line of every flow that `flowcheck import` writes.
package let importMark: String = "# Written by `flowcheck import`, which will overwrite it."

/// The comments that a team has put above the mark, such as a licence. Nil if the text is not import's.
package func headerAboveImportMark(in text: String) -> String? {
  var header = ""
  for line in text.drop(while: { $0 == "\u{FEFF}" }).split(
    omittingEmptySubsequences: false, whereSeparator: \.isNewline)
  {
    let content = line.drop(while: \.isWhitespace)
    if content.hasPrefix(importMark) { return header }
    guard content.isEmpty || content.hasPrefix("#") || content == "---" else { return nil }
    header += line + "\n"
  }
  return nil
}

/// The line that tells which release wrote a flow.
package let releaseMark: String = "# Release: flowcheck \(flowcheckVersion)"
