import PeekPopProtocol
import PeekPopSystem

/// A laptop's haptic pad, which takes `FF_HAPTIC` effects on its event node from Linux 6.18 on.
package enum EffectPad {
  /// HID's waveforms Click and Hover, the better first. Never add Press or Release: uploading either switches the
  /// pad's own click off, and closing the node does not bring it back.
  package static let waveforms: [UInt16] = [0x1003, 0x1008]

  /// Looks through sysfs, and opens no device.
  package static func eventNodes(sysfs: String = "/sys") -> [String] {
    let names = ((try? Files.names(in: sysfs + "/class/input")) ?? []).filter { $0.hasPrefix("event") }
    return names.filter { takesEffects(folder: "\(sysfs)/class/input/\($0)") }.map { "/dev/input/" + $0 }
  }

  /// - Parameter folder: An event node's in sysfs.
  package static func takesEffects(folder: String) -> Bool {
    let haptic = 0x4F
    let text = String(decoding: (try? Files.read(folder + "/device/capabilities/ff", limit: 256)) ?? [], as: UTF8.self)
    // A bitmap in words, the highest first.
    let word = text.split(whereSeparator: \.isWhitespace).dropLast(haptic / UInt.bitWidth).last
    return (word.flatMap { UInt($0, radix: 16) } ?? 0) >> (haptic % UInt.bitWidth) & 1 == 1
  }

  /// In percent.
  package static func intensity(of pulse: Pulse, _ strength: PulseStrength) -> UInt16 {
    let (light, medium, firm): (UInt16, UInt16, UInt16) =
      switch pulse {
      case .detent: (15, 25, 35)
      case .peek: (35, 50, 70)
      case .pop: (60, 80, 100)
      }
    return strength == .light ? light : strength == .medium ? medium : firm
  }
}
