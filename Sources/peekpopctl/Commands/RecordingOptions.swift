import PeekPopCalibration
import PeekPopCommandLine
import PeekPopConfiguration
import PeekPopRecordings

extension Command.Option {
  static let config = Self("config", value: "FILE", help: "Use this configuration, not the built-in settings")
}

let recordingFormats = "A recording is the output of evemu-record, libinput record or evtest; - is standard input."

func openRecording(_ path: String) throws -> Recording {
  let recording = try Recording(path: path)
  for warning in recording.warnings { message("\(warning)") }
  return recording
}

extension Playback {
  /// Under the settings that `--config` names.
  convenience init(of path: String, _ arguments: Arguments, reportsForce: Bool = false) throws {
    let configuration = try (arguments.value("config").map(ConfigurationSource.file) ?? .builtIn).load()
    self.init(try openRecording(path), configuration: configuration, reportsForce: reportsForce)
    for warning in resolutions.flatMap(\.warnings) { message("\(warning)") }
  }
}
