import PeekPopDetection

/// Takes out of a recording where the device was touched, and what could identify it. Travel and pressure stay.
struct Anonymizer {
  private typealias Absolute = Evdev.Absolute
  private static let bluetooth: UInt16 = 5
  /// `ABS_MISC` holds a pen's id, and the other two are `ABS_MT_TOOL_X` and `ABS_MT_TOOL_Y`.
  private static let revealingAxes: Set<UInt16> = [0x28, 0x3c, 0x3d]

  /// One coordinate of one contact.
  private struct Track: Hashable, Comparable {
    /// Nil for the single-touch axes.
    var slot: Int32?
    var code: UInt16

    static func < (left: Track, right: Track) -> Bool { (left.slot ?? -1, left.code) < (right.slot ?? -1, right.code) }
  }

  private(set) var description: DeviceDescription
  private let usesSlots: Bool
  private var slot: Int32 = 0
  private var positions: [Track: Int32] = [:]
  /// Where each contact landed.
  private var origins: [Track: Int32] = [:]
  private var written: [Track: Int32] = [:]
  private var landed: Set<Track> = []
  private var isTouching: Bool

  init(_ device: DeviceDescription) {
    let hardware = TouchHardware(device)
    usesSlots = hardware?.slotCount != nil
    isTouching = !device.has(key: Evdev.Key.touch)
    description = device
    description.codes[Evdev.miscellaneous] = nil
    // People name these after themselves. Elsewhere a name comes from the driver, and may end in a serial number.
    description.name =
      device.bus == Self.bluetooth
      ? "Bluetooth \(hardware?.kind.rawValue ?? "device")"
      : device.name.split(separator: " ").filter { !Self.mayBeSerialNumber($0) }.joined(separator: " ")
  }

  /// Ids such as `ELAN2703:00` and `04F3:323B` have one colon, and a hardware address has five.
  private static func mayBeSerialNumber(_ word: Substring) -> Bool {
    let colons = word.count { $0 == ":" }
    return colons > 2 || (colons == 0 && word.count >= 10 && word.count(where: \.isNumber) >= 4)
  }

  /// What to write in place of `event`. Positions are held back to the end of their frame.
  mutating func events(for event: InputEvent) -> [InputEvent] {
    if event.endsFrame { return movedPositions(at: event.time) + [event] }
    switch (event.type, event.code) {
    case (Evdev.absolute, Absolute.x), (Evdev.absolute, Absolute.y):
      if !usesSlots { positions[Track(slot: nil, code: event.code)] = event.value }
      return []
    case (Evdev.absolute, Absolute.slotX), (Evdev.absolute, Absolute.slotY):
      if usesSlots { positions[Track(slot: slot, code: event.code)] = event.value }
      return []
    case (Evdev.absolute, Absolute.slot): slot = event.value
    case (Evdev.absolute, Absolute.trackingID) where event.value >= 0:
      landed.formUnion([Absolute.slotX, Absolute.slotY].map { Track(slot: slot, code: $0) })
    case (Evdev.key, Evdev.Key.touch),
      (Evdev.key, Evdev.Key.oneFinger) where !description.has(key: Evdev.Key.touch):
      isTouching = event.value != 0
      landed.formUnion([Absolute.x, Absolute.y].map { Track(slot: nil, code: $0) })
    case (Evdev.absolute, let code) where Self.revealingAxes.contains(code): return []
    case (Evdev.miscellaneous, _): return []
    default: break
    }
    return [event]
  }

  private mutating func movedPositions(at time: Int64) -> [InputEvent] {
    var events: [InputEvent] = []
    var selected = slot
    func select(_ wanted: Int32) {
      if wanted != selected {
        events.append(InputEvent(time: time, type: Evdev.absolute, code: Absolute.slot, value: wanted))
      }
      selected = wanted
    }
    for (track, position) in positions.sorted(by: { $0.key < $1.key }) {
      // A pen that hovers would show the way from one stroke to the next.
      if landed.contains(track) || origins[track] == nil || (!usesSlots && !isTouching) { origins[track] = position }
      let axis = description.axes[track.code] ?? Axis()
      let middle = (Int(axis.minimum) + Int(axis.maximum)) / 2
      let value = Int32(clamping: middle + Int(position) - Int(origins[track] ?? position))
      guard written.updateValue(value, forKey: track) != value else { continue }
      select(track.slot ?? slot)
      events.append(InputEvent(time: time, type: Evdev.absolute, code: track.code, value: value))
    }
    select(slot)
    landed = []
    return events
  }
}
