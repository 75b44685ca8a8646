import PeekPopCommandLine

Command(
  "peekpop-gallery", summary: "Try peek, pop, pan, raw force and quick actions",
  options: [
    .init("open", value: "PLACE", help: "Start at feed, pan, force, apps, photo/NAME or account/NAME"),
    .init("trace", help: "Print what the gallery does, a line at a time"),
    .init("gapplication-service", help: "Wait to be activated over D-Bus"),
  ],
  details: """
    Press firmly to peek and harder to pop. Without a pressure-sensitive device, hold a click or press Shift+Space.
    The daemon's socket is PEEKPOP_SOCKET, else /run/peekpop/socket.
    """
) { arguments in
  let start = try arguments.value("open").map(Place.init(named:))
  let application = try Application(trace: Trace(isOn: arguments.has("trace")))
  try application.run(startingAt: start, asService: arguments.has("gapplication-service"))
}.main()
