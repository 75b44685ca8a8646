import PeekPopSystem

/// A HID device that belongs to a known kind of pad.
package struct PadPart: Equatable {
  package let kind: PadKind
  /// Its folder in sysfs, which is never given to another device.
  package let path: String
  /// Whether this part takes the pulses.
  package let isActuator: Bool
  /// The same for all parts of one pad, and for no other pad.
  private let pad: [String]

  /// Nil for any other device.
  package init?(path: String) {
    func read(_ name: String) -> [UInt8] { (try? Files.read("\(path)/\(name)", limit: 8192)) ?? [] }
    let lines = String(decoding: read("uevent"), as: UTF8.self).split(separator: "\n")
    // A device chooses its own name and serial number, so a line that comes later may be its forgery.
    func property(_ name: String) -> String {
      lines.first { $0.hasPrefix(name + "=") }.map { String($0.dropFirst(name.count + 1)) } ?? ""
    }
    guard let kind = PadKind.named(property("HID_ID")), let folder = Files.resolved(path) else { return nil }
    self.kind = kind
    self.path = folder
    switch kind.actuator {
    case .sameDevice:
      isActuator = true
      pad = [folder]
    case .usbInterface(let descriptorStart):
      isActuator = read("report_descriptor").starts(with: descriptorStart)
      // As in usb-0000:00:14.0-2/input1: the port, then the interface.
      let port = property("HID_PHYS").prefix { $0 != "/" }
      pad = [property("HID_ID"), String(port), property("HID_UNIQ")]
    }
  }

  func actuates(_ other: PadPart) -> Bool { isActuator && pad == other.pad }
}

/// A pad that is plugged in.
package struct Pad: Equatable {
  package let kind: PadKind
  /// Where the daemon reads its touches, such as /dev/input/event7.
  package let eventNode: String
  /// Where its pulses go, such as /dev/hidraw2. Nil if the kernel has made no such node.
  package let hidrawNode: String?

  /// Looks through sysfs, and opens no device.
  package static func all(sysfs: String = "/sys") -> [Pad] {
    func parts(ofClass name: String, prefix: String, parent: String) -> [(name: String, part: PadPart)] {
      let folder = "\(sysfs)/class/\(name)"
      let names = ((try? Files.names(in: folder)) ?? []).filter { $0.hasPrefix(prefix) }
      return names.compactMap { name in PadPart(path: "\(folder)/\(name)/\(parent)").map { (name, $0) } }
    }
    let hidraws = parts(ofClass: "hidraw", prefix: "hidraw", parent: "device")
    return parts(ofClass: "input", prefix: "event", parent: "device/device").map { name, touches in
      let actuator = hidraws.first { $0.part.actuates(touches) }
      return Pad(kind: touches.kind, eventNode: "/dev/input/" + name, hidrawNode: actuator.map { "/dev/" + $0.name })
    }
  }
}
