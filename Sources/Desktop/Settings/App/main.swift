import PeekPopCommandLine

Command(
  "peekpop-settings", summary: "Set how a force click feels, and what it does",
  details: "It edits your own peekpop.conf and agent.conf. The daemon's socket is PEEKPOP_SOCKET, if that is set."
) { _ in
  try Application().run()
}.main()
