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

func spot(app: String = "org.gnome.TextEditor", modifiers: Set<Modifier>? = [], icon: String? = nil) -> Spot {
  let frame = Spot.Rectangle(x: 0, y: 0, width: 400, height: 300)
  let window = Spot.Window(appID: app, process: 7, title: "", frame: frame, surface: frame, scale: 1, isX11: false)
  return Spot(pointer: (20, 20), modifiers: modifiers, window: icon == nil ? window : nil, iconAppID: icon)
}
