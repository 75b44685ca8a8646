import PeekPopProtocol
import PeekPopText

@testable import PeekPopBindings

func configuration(_ text: String) throws(Faults) -> AgentConfiguration {
  try AgentConfiguration(Array(text.utf8), file: "agent.conf")
}

func device(name: String = "Magic Trackpad", hardwareID: String = "004c:0265", kind: DeviceKind = .touchpad) -> Device {
  Device(
    id: "pad", name: name, hardwareID: hardwareID, seat: "seat0", kind: kind, sensing: .force, widthMM: 160,
    heightMM: 110, enabled: true, requireClick: true, levels: nil)
}

func step(_ trigger: Trigger, on device: Device? = device()) -> Step {
  Step(trigger: trigger, event: Event(.peek, time: 0, press: 1), device: device)
}
