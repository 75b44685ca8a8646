import PeekPopCommandLine
import PeekPopHaptics

Command(
  "peekpop-haptics", summary: "Make a force pad tick at the peek and at the pop",
  options: [
    .init("effects", help: "Serve laptop pads that take FF_HAPTIC effects, in place of Magic Trackpads"),
    .init("identify", value: "FOLDER", help: "For udev: print 'actuator' if this node's folder of sysfs takes pulses"),
  ],
  details: "systemd starts it when a supported pad is there. See peekpop-haptics(8)."
) { arguments in
  guard let folder = arguments.value("identify") else {
    if arguments.has("effects") { try EffectMotor.forbidOtherRequests() }
    return try Service(playsEffects: arguments.has("effects")).run()
  }
  let isActuator = PadPart(path: folder + "/device")?.isActuator == true || EffectPad.takesEffects(folder: folder)
  try output(isActuator ? "actuator" : "other")
}.main()
