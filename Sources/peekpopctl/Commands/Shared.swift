import Glibc
import PeekPopCalibration
import PeekPopClient
import PeekPopCommandLine
import PeekPopConfiguration
import PeekPopProtocol
import PeekPopRecordings
import PeekPopSystem

extension Command.Option {
  static let config = Self("config", value: "FILE", help: "Use this configuration, not the built-in settings")
}

let recordingFormats = "A recording is the output of evemu-record, libinput record or evtest; - is standard input."

func connect() throws -> DaemonConnection {
  do { return try DaemonConnection() } catch {
    throw Failure("\(error)\nIs peekpopd running? 'peekpopctl doctor' tells what to do.")
  }
}

func surveyDevices() throws -> DeviceSurvey { DeviceSurvey(json: try connect().call("DescribeDevices")) }

func requireRoot(to purpose: String) throws {
  guard geteuid() == 0 else { throw Failure("only root can \(purpose); run this again with sudo") }
}

extension Playback {
  /// Under the settings that `--config` names.
  convenience init(of path: String, _ arguments: Arguments, reportsForce: Bool = false) throws {
    let configuration = try (arguments.value("config").map(ConfigurationSource.file) ?? .builtIn).load()
    self.init(try Recording(path: path), configuration: configuration, reportsForce: reportsForce)
    for warning in resolutions.flatMap(\.warnings) { message("\(warning)") }
  }
}

/// The last line of a terminal, drawn again and again, with ordinary lines scrolling above it.
struct LiveLine {
  let terminal: FileDescriptor

  /// The width of a bar that leaves `reserved` columns for other text.
  func barWidth(leaving reserved: Int) -> Int {
    var size = winsize()
    let columns = ioctl(terminal.raw, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0 ? Int(size.ws_col) : 80
    return min(max(columns - reserved, 10), 64)
  }

  func show(_ text: String) throws { try terminal.writeAll("\r\(text)\u{1b}[K", name: "the terminal") }
  func printAbove(_ text: String) throws { try terminal.writeAll("\r\u{1b}[K\(text)\n", name: "the terminal") }
}
