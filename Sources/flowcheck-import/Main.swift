import CommandSupport

#if SWIFT_SYNTAX
  import SourceCommands
#endif

/// Runs the commands that read Swift. `flowcheck` starts it, with the command line that it was given.
@main
enum Main {
  static func main() { Program.run(invocation) }

  #if SWIFT_SYNTAX
    private static let commands: [Command] = [
      Command.check.running { try CheckRun($0).run() },
      Command.languageServer.running { LanguageServer($0).run() },
      Command.graph.running { try SourceFlowRun($0).graph() },
      Command.path.running { try SourceFlowRun($0).path() },
      Command.test.running { try SourceFlowRun($0).test() },
      Command.importing.running { try ImportCommand($0).run() },
    ]

    private static func invocation(of words: [String]) throws -> Invocation {
      guard let command = commands.first(where: { $0.name == words.first }) else {
        throw Failure("flowcheck-import is started by flowcheck", help: "run `flowcheck check` or `flowcheck import`")
      }
      return try Invocation(command, arguments: Array(words.dropFirst()))
    }
  #else
    private static func invocation(of words: [String]) throws -> Invocation {
      throw Failure(
        "\(words.first ?? "import") needs SwiftSyntax, which the toolchain that built flowcheck lacks "
          + "(usr/lib/swift/host)",
        help: "build flowcheck with Xcode or with a toolchain from swift.org")
    }
  #endif
}
