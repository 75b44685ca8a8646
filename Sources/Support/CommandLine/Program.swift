import Glibc
import PeekPopSystem
import PeekPopText

/// A command that could not do its job, and why. Without a message it only sets the exit status.
package struct Failure: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String = "") { self.description = description }
}

/// Prints a result on stdout, without control characters. A full disk is an error, which Swift's `print` would hide.
package func output(_ text: String, terminator: String = "\n") throws(SystemError) {
  try FileDescriptor.standardOutput.writeAll(text.printableLines + terminator, name: "standard output")
}

/// Prints a message on stderr, without control characters.
package func message(_ text: String, terminator: String = "\n") {
  try? FileDescriptor.standardError.writeAll(text.printableLines + terminator, name: "standard error")
}

extension Command {
  /// Runs the program with the process's arguments, reports what it throws, and exits.
  package func main() -> Never {
    openStandardDescriptors()
    var program = self
    program.options.append(Option("completions", value: "SHELL", help: "Print completions for bash, zsh or fish"))
    exit(program.run(Array(CommandLine.arguments.dropFirst()), program: name, path: name))
  }

  private func run(_ words: [String], program: String, path: String) -> Int32 {
    do {
      if !subcommands.isEmpty, let word = words.first, !word.hasPrefix("-") {
        guard let subcommand = subcommands.first(where: { $0.name == word }) else {
          throw UsageError(unknown("command", word, known: subcommands.map(\.name)))
        }
        return subcommand.run(Array(words.dropFirst()), program: program, path: "\(path) \(word)")
      }
      let arguments = try Arguments(words, for: self)
      if arguments.has("help") {
        try output(help(path: path))
      } else if arguments.has("version") {
        try output("\(program) \(peekpopVersion)")
      } else if let name = arguments.value("completions") {
        guard let shell = Shell(rawValue: name) else {
          throw UsageError(unknown("shell", name, known: Shell.allCases.map(\.rawValue)))
        }
        try output(shell.completions(for: self))
      } else {
        try action(arguments)
      }
      return EXIT_SUCCESS
    } catch let error as UsageError {
      message("\(program): \(error)\n\(usage(path: path))\nSee '\(path) --help'.")
      return EX_USAGE
    } catch {
      // A fault starts with its file, so that editors can jump to it.
      let text = "\(error)"
      if !text.isEmpty { message(error is Fault || error is Faults ? text : "\(program): \(text)") }
      return EXIT_FAILURE
    }
  }
}
