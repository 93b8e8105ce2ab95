extension Command {
  package static let importing: Command = Command(
    name: "import", summary: "Write a flow from an app's storyboards and Swift source",
    details: [
      "It writes the model that `check` builds, and finds its files and settings as `check` does. Standard error lists "
        + "the code that it cannot follow, and the findings of `check` that the flow cannot express.",
      "Put corrections in a flow file that includes the written one, so that the next import loses nothing.",
    ],
    operands: [.paths], options: [.importedFile, .drift, .formatVersion, .settings, .noCache],
    run: { try SourceProgram.start($0) })
}

extension Option {
  package static let importedFile: Option = Option(
    name: "--output", shortName: "-o", value: ("FILE", .path),
    summary: "Write the flow to FILE, which must be new or one that import wrote")
  package static let formatVersion: Option = Option(
    name: "--format-version", value: ("VERSION", .choice(["1", "2"])),
    summary: "2 adds async operations and lifecycle events; by default that of FILE, else 1")
  package static let drift: Option = Option(
    name: "--check", summary: "Write nothing, and fail if the code's navigation no longer matches FILE")
}
