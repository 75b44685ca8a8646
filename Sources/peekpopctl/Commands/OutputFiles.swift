import Glibc
import PeekPopCommandLine
import PeekPopRecordings
import PeekPopSystem

/// Opens a new file, or standard output for `-`, so that only the user who asked for it can read it.
func openPrivately(_ path: String) throws -> FileDescriptor {
  guard path != "-" else {
    // The shell has made the file of `> FILE` with its own umask.
    var status = stat()
    if FileDescriptor.standardOutput.isRegularFile && fstat(STDOUT_FILENO, &status) == 0 {
      fchmod(STDOUT_FILENO, status.st_mode & 0o700)
    }
    return .standardOutput
  }
  let file = try FileDescriptor(path: path, flags: O_WRONLY | O_CREAT | O_EXCL, mode: 0o600)
  let caller = (environment("SUDO_UID") ?? environment("PKEXEC_UID")).flatMap { uid_t($0) }
  if let user = caller ?? environment("DOAS_USER").flatMap({ getpwnam($0)?.pointee.pw_uid }) {
    // A file system without owners refuses this, and the recording is still worth having.
    _ = fchown(file.raw, user, getpwuid(user)?.pointee.pw_gid ?? .max)
  }
  return file
}

/// Refuses an output that is one of the inputs, under any name. `-` is standard output, or standard input.
func checkThatNothingIsLost(writing target: String, reading inputs: [(path: String?, what: String)]) throws {
  guard let written = identity(of: target, standard: STDOUT_FILENO) else { return }
  for case (let path?, let what) in inputs {
    guard let read = identity(of: path, standard: STDIN_FILENO), read == written else { continue }
    throw UsageError("the output would replace \(what)")
  }
  // Nothing tells which file a pipe is being fed from.
  if target != "-", (try? Recording(path: target)) != nil { throw UsageError("the output would replace a recording") }
}

/// Nil unless it is a regular file.
private func identity(of path: String, standard: Int32) -> (dev_t, ino_t)? {
  var status = stat()
  guard (path == "-" ? fstat(standard, &status) : stat(path, &status)) == 0 else { return nil }
  return status.st_mode & S_IFMT == S_IFREG ? (status.st_dev, status.st_ino) : nil
}
