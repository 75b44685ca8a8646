import PeekPopCommandLine
import PeekPopHaptics

Command(
  "peekpop-haptics", summary: "Make a force pad tick at the peek and at the pop",
  options: [
    .init("identify", value: "FOLDER", help: "For udev: print 'actuator' if this hidraw folder of sysfs takes pulses")
  ],
  details: "systemd starts it when a supported pad is there. See peekpop-haptics(8)."
) { arguments in
  guard let folder = arguments.value("identify") else { return try Service().run() }
  try output(PadPart(path: folder + "/device")?.isActuator == true ? "actuator" : "other")
}.main()
