import PeekPopProtocol

/// Follows a device's events, and assembles a frame at each `SYN_REPORT`.
struct FrameDecoder: Sendable {
  /// A slot's values outlive its contact: the kernel sends nothing for a value that the next contact shares.
  private struct Slot {
    var trackingID: Int32 = -1
    var x: Int32 = 0
    var y: Int32 = 0
    var pressure: Int32 = 0
    var distance: Int32 = 0
    var tool: Int32 = 0
    var size: Int32 = 0
    var contact: Contact?
  }

  private(set) var frame = Frame()
  /// Whether a key has gone up since the last frame.
  private(set) var hasKeyRelease = false
  /// If the button went down in this frame: the least and the most that it can have taken. Some pads click by their
  /// hardest finger and some by the whole load, so these are that finger a frame ago and the whole load now.
  private(set) var clickBounds: (before: Double, at: Double)?
  /// The greatest load in this frame.
  private(set) var highestLoad = 0.0
  private(set) var sharedForce = SharedForce()

  private let xAxis: Axis
  private let yAxis: Axis
  private let pressureAxis: Axis?
  private let size: Point
  private let settlingTime: Microseconds
  private let palmSize: Int32
  private let usesSlots: Bool
  private let hasSlotPressure: Bool
  private let hasTouchKey: Bool
  private let mayShareForce: Bool

  /// A single-touch device has one slot.
  private var slots: [Slot]
  private var currentSlot = 0
  /// No slot from this one on has ever been used.
  private var slotsInUse = 1
  private var sharedPressure: Int32 = 0
  /// `BTN_TOUCH`. A recording does not say how it stood at the start.
  private var isTouching: Bool?
  /// Bit n stands for the key that says "n fingers".
  private var fingerKeys: UInt8 = 0
  /// Protocol A reports each contact with a `SYN_MT_REPORT`.
  private var contactReports = 0
  private var isButtonDown = false
  private var isNewClick = false
  /// Until when a click would be the second of a double click.
  private var doubleClickEnd = Microseconds.min
  private var hasLostEvents = false
  /// A lost lift leaves its slot occupied, which shows once the device says that nothing touches it.
  private var mayHaveGhosts = false
  private var lastSerial = 0

  init(_ hardware: TouchHardware) {
    xAxis = hardware.x
    yAxis = hardware.y
    pressureAxis = hardware.pressure
    size = hardware.size
    settlingTime = hardware.kind.settlingTime
    palmSize = hardware.palmSize ?? .max
    usesSlots = hardware.slotCount != nil
    hasSlotPressure = hardware.hasSlotPressure
    hasTouchKey = hardware.description.has(key: Evdev.Key.touch)
    mayShareForce =
      hardware.kind == .touchpad && hardware.profile.sensing == .force && hardware.profile.evidence != .presses
    slots = Array(repeating: Slot(), count: hardware.slotCount ?? 1)
    frame.contacts.reserveCapacity(slots.count)
  }

  /// Takes any event but `SYN_REPORT`.
  mutating func apply(_ event: InputEvent) {
    switch (event.type, event.code) {
    case (Evdev.absolute, Evdev.Absolute.pressure): sharedPressure = event.value
    case (Evdev.absolute, _) where usesSlots: applyToSlot(event)
    case (Evdev.absolute, Evdev.Absolute.x): slots[0].x = event.value
    case (Evdev.absolute, Evdev.Absolute.y): slots[0].y = event.value
    case (Evdev.key, _): applyKey(event.code, value: event.value)
    case (Evdev.sync, Evdev.Sync.contactReport): contactReports += 1
    case (Evdev.sync, Evdev.Sync.dropped): hasLostEvents = true
    default: break
    }
  }

  mutating func finishFrame(at time: Microseconds) {
    followButton(at: time)
    let loadBeforeClick = isButtonDown && isNewClick && !hasLostEvents ? frame.hardestFinger?.load ?? 0 : nil
    frame.time = time
    frame.followsLoss = hasLostEvents

    mayHaveGhosts = mayHaveGhosts || hasLostEvents
    if mayHaveGhosts && isTouching == false {
      for index in 0..<slotsInUse { slots[index].trackingID = -1 }
      mayHaveGhosts = false
    }

    var touching = 0
    var hovering = 0
    var wholeLoad = 0.0
    highestLoad = 0
    for index in 0..<slotsInUse {
      if touches(slots[index]) {
        let contact = contact(in: slots[index], at: time)
        slots[index].contact = contact
        // Mostly the same fingers are down as a frame ago, and writing over them is cheaper than starting afresh.
        if touching < frame.contacts.count {
          frame.contacts[touching] = contact
        } else {
          frame.contacts.append(contact)
        }
        touching += 1
        wholeLoad += contact.load
        highestLoad = max(highestLoad, contact.load)
      } else {
        slots[index].contact = nil
        if slots[index].trackingID >= 0 { hovering += 1 }
      }
    }
    if touching < frame.contacts.count { frame.contacts.removeLast(frame.contacts.count - touching) }
    let keyedFingers = max(7 - fingerKeys.leadingZeroBitCount, contactReports)
    frame.untrackedFingers = frame.contacts.isEmpty ? 0 : max(keyedFingers - hovering - frame.contacts.count, 0)
    if touching > 1 && mayShareForce { sharedForce.apportion(in: &frame) }
    clickBounds = loadBeforeClick.map { ($0, sharedForce.isShared ? highestLoad : wholeLoad) }
    contactReports = 0
    isNewClick = false
    hasLostEvents = false
    hasKeyRelease = false
  }

