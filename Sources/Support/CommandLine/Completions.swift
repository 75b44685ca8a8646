/// Completion scripts come from the same table as parsing and help, so they cannot fall behind.
enum Shell: String, CaseIterable {
  case bash, zsh, fish

  func completions(for program: Command) -> String {
    let lines =
      switch self {
      case .bash: bash(program)
      case .zsh: zsh(program)
      case .fish: fish(program)
      }
    return lines.joined(separator: "\n")
  }

  private func bash(_ program: Command) -> [String] {
    let function = "_" + program.name.map { $0 == "-" ? "_" : $0 }
    let cases = program.deepestFirst.map { path, command in
      let options = quoted(command.allOptions.map { "--" + $0.name }.joined(separator: " "))
      let commands = quoted(command.subcommands.map(\.name).joined(separator: " "))
      return "    \(pattern(path))) options=\(options) words=\(commands) ;;"
    }
    return ["\(function)() {", "  local options words", #"  case "${COMP_WORDS[*]:1:COMP_CWORD-1} " in"#] + cases + [
      "  esac", #"  [[ $2 != -* ]] || words=$options"#, #"  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")"#,
      "}", "complete -o default -F \(function) \(program.name)",
    ]
  }

  private func zsh(_ program: Command) -> [String] {
    let cases = program.deepestFirst.map { path, command in
      let options = command.allOptions.map { quoted("--\($0.name):\($0.help)") }.joined(separator: " ")
      let commands = command.subcommands.map { quoted("\($0.name):\($0.summary)") }.joined(separator: " ")
      return "  \(pattern(path))) flags=(\(options)) verbs=(\(commands)) ;;"
    }
    return ["#compdef \(program.name)", "local -a flags verbs", #"case "${words[2,CURRENT-1]} " in"#] + cases + [
      "esac", "if [[ $PREFIX == -* ]]; then _describe option flags",
      "elif (( $#verbs )); then _describe command verbs", "else _files; fi",
    ]
  }

  private func fish(_ program: Command) -> [String] {
    program.deepestFirst.flatMap { path, command in
      let names = command.subcommands.map(\.name)
      let tests =
        path.map { "__fish_seen_subcommand_from \($0)" }
        + (names.isEmpty ? [] : ["not __fish_seen_subcommand_from " + names.joined(separator: " ")])
      let start =
        "complete -c \(program.name)" + (tests.isEmpty ? "" : " -n " + quoted(tests.joined(separator: "; and ")))
      return command.subcommands.map { "\(start) -f -a \($0.name) -d \(quoted($0.summary))" }
        + command.allOptions.map { "\(start) -l \($0.name)\($0.value == nil ? "" : " -r") -d \(quoted($0.help))" }
    }
  }

  private func pattern(_ path: [String]) -> String {
    path.isEmpty ? "*" : quoted(path.joined(separator: " ") + " ") + "*"
  }

  private func quoted(_ text: String) -> String { "'" + text.map { $0 == "'" ? #"'\''"# : String($0) }.joined() + "'" }
}

extension Command {
  /// Every command with the words that lead to it, each before its parent.
  fileprivate var deepestFirst: [(path: [String], command: Command)] {
    subcommands.flatMap { child in child.deepestFirst.map { ([child.name] + $0.path, $0.command) } } + [([], self)]
  }
}
