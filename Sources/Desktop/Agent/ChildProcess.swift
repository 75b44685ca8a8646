import Glibc
import PeekPopSystem

/// A program that this one has started.
struct ChildProcess {
  /// How a program ended.
  struct Ending: CustomStringConvertible {
    fileprivate let status: Int32

    var isSuccess: Bool { status == 0 }

    /// Completes "the command …".
    var description: String {
      let signal = status & 0x7f
      let code = status >> 8 & 0xff
      if signal != 0 { return "was killed by signal \(signal) (\(String(cString: strsignal(signal))))" }
      let meaning = [126: " (not executable)", 127: " (command not found)"][code] ?? ""
      return "failed with status \(code)\(meaning)"
    }
  }

  /// `POSIX_SPAWN_SETSID`, which Glibc hides from Swift.
  private static let newSession: Int32 = 0x80

  private let id: pid_t

  /// Starts a program in a session of its own, so that neither Ctrl+C nor a closed terminal reaches it.
  ///
  /// - Parameters:
  ///   - variables: Changes to the environment. Nil unsets.
  ///   - captured: Descriptors to hand over, by the number that they get. Other output goes where ours does.
  init(_ words: [String], variables: [String: String?] = [:], captured: [Int32: FileDescriptor] = [:])
    throws(SystemError)
  {
    var attributes = posix_spawnattr_t()
    var actions = posix_spawn_file_actions_t()
    posix_spawnattr_init(&attributes)
    posix_spawn_file_actions_init(&actions)
    let arguments = words.map { strdup($0) }
    let environment = Self.environment(changedBy: variables)
    defer {
      posix_spawnattr_destroy(&attributes)
      posix_spawn_file_actions_destroy(&actions)
      for text in arguments + environment { free(text) }
    }
    // The signals that the agent blocks or ignores would otherwise stay so.
    var none = sigset_t()
    var all = sigset_t()
    sigemptyset(&none)
    sigfillset(&all)
    posix_spawnattr_setsigmask(&attributes, &none)
    posix_spawnattr_setsigdefault(&attributes, &all)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | Self.newSession))
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0)
    for (number, file) in captured { posix_spawn_file_actions_adddup2(&actions, file.raw, number) }

    var id: pid_t = 0
    let code = posix_spawnp(&id, words[0], &actions, &attributes, arguments + [nil], environment + [nil])
    guard code == 0 else { throw SystemError("start \(words[0])", code: code) }
    self.id = id
  }

  /// Reaps the process. Nil if it still runs.
  func ending() -> Ending? {
    var status: Int32 = 0
    return waitpid(id, &status, WNOHANG) == id ? Ending(status: status) : nil
  }

  func wait() throws(SystemError) -> Ending {
    var status: Int32 = 0
    try systemCall("wait for a program") { waitpid(id, &status, 0) }
    return Ending(status: status)
  }

  func stop() { kill(id, SIGTERM) }

  /// Inherited entries are copied as bytes, since they need not be UTF-8. The caller frees all.
  private static func environment(changedBy variables: [String: String?]) -> [UnsafeMutablePointer<CChar>?] {
    let inherited = (0...).prefix { environ[$0] != nil }.compactMap { environ[$0] }
    let kept = inherited.filter { !variables.keys.contains(String(String(cString: $0).prefix { $0 != "=" })) }
    return kept.map { strdup($0) } + variables.compactMap { name, value in value.map { strdup("\(name)=\($0)") } }
  }
}
