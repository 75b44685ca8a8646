import PeekPopCommandLine

Command(
  "peekpopctl", summary: "Inspect, test and tune peekpop",
  subcommands: [
    .setup, .peek, .preview, .dictionaries, .explain, .devices, .status, .monitor, .doctor, .sensitivity, .hand,
    .calibrate, .apply,
    .checkConfig, .record, .report,
    .replay, .plot, .simulate, .haptics, actionsCommand, .open, .decode, .fetch,
  ],
  details: "PEEKPOP_SOCKET names the daemon's socket. See 'peekpopctl COMMAND --help' and peekpopctl(1)."
).main()
