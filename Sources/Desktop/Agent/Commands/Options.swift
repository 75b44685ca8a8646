import PeekPopBindings
import PeekPopClient
import PeekPopCommandLine
import PeekPopControl
import PeekPopGLib
import PeekPopModel
import PeekPopPixels
import PeekPopSystem
import PeekPopText

/// The options that each do one thing and exit, and the further options that go with them.
private let modes = [
  ("enable", ["config", "dry-run"]), ("disable", ["config", "dry-run"]), ("list", ["config"]), ("do", []),
  ("pause", []), ("resume", []), ("status", []), ("read-pixels", []),
]

/// Does what the command line asks for.
@Sendable func perform(_ arguments: Arguments) throws {
  let mode = try mode(of: arguments)
  let recipe = try mode.flatMap(arguments.value).map(recipe(named:))
  let argument = arguments.operands.first
  let takesArgument = recipe == .nothing ? mode != "do" : recipe?.argument != nil && mode != "disable"
  if let argument, !takesArgument {
    throw UsageError("unexpected argument \(argument.quoted)")
  }
  let path = arguments.value("config")
  let isDryRun = arguments.has("dry-run")
  if mode == "read-pixels" { return try PixelService.run() }
  guard let mode else { return try serve(arguments) }
  guard let recipe else { return try mode == "list" ? list(BindingsFile(named: path)) : control(mode) }
  do {
    switch mode {
    case "do": try run(recipe, argument: argument)
    case "enable":
      try BindingsFile.edit(named: path) { try enable(recipe, argument: argument, in: $0, isDryRun: isDryRun) }
    default: try BindingsFile.edit(named: path) { try disable(recipe, app: argument, in: $0, isDryRun: isDryRun) }
    }
  } catch {
    let cause = error is RecipeError ? "\(recipe.rawValue) \(error)" : "\(error)"
    if mode == "do" { _ = try? AgentClient.callWithTicket("ExplainFailure", .string(cause)) }
    throw error is RecipeError ? Failure(cause) : error
  }
}

private func mode(of arguments: Arguments) throws(UsageError) -> String? {
  guard let (mode, allowed) = modes.first(where: { arguments.has($0.0) }) else { return nil }
  let others = (modes.map(\.0) + ["config", "dry-run", "keep-going"]).filter { $0 != mode && !allowed.contains($0) }
  if let other = others.first(where: arguments.has) { throw UsageError("--\(mode) does not go with --\(other)") }
  guard arguments.values(mode).count <= 1 else { throw UsageError("--\(mode) takes one recipe at a time") }
  return mode
}

private func recipe(named name: String) throws(UsageError) -> Recipe {
  guard let recipe = Recipe(rawValue: name.lowercased()) else {
    throw UsageError(unknown("recipe", name, known: Recipe.allCases.map(\.rawValue)))
  }
  return recipe
}

private func serve(_ arguments: Arguments) throws {
  useTranslations()
  let source = ConfigurationSource(file: arguments.value("config"))
  // A dry run acts on nothing, so it may run beside the real agent.
  guard !arguments.has("dry-run") else {
    return try Agent(source: source, instance: nil).run(keepGoing: arguments.has("keep-going"))
  }
  let instance = AgentInstance(socketPath: DaemonConnection.socketPath)
  guard let lock = try instance.lock() else {
    throw Failure(
      "another agent\(instance.process.map { " (process \($0))" } ?? "") is already running for this user and "
        + "\(DaemonConnection.socketPath), and a second would run every binding twice")
  }
  let askers = lock.socket.map { socket in Registration.whenReadable(socket.raw) { _ = try? socket.accept() } }
  defer { withExtendedLifetime((lock, askers)) {} }
  try Agent(source: source, instance: instance).run(keepGoing: arguments.has("keep-going"))
}

private func control(_ mode: String) throws {
  let instance = AgentInstance(socketPath: DaemonConnection.socketPath)
  if mode == "resume" { try instance.resume() }
  guard let process = instance.process else { throw Failure("no agent is running; \(howToStart)") }
  if mode == "pause" { try instance.pause() }
  try output("The agent (process \(process)) is \(instance.isPaused ? "paused" : "running").")
}

let howToStart = "'peekpopctl setup' starts it"
