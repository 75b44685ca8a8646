import PeekPopProtocol

/// How one pulse feels.
package struct Waveform: BitwiseCopyable, Equatable, Sendable {
  let strength: UInt8
  let sharpness: UInt8
  let depth: UInt8

  /// More than this is said to strain the actuator.
  static let limit = Waveform(0x30, 0x20, 0x40)

  init(_ strength: UInt8, _ sharpness: UInt8, _ depth: UInt8) {
    self.strength = strength
    self.sharpness = sharpness
    self.depth = depth
  }

  /// For comparison, the pad's own click is about (0x17, 0x06, 0x06).
  package init(_ pulse: Pulse, _ strength: PulseStrength) {
    switch (pulse, strength) {
    case (.detent, .light): self.init(0x0C, 0x00, 0x00)
    case (.detent, .medium): self.init(0x10, 0x02, 0x02)
    case (.detent, .firm): self.init(0x15, 0x04, 0x04)
    case (.peek, .light): self.init(0x15, 0x06, 0x08)
    case (.peek, .medium): self.init(0x1C, 0x0A, 0x0D)
    case (.peek, .firm): self.init(0x24, 0x0E, 0x10)
    case (.pop, .light): self.init(0x22, 0x0C, 0x0C)
    case (.pop, .medium): self.init(0x30, 0x10, 0x10)
    case (.pop, .firm): self.init(0x30, 0x18, 0x20)
    }
  }
}
