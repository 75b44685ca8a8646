import Glibc
import PeekPopBindings
import PeekPopClient
import PeekPopCommandLine
import PeekPopSystem
import PeekPopText

/// `--enable`: adds a recipe to the user's file, and says what else it takes to make it work.
func enable(_ recipe: Recipe, argument: String?, file: String?, isDryRun: Bool) throws {
  guard let path = file ?? AgentConfiguration.userPath() else {
    throw Failure("there is no place for agent.conf, as neither XDG_CONFIG_HOME nor HOME is set")
  }
  let section = try recipe.section(argument: argument)
  // The user's file hides the system's, so a new one starts as a copy of that.
  let origin = AgentConfiguration.isPresent(path) ? path : file == nil ? AgentConfiguration.path() : nil
  let old = try origin.map(AgentConfiguration.bytes(of:)) ?? []
  let bindings = try AgentConfiguration(old, file: origin ?? path).bindings

  if let twin = bindings.first(where: { $0.recipe == recipe }) {
    guard argument == nil || section.hasSuffix("run = \(twin.command)\n") else {
      throw Fault("\(recipe.rawValue) is already enabled with another argument; change this line", at: twin.place)
    }
    try output("\(recipe.rawValue) is already enabled, at \(twin.place).")
  } else {
    let gap = old.isEmpty ? "" : old.last == UInt8(ascii: "\n") ? "\n" : "\n\n"
    if !isDryRun { try append((origin == path ? [] : old) + (gap + section).utf8, to: path) }
    try output("\(isDryRun ? "Would add" : "Added") to \(path):\n\n\(section)", terminator: "")
  }
  for line in advice(for: recipe) { message("peekpop-agent: \(line)") }
}

/// Appending keeps the file's bytes, mode and links as they are.
private func append(_ bytes: [UInt8], to path: String) throws {
  try Files.makeFolder(Files.folder(of: path), mode: 0o700)
  let file = try FileDescriptor(path: path, flags: O_WRONLY | O_APPEND | O_CREAT, mode: 0o644)
  let length = lseek(file.raw, 0, SEEK_END)
  do {
    try bytes.withUnsafeBytes { try file.writeAll($0, name: path) }
  } catch {
    // Half a section would spoil the whole file.
    ftruncate(file.raw, length)
    throw error
  }
}

private func advice(for recipe: Recipe) -> [String] {
  // From a console or over SSH there is no telling which desktop it will be.
  let desktops = Desktop.current().map { [$0] } ?? [.x11, .wayland]
  let missing = desktops.flatMap { Tools(on: $0).missing(for: recipe) }
  guard let instance = try? AgentInstance(socketPath: DaemonConnection.socketPath) else { return missing }
  if instance.process == nil { return missing + ["no agent is running yet; \(howToStart)"] }
  return missing + (instance.isPaused ? ["the agent is paused until 'peekpop-agent --resume'"] : [])
}