  private mutating func followButton(at time: Microseconds) {
    if let click = frame.click, !isButtonDown || isNewClick {
      doubleClickEnd = time - click.time <= Click.longestRepeat ? time + Click.longestRepeat : .min
      frame.click = nil
    }
    if isButtonDown && isNewClick {
      frame.click = Click(serial: nextSerial(), time: time, isRepeat: time <= doubleClickEnd)
    }
  }

  private mutating func applyToSlot(_ event: InputEvent) {
    if event.code == Evdev.Absolute.slot { currentSlot = Int(event.value) }
    guard slots.indices.contains(currentSlot) else { return }
    switch event.code {
    case Evdev.Absolute.slotX: slots[currentSlot].x = event.value
    case Evdev.Absolute.slotY: slots[currentSlot].y = event.value
    case Evdev.Absolute.slotPressure: slots[currentSlot].pressure = event.value
    case Evdev.Absolute.slotDistance: slots[currentSlot].distance = event.value
    case Evdev.Absolute.slotSize: slots[currentSlot].size = event.value
    case Evdev.Absolute.slotTool: slots[currentSlot].tool = event.value
    case Evdev.Absolute.trackingID where event.value != slots[currentSlot].trackingID:
      // A new id over a live one: the lift between them never arrived.
      if event.value >= 0 && slots[currentSlot].trackingID >= 0 { hasLostEvents = true }
      slots[currentSlot].trackingID = event.value
      slots[currentSlot].contact = nil
      slotsInUse = max(slotsInUse, currentSlot + 1)
    default: break
    }
  }

  private mutating func applyKey(_ key: UInt16, value: Int32) {
    let isDown = value != 0
    hasKeyRelease = hasKeyRelease || !isDown
    func count(fingers: UInt8) { fingerKeys = isDown ? fingerKeys | 1 << fingers : fingerKeys & ~(1 << fingers) }
    switch key {
    case Evdev.Key.left:
      // 2 is auto-repeat. A second 1 is a new click whose release was lost.
      isNewClick = isNewClick || (isDown && (value == 1 || !isButtonDown))
      isButtonDown = isDown
    case Evdev.Key.touch:
      // Whatever was tracked until now only hovered.
      if isDown && isTouching != true { for index in 0..<slotsInUse { slots[index].contact = nil } }
      isTouching = isDown
    case Evdev.Key.oneFinger: count(fingers: 1)
    case Evdev.Key.twoFingers: count(fingers: 2)
    case Evdev.Key.threeFingers: count(fingers: 3)
    case Evdev.Key.fourFingers: count(fingers: 4)
    case Evdev.Key.fiveFingers: count(fingers: 5)
    default: break
    }
  }

  private func touches(_ slot: Slot) -> Bool {
    if usesSlots { return slot.trackingID >= 0 && slot.distance <= 0 && (isTouching != false || !hasTouchKey) }
    return hasTouchKey ? isTouching == true : fingerKeys != 0 || load(of: slot) > 0
  }

  private func load(of slot: Slot) -> Double {
    max(pressureAxis?.share(of: hasSlotPressure ? slot.pressure : sharedPressure) ?? 0, 0)
  }

  private mutating func contact(in slot: Slot, at time: Microseconds) -> Contact {
    let position = Point(x: xAxis.share(of: slot.x) * size.x, y: yAxis.share(of: slot.y) * size.y)
    var contact =
      slot.contact
      ?? Contact(
        serial: nextSerial(), landedAt: time, position: position,
        positionAtLanding: position, positionAtClick: position, atLastRise: .init(position: position))
    contact.load = load(of: slot)
    if slot.tool == Evdev.palmTool || slot.size > palmSize { contact.isPalm = true }
    contact.position = position
    if let click = frame.click { contact.follow(click, at: time) }
    if time - contact.landedAt <= settlingTime { contact.landingForce = max(contact.landingForce, contact.force) }
    return contact
  }

  private mutating func nextSerial() -> Int {
    lastSerial += 1
    return lastSerial
  }
}

extension DeviceKind {
  /// How long the contact area takes to grow to its resting size after touch-down.
  package var settlingTime: Microseconds { self == .touchpad ? 300_000 : 200_000 }
}
