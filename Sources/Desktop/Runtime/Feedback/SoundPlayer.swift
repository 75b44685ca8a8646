import CCanberra
import Glibc
import PeekPopBindings
import PeekPopSystem

/// Plays the feedback sounds through libcanberra.
final class SoundPlayer {
  struct SoundError: Error, CustomStringConvertible {
    let code: Int32

    var description: String {
      let cause = code == CA_ERROR_NOTFOUND ? "it found no sound device" : String(cString: ca_strerror(code))
      return "libcanberra cannot play a sound: \(cause)"
    }
  }

  private var context: OpaquePointer?
  /// libcanberra plays only files. These have no name, so nothing is installed or left behind.
  private var files: [FeedbackStep: FileDescriptor] = [:]

  deinit { close() }

  func open() throws {
    guard context == nil else { return }
    do {
      try check(ca_context_create(&context))
      try withProperties([CA_PROP_APPLICATION_NAME: "peekpop", CA_PROP_APPLICATION_ID: "io.peekpop.Agent"]) {
        ca_context_change_props_full(context, $0)
      }
      try check(ca_context_open(context))
    } catch {
      close()
      throw error
    }
  }

  func play(_ step: FeedbackStep) throws {
    // The sound server may have restarted since the last press, so a connection that fails gets a new one.
    if context != nil, (try? start(step)) != nil { return }
    close()
    try start(step)
  }

  private func start(_ step: FeedbackStep) throws {
    try open()
    let path = "/proc/self/fd/\(try file(for: step).raw)"
    try withProperties([CA_PROP_MEDIA_FILENAME: path, CA_PROP_EVENT_DESCRIPTION: "Force click: \(step.rawValue)"]) {
      ca_context_play_full(context, 0, $0, nil, nil)
    }
  }

  private func file(for step: FeedbackStep) throws -> FileDescriptor {
    if let file = files[step] { return file }
    let file = try Files.temporary()
    _ = fcntl(file.raw, F_SETFD, FD_CLOEXEC)
    try step.sound.withUnsafeBytes { try file.writeAll($0, name: "a temporary file") }
    files[step] = file
    return file
  }

  private func close() {
    if let context { ca_context_destroy(context) }
    context = nil
  }

  private func withProperties(_ values: [String: String], _ call: (OpaquePointer?) -> Int32) throws {
    var properties: OpaquePointer?
    try check(ca_proplist_create(&properties))
    defer { ca_proplist_destroy(properties) }
    for (key, value) in values { try check(ca_proplist_sets(properties, key, value)) }
    try check(call(properties))
  }

  private func check(_ code: Int32) throws {
    if code < 0 { throw SoundError(code: code) }
  }
}
