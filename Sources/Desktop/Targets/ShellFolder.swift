import PeekPopModel
import PeekPopSystem

/// The working folder of the shell in a terminal's window.
enum ShellFolder {
  private struct Process {
    let id: Int32
    let parent: Int32
    let session: Int32
    /// The leader of the group that its terminal is running. Negative without a terminal.
    let foreground: Int32
  }

  /// Nil if the terminal has shells in several folders, and the title does not tell which is shown.
  static func of(_ window: AppWindow) -> String? {
    let all = Dictionary(
      uniqueKeysWithValues: ((try? Files.names(in: "/proc")) ?? []).compactMap(process).map { ($0.id, $0) })
    let shells = all.values.filter { shell in
      shell.id == shell.session && shell.foreground > 0
        && sequence(first: shell.parent) { all[$0]?.parent }.prefix(4).contains(window.process)
    }
    // What these show is in another folder, or on another machine.
    let elsewhere = ["ssh", "mosh-client", "tmux: client", "screen", "zellij", "docker", "podman", "toolbox"]
    let folders = shells.map { shell -> String? in
      guard !elsewhere.contains(text("/proc/\(shell.foreground)/comm") ?? "") else { return nil }
      return Files.target(ofLink: "/proc/\(shell.foreground)/cwd") ?? Files.target(ofLink: "/proc/\(shell.id)/cwd")
    }
    return choose(among: folders, title: window.title, home: environment("HOME"))
  }

  /// - Parameter folders: One for each shell, or nil where that is not known.
  static func choose(among folders: [String?], title: String, home: String?) -> String? {
    guard Set(folders).count > 1 else { return folders.first ?? nil }
    let named = Set(folders.compactMap { $0 }).filter { folder in
      let short = home.flatMap { (folder + "/").hasPrefix($0 + "/") ? "~" + folder.dropFirst($0.count) : nil }
      return [folder, short].compactMap { $0 }.contains {
        title == $0 || title.hasSuffix(" " + $0) || title.hasSuffix(":" + $0)
      }
    }
    return named.count == 1 && !folders.contains(nil) ? named.first : nil
  }

  private static func process(_ entry: String) -> Process? {
    // The name, in brackets, may hold anything.
    guard let id = Int32(entry), let line = text("/proc/\(id)/stat"), let end = line.lastIndex(of: ")") else {
      return nil
    }
    let fields = line[end...].split(separator: " ", maxSplits: 7).map { Int32($0) ?? 0 }
    return fields.count > 6 ? Process(id: id, parent: fields[2], session: fields[4], foreground: fields[6]) : nil
  }

  private static func text(_ path: String) -> String? {
    (try? Files.read(path, limit: 4096)).map { String(decoding: $0.dropLast(), as: UTF8.self) }
  }
}
