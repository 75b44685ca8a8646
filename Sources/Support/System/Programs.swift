import Glibc

/// Whether the shell would find a program.
package func isInstalled(_ program: String, searchPath: String? = environment("PATH")) -> Bool {
  (searchPath ?? "/usr/bin:/bin").split(separator: ":").contains { access("\($0)/\(program)", X_OK) == 0 }
}

/// The folder that this program is in, with the others of peekpop's.
package var programFolder: String { Files.resolved("/proc/self/exe").map(Files.folder(of:)) ?? "/usr/bin" }
