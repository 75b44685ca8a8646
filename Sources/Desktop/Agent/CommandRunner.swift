import PeekPopBindings
import PeekPopSystem
import PeekPopText

/// Starts the commands of bindings, and reports those that fail.
final class CommandRunner {
  private let log: Log
  private var running: [(process: ChildProcess, binding: Binding)] = []
  /// Recipes call the agent by name, which has to work from a build folder too.
  private let searchPath = Files.resolved("/proc/self/exe").flatMap { program in
    isInstalled("peekpop-agent") ? nil : "\(environment("PATH") ?? "/usr/bin:/bin"):\(Files.folder(of: program))"
  }

  init(log: Log) { self.log = log }

  func start(_ binding: Binding, for step: Step) {
    var variables = binding.variables(for: step)
    if let searchPath { variables["PATH"] = searchPath }
    do {
      running.append((try ChildProcess(["/bin/sh", "-c", binding.command], variables: variables), binding))
    } catch {
      log(.error, "\(binding.place): binding \(binding.name.quoted): \(error)")
    }
  }

  func reap() {
    running.removeAll { process, binding in
      guard let ending = process.ending() else { return false }
      if !ending.isSuccess { log(.warning, "\(binding.place): binding \(binding.name.quoted) \(ending)") }
      return true
    }
  }
}
