import Glibc
import PeekPopModel
import PeekPopProtocol
import PeekPopSystem
import PeekPopText
import Testing

@testable import PeekPopBindings
@testable import PeekPopSession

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

func place(isX11: Bool = false) -> PointerLocation {
  let frame = Rectangle(x: 0, y: 0, width: 400, height: 300)
  let window = AppWindow(
    appID: "org.gnome.TextEditor", process: 7, title: "", frame: frame, surface: frame, scale: 1, isX11: isX11)
  return PointerLocation(pointer: Point(20, 20), modifiers: [], window: window)
}

func inFolder(_ body: (String) throws -> Void) throws {
  var template = Array("/tmp/peekpop.XXXXXX".utf8CString)
  let folder = String(cString: try #require(mkdtemp(&template)))
  defer {
    for name in (try? Files.names(in: folder)) ?? [] { unlink(folder + "/" + name) }
    rmdir(folder)
  }
  try body(folder)
}
