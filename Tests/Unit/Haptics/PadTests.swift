import Glibc
import PeekPopSystem
import Testing

@testable import PeekPopHaptics

/// Finding pads, in a folder that is laid out as sysfs is.
final class PadTests {
  private static let bluetooth = "0005:0000004C:00000265"
  private static let usb = "0003:000005AC:00000324"
  private static let mouse: [UInt8] = [0x05, 0x01, 0x09, 0x02]
  private static let actuator: [UInt8] = [0x06, 0x00, 0xFF, 0x09, 0x0D, 0xA1, 0x01]

  private let root: String
  private var count = 0

  init() throws {
    var template = Array("/tmp/peekpop-XXXXXX".utf8CString)
    root = try #require(
      template.withUnsafeMutableBufferPointer { mkdtemp($0.baseAddress!).map { String(cString: $0) } })
  }

  deinit { Self.removeAll(root) }

  private static func removeAll(_ path: String) {
    guard unlink(path) != 0 else { return }
    for name in (try? Files.names(in: path)) ?? [] { removeAll("\(path)/\(name)") }
    rmdir(path)
  }

  /// The devices get hidraw0, hidraw1 and so on, and those with the mouse's descriptor an event node of that number.
  private func plug(_ id: String, at place: String = "", name: String = "Pad", descriptor: [UInt8] = mouse) throws {
    let device = "\(root)/devices/\(count)"
    try Files.makeFolder(device)
    try Files.replace(device + "/uevent", with: "HID_ID=\(id)\nHID_NAME=\(name)\nHID_PHYS=\(place)\nHID_UNIQ=\n")
    try Files.replace(device + "/report_descriptor", with: descriptor)
    for child in ["hidraw/hidraw\(count)"] + (descriptor == Self.mouse ? ["input/event\(count)/device"] : []) {
      try Files.makeFolder("\(root)/class/\(child)")
      try #require(symlink(device, "\(root)/class/\(child)/device") == 0)
    }
    count += 1
  }

  private var found: [String] { Pad.all(sysfs: root).map { "\($0.eventNode) \($0.hidrawNode ?? "none")" } }

  @Test func bluetoothPadsOnOneAdapterKeepTheirOwnNodes() throws {
    try plug(Self.bluetooth, at: "00:11:22:33:44:55")
    try plug(Self.bluetooth, at: "00:11:22:33:44:55")
    #expect(found == ["/dev/input/event0 /dev/hidraw0", "/dev/input/event1 /dev/hidraw1"])
  }

  @Test func onlyANodeWithTheHapticBitTakesEffects() throws {
    for (number, bits) in ["8000 0\n", "107030000 0\n", "8000\n", "0\n", "zz 0", "107038000 0\n"].enumerated() {
      try Files.makeFolder("\(root)/class/input/event\(number)/device/capabilities")
      try Files.replace("\(root)/class/input/event\(number)/device/capabilities/ff", with: bits)
    }
    #expect(EffectPad.eventNodes(sysfs: root) == ["/dev/input/event0", "/dev/input/event5"])
  }

  @Test func aUSBPadTicksThroughTheActuatorOnItsOwnPort() throws {
    try plug(Self.usb, at: "usb-1/input1")
    try plug(Self.usb, at: "usb-1.2/input1")
    try plug(Self.usb, at: "usb-1/input0", descriptor: [0x06, 0x00, 0xFF, 0x09, 0x0B])
    try plug(Self.usb, at: "usb-1.2/input2", descriptor: Self.actuator)
    #expect(found == ["/dev/input/event0 none", "/dev/input/event1 /dev/hidraw3"])
    try plug(Self.usb, at: "usb-1/input2", descriptor: Self.actuator)
    #expect(found == ["/dev/input/event0 /dev/hidraw4", "/dev/input/event1 /dev/hidraw3"])
  }

  @Test(arguments: ["0005:0000004C:00000269", "0003:0000004C:00000265", "0005:0000004C", "::", ""])
  func otherDevicesAreNoPads(id: String) throws {
    try plug(id, name: "Keyboard\nHID_ID=\(Self.bluetooth)")
    #expect(found.isEmpty)
  }
}
