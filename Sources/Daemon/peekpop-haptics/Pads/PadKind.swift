/// One kind of pad on one bus, and the output report that makes it play a pulse.
///
/// Pads take other reports too. Feature report 0x21 of a Magic Trackpad switches its own click off: never send it.
package struct PadKind: Equatable, Sendable {
  /// Which HID device takes the report.
  enum Actuator: Equatable {
    /// The one that reports the touches.
    case sameDevice
    /// Another interface of the same USB device, known by how its report descriptor starts.
    case usbInterface(descriptorStart: [UInt8])
  }

  let bus: Int
  let vendor: Int
  let products: [Int]
  let actuator: Actuator
  /// The report with zeros in place of the waveform.
  let template: [UInt8]
  /// Where the strength, the sharpness and the depth go.
  let offsets: [Int]

  static let all = [
    // Magic Trackpad 2 and Magic Trackpad USB-C, over Bluetooth.
    PadKind(
      bus: 0x05, vendor: 0x004C, products: [0x0265, 0x0324], actuator: .sameDevice,
      template: [0xF2, 0x53, 0x01, 0, 0x78, 0x02, 0, 0x24, 0x30, 0x06, 0x01, 0, 0x18, 0x48, 0x12],
      offsets: [3, 6, 11]),
    // The same over USB. Interface 2 has usage page 0xFF00 and usage 0x0D, and takes reports of 64 bytes.
    PadKind(
      bus: 0x03, vendor: 0x05AC, products: [0x0265, 0x0324],
      actuator: .usbInterface(descriptorStart: [0x06, 0x00, 0xFF, 0x09, 0x0D]),
      template: [0x53, 0x01, 0, 0x6C, 0x02, 0, 0x21, 0x2B, 0x06, 0x01, 0, 0x16, 0x41, 0x13]
        + Array(repeating: 0, count: 50),
      offsets: [2, 5, 10]),
  ]

  /// Whether pads of this vendor and product, such as 004c:0265, can tick.
  package static func exists(forHardwareID id: String) -> Bool {
    all.contains { named(String($0.bus, radix: 16) + ":" + id) != nil }
  }

  /// - Parameter id: Bus, vendor and product in hexadecimal, with colons between them.
  static func named(_ id: String) -> PadKind? {
    let numbers = id.split(separator: ":").map { Int($0, radix: 16) }
    return all.first { kind in kind.products.contains { numbers == [kind.bus, kind.vendor, $0] } }
  }

  /// Every byte that is ever written to a pad comes from here.
  package func report(for waveform: Waveform) -> [UInt8] {
    var report = template
    report[offsets[0]] = min(waveform.strength, Waveform.limit.strength)
    report[offsets[1]] = min(waveform.sharpness, Waveform.limit.sharpness)
    report[offsets[2]] = min(waveform.depth, Waveform.limit.depth)
    return report
  }
}
