import PeekPopProtocol

/// One evdev event. Live input, replay and tests all enter the core as these.
package struct InputEvent: Equatable, Sendable, BitwiseCopyable {
  package var time: Microseconds
  package var type: UInt16
  package var code: UInt16
  package var value: Int32

  package init(time: Microseconds, type: UInt16, code: UInt16, value: Int32 = 0) {
    self.time = time
    self.type = type
    self.code = code
    self.value = value
  }

  /// `SYN_REPORT`, which ends a frame.
  package static func report(at time: Microseconds) -> InputEvent {
    InputEvent(time: time, type: Evdev.sync, code: Evdev.Sync.report)
  }

  /// `SYN_DROPPED`: events are missing before the frame that follows.
  package static func dropped(at time: Microseconds) -> InputEvent {
    InputEvent(time: time, type: Evdev.sync, code: Evdev.Sync.dropped)
  }

  @inlinable package var endsFrame: Bool { type == Evdev.sync && code == Evdev.Sync.report }
}

/// The numbers from the kernel's `input-event-codes.h` that peekpop uses.
package enum Evdev {
  @inlinable package static var sync: UInt16 { 0 }
  package static let key: UInt16 = 1
  package static let absolute: UInt16 = 3
  package static let miscellaneous: UInt16 = 4
  package static let forceFeedback: UInt16 = 0x15
  package static let hapticEffect: UInt16 = 0x4f

  package enum Sync {
    @inlinable package static var report: UInt16 { 0 }
    package static let configuration: UInt16 = 1
    package static let contactReport: UInt16 = 2
    package static let dropped: UInt16 = 3
  }

  package enum Key {
    /// Buttons and tools, as opposed to the keys of a keyboard.
    package static let buttons: Range<UInt16> = 0x100..<0x160
    package static let left: UInt16 = 0x110
    package static let toolPen: UInt16 = 0x140
    package static let oneFinger: UInt16 = 0x145
    package static let fiveFingers: UInt16 = 0x148
    package static let touch: UInt16 = 0x14a
    package static let stylus: UInt16 = 0x14b
    package static let twoFingers: UInt16 = 0x14d
    package static let threeFingers: UInt16 = 0x14e
    package static let fourFingers: UInt16 = 0x14f
  }

  package enum Absolute {
    package static let x: UInt16 = 0x00
    package static let y: UInt16 = 0x01
    package static let pressure: UInt16 = 0x18
    /// Only a device whose miscellaneous axes spill into the multitouch range has this one.
    package static let reserved: UInt16 = 0x2e
    package static let slot: UInt16 = 0x2f
    package static let slotSize: UInt16 = 0x30
    package static let slotX: UInt16 = 0x35
    package static let slotY: UInt16 = 0x36
    package static let slotTool: UInt16 = 0x37
    package static let trackingID: UInt16 = 0x39
    package static let slotPressure: UInt16 = 0x3a
    package static let slotDistance: UInt16 = 0x3b
  }

  package enum Bus {
    package static let usb: UInt16 = 0x03
    package static let bluetooth: UInt16 = 0x05
  }

  package enum Property {
    package static let direct: UInt16 = 0x01
    package static let pressurePad: UInt16 = 0x07
  }

  package static let palmTool: Int32 = 2
}
