import PeekPopBackends
import PeekPopBindings
import PeekPopClient
import PeekPopCommandLine
import PeekPopControl
import PeekPopSystem
import PeekPopText

/// `--enable`: adds a recipe to the user's file, and says what else it takes to make it work.
func enable(_ recipe: Recipe, argument: String?, in file: BindingsFile, isDryRun: Bool) throws {
  let section = try recipe.section(argument: argument)
  let added = try AgentConfiguration(Array(section.utf8), file: file.path).bindings
  let apps = added.flatMap { BindingDraft($0).apps }
  if let twin = file.bindings(of: recipe).first(where: { recipe != .nothing || BindingDraft($0).apps == apps }) {
    guard argument == nil || added.map(\.command) == [twin.command] else {
      throw Fault("\(recipe.rawValue) is already enabled with another argument; change this line", at: twin.place)
    }
    try output("\(recipe.rawValue) is already enabled, at \(twin.place).")
  } else if argument == nil, let resting = file.bindings.main(of: recipe) {
    if !isDryRun { try file.save { $0.set(resting, isEnabled: true) } }
    try output("\(isDryRun ? "Would switch" : "Switched") \(recipe.rawValue) on again, at \(resting.place).")
  } else {
    if !isDryRun { try file.save { $0.append(section: section) } }
    try output("\(isDryRun ? "Would add" : "Added") to \(file.path):\n\n\(section)", terminator: "")
  }
  let saved = isDryRun ? [] : try BindingsFile(named: file.path).bindings
  for line in rivalries(in: saved) + advice(for: added) { message("peekpop-agent: \(line)") }
}

/// `--disable`. It prints what it removes, as the user may have edited that.
func disable(_ recipe: Recipe, app: String?, in file: BindingsFile, isDryRun: Bool) throws {
  let bindings = file.bindings(of: recipe).filter { app == nil || BindingDraft($0).apps == [app] }
  guard !bindings.isEmpty else { return try output("\(recipe.rawValue) is not enabled.") }
  if !isDryRun { try file.remove(bindings) }
  try output(
    "\(isDryRun ? "Would remove" : "Removed") from \(file.path):\n\n\(file.text(of: bindings))", terminator: "")
}

/// `--list`.
func list(_ file: BindingsFile) throws {
  for recipe in Recipe.allCases {
    let state = file.bindings(of: recipe).isEmpty ? "off" : "on"
    try output(recipe.rawValue.padded(to: 14) + state.padded(to: 5) + recipe.summary)
  }
  let own = file.bindings.filter { $0.recipe == nil }
  if !own.isEmpty { try output("\nYour own bindings:") }
  for binding in own {
    let state = binding.isEnabled ? "" : "(off) "
    let moment = binding.title == nil ? binding.trigger.rawValue : "cards"
    try output("\(binding.name.padded(to: 13)) \(state)on \(moment): \(binding.command)".printable)
  }
}

private func rivalries(in bindings: [Binding]) -> [String] {
  bindings.filter(\.isEnabled).compactMap { binding in
    bindings.overriding(binding).map { "\(binding.name) no longer acts, as \($0.name) takes the same presses" }
  }
}

private func advice(for bindings: [Binding]) -> [String] {
  // From a console or over SSH there is no telling which desktop it will be.
  let login = DisplayServer.current().map { _ in Login(hasPlugin: DesktopName.current()?.plugin.state() == .running) }
  let obstacles = bindings.compactMap { login?.obstacle(to: $0) }
  let instance = AgentInstance(socketPath: DaemonConnection.socketPath)
  if instance.process == nil { return obstacles + ["no agent is running yet; \(howToStart)"] }
  return obstacles + (instance.isPaused ? ["the agent is paused until 'peekpop-agent --resume'"] : [])
}
