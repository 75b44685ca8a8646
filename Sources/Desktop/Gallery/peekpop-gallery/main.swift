import PeekPopCommandLine
import PeekPopGallery
import PeekPopText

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
  let place = arguments.value("open")
  if let place, !Application.places.contains(place) {
    throw UsageError(unknown("place", place, known: Application.places))
  }
  let application = try Application(isTracing: arguments.has("trace"))
  try application.run(startingAt: place, asService: arguments.has("gapplication-service"))
}.main()
