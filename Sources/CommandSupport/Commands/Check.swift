import FlowSpec

extension Command {
  package static let check: Command = Command(
    name: "check", summary: "Report the navigation bugs in an app's Swift source",
    details: [
      "A PATH is a folder or a file. The default is the `paths` of `.flowcheck.yaml`, or else the working folder. "
        + "It builds nothing, and leaves no file in the repository.",
      "Findings go to standard output, each at its Swift line with the taps that get there. The summary goes to "
        + "standard error, and says how much of the navigation was read.",
      "A finding that rests on a guess is only possible, and is counted but not shown. Against a baseline, or with "
        + "`--since` or `--staged`, every new finding is shown.",
    ],
    operands: [.paths],
    options: [
      .reportFormat, .strict, .possible, .coverage, .minimumCoverage, .since, .staged, .baseline, .writeBaseline,
      .fix, .diff, .settings, .noCache,
    ], run: { try SourceProgram.start($0) })

  package static let languageServer: Command = Command(
    name: "lsp", summary: "Serve findings to an editor, over the Language Server Protocol",
    details: [
      "It speaks on standard input and output, and checks Swift files and flow files as they are typed. "
        + "It runs beside sourcekit-lsp."
    ],
    options: [.settings, .noCache, .standardStreams], run: { try SourceProgram.start($0) })
}

extension Option {
  package static let possible: Option = Option(
    name: "--possible", summary: "Show the findings that rest on an assumption too")
  package static let coverage: Option = Option(
    name: "--coverage", summary: "List what was not verified or not read, by cause")
  package static let minimumCoverage: Option = Option(
    name: "--min-coverage", value: ("PERCENT", .text),
    summary: "Fail if less than this share of the navigation calls is verified")
  package static let since: Option = Option(
    name: "--since", value: ("REF", .text),
    summary: "Report only the findings that are new since the merge base with the git revision REF")
  package static let staged: Option = Option(
    name: "--staged", summary: "Check the git index, and report only the findings that are new since HEAD")
  package static let fix: Option = Option(
    name: "--fix", summary: "Apply the fix-its that are safe, and report what is left")
  package static let diff: Option = Option(name: "--diff", summary: "With --fix, show the fix-its and change no file")
  package static let settings: Option = Option(
    name: "--settings", value: ("FILE", .path), summary: "Read FILE instead of the nearest .flowcheck.yaml")
  package static let noCache: Option = Option(
    name: "--no-cache", summary: "Neither read nor write the cache of parsed files")
  package static let standardStreams: Option = Option(
    name: "--stdio", summary: "Changes nothing; some editors always pass it")
}
