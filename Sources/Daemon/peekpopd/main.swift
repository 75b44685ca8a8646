import PeekPopCommandLine
import PeekPopConfiguration
import PeekPopDaemon
import PeekPopProtocol

Command(
  "peekpopd", summary: "Publish peek and pop events from pressure-sensitive touch devices",
  options: [
    .init("config", value: "FILE", help: "Read only this configuration file"),
    .init("socket", value: "PATH", help: "Listen here, unless systemd passes a socket (\(defaultSocketPath))"),
    .init("device", value: "NODE", help: "Read this event node in place of those that udev finds; repeatable"),
    .init("replay", value: "FILE", help: "Play a recording in place of the hardware, once someone subscribes"),
    .init("loop", help: "Play the recording again and again"),
  ],
  details: "SIGHUP reloads the configuration. See peekpopd(8) and peekpop.conf(5)."
) { arguments in
  let recording = arguments.value("replay")
  if recording == nil && arguments.has("loop") { throw UsageError("--loop needs --replay") }
  if recording != nil && arguments.has("device") { throw UsageError("--replay and --device exclude each other") }
  try Daemon.run(
    configuration: arguments.value("config").map(ConfigurationSource.file) ?? (recording == nil ? .system : .builtIn),
    input: recording.map { .replay(path: $0, loops: arguments.has("loop")) }
      ?? .devices(nodes: arguments.values("device")),
    socketPath: arguments.value("socket") ?? defaultSocketPath)
}.main()
