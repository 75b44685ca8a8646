import PeekPopProtocol

package struct Axis: Equatable, Sendable {
  package var minimum: Int32
  package var maximum: Int32
  package var fuzz: Int32
  package var flat: Int32
  /// Units per millimetre, or per gram for pressure. Zero if the device does not say.
  package var resolution: Int32

  package init(minimum: Int32 = 0, maximum: Int32 = 0, fuzz: Int32 = 0, flat: Int32 = 0, resolution: Int32 = 0) {
    self.minimum = minimum
    self.maximum = maximum
    self.fuzz = fuzz
    self.flat = flat
    self.resolution = resolution
  }

  /// Never zero, so that it can be divided by.
  package var span: Double { max(Double(maximum) - Double(minimum), 1) }

  /// 0 at the minimum and 1 at the maximum. Devices do report values outside their range.
  func share(of value: Int32) -> Double { (Double(value) - Double(minimum)) / span }
}

/// What a device node, or the head of a recording, says about the device.
package struct DeviceDescription: Equatable, Sendable {
  package var name = ""
  package var bus: UInt16 = 0
  package var vendor: UInt16 = 0
  package var product: UInt16 = 0
  package var version: UInt16 = 0
  package var properties: Set<UInt16> = []
  /// The codes of each event type.
  package var codes: [UInt16: Set<UInt16>] = [:]
  package var axes: [UInt16: Axis] = [:]
  package var seat = "seat0"
  /// From udev's `LIBINPUT_CALIBRATION_MATRIX`.
  package var calibration: CalibrationMatrix?
  /// From udev's `ID_INPUT_TOUCHPAD_INTEGRATION`, which a recording lacks.
  package var isInternal: Bool?

  package init() {}

  /// Vendor and product, such as 004c:0265.
  package var hardwareID: String { Self.hardwareID(vendor: vendor, product: product) }

  package static func hardwareID(vendor: UInt16, product: UInt16) -> String {
    [vendor, product].map { String(0x10000 + Int($0), radix: 16).dropFirst() }.joined(separator: ":")
  }

  package var isApple: Bool { vendor == 0x05ac || vendor == 0x004c }

  package var takesHapticEffects: Bool { codes[Evdev.forceFeedback]?.contains(Evdev.hapticEffect) == true }

  package func has(key: UInt16) -> Bool { codes[Evdev.key]?.contains(key) == true }
}

/// A description read as a touch device: what kind it is, and which axes to follow.
package struct TouchHardware: Equatable, Sendable {
  /// libevdev follows no more slots than this.
  private static let maximumSlots = 256

  package let description: DeviceDescription
  package let kind: DeviceKind
  /// Nil where contacts come from the single-touch axes: pens, old pads and multitouch protocol A.
  package let slotCount: Int?
  package let x: Axis
  package let y: Axis
  /// Nil if there is no usable axis.
  package let pressure: Axis?
  /// Whether each slot has a pressure of its own.
  package let hasSlotPressure: Bool
  package let profile: Profile

  /// Nil if this is no touchpad, touchscreen or pen. The kinds are told apart as udev does it.
  package init?(_ description: DeviceDescription) {
    typealias Absolute = Evdev.Absolute
    let axes = description.axes
    let isDirect = description.properties.contains(Evdev.Property.direct)
    let isAbsoluteMouse = description.has(key: Evdev.Key.left) && axes[Absolute.slotX] == nil
    // The buttons beside a tablet come with BTN_STYLUS too, but they neither touch nor press.
    let canTouch = description.has(key: Evdev.Key.touch) || axes[Absolute.pressure] != nil
    if description.has(key: Evdev.Key.toolPen) || (description.has(key: Evdev.Key.stylus) && canTouch) {
      kind = .pen
    } else if description.has(key: Evdev.Key.oneFinger) && !isDirect {
      kind = .touchpad
    } else if isDirect || (description.has(key: Evdev.Key.touch) && !isAbsoluteMouse) {
      kind = .touchscreen
    } else {
      return nil
    }

    let hasSlots = [Absolute.slot, Absolute.slotX, Absolute.slotY].allSatisfy { axes[$0] != nil }
    let usesSlots = hasSlots && kind != .pen && axes[Absolute.reserved] == nil
    // Protocol A without single-touch axes has nothing to follow, but is still listed, with that reason.
    guard let x = axes[usesSlots ? Absolute.slotX : Absolute.x] ?? axes[Absolute.slotX],
      let y = axes[usesSlots ? Absolute.slotY : Absolute.y] ?? axes[Absolute.slotY]
    else { return nil }
    func usable(_ code: UInt16) -> Axis? { axes[code].flatMap { $0.maximum > $0.minimum ? $0 : nil } }
    let slotPressure = usesSlots ? usable(Absolute.slotPressure) : nil

    self.description = description
    self.x = x
    self.y = y
    slotCount = usesSlots ? axes[Absolute.slot].map { (Int($0.maximum) + 1).clamped(to: 1...Self.maximumSlots) } : nil
    pressure = slotPressure ?? usable(Absolute.pressure)
    hasSlotPressure = slotPressure != nil
    profile = Profile.matching(description, kind: kind, pressure: pressure)
  }

  package var unitsPerGram: Int? { pressure.flatMap { $0.resolution > 0 ? Int($0.resolution) : nil } }
  package var hasButton: Bool { description.has(key: Evdev.Key.left) }
  package var isProtocolA: Bool { slotCount == nil && kind != .pen && description.axes[Evdev.Absolute.slotX] != nil }
  package var reportsPosition: Bool { slotCount != nil || description.axes[Evdev.Absolute.x] != nil }

  /// The `ABS_MT_TOUCH_MAJOR` over which a contact is a palm, if that is known.
  var palmSize: Int32? {
    if let size = profile.palmSize { return size }
    // No finger, nor a flat thumb, is 35 mm across.
    guard profile.sensing == .force, let axis = description.axes[Evdev.Absolute.slotSize], axis.resolution > 1 else {
      return nil
    }
    return Int32(clamping: 35 * Int(axis.resolution))
  }

  /// In millimetres. A resolution of 0 or 1 is a driver's placeholder, so a usual width stands in.
  package var size: Point {
    if x.resolution > 1 && y.resolution > 1 {
      return Point(x: x.span / Double(x.resolution), y: y.span / Double(y.resolution))
    }
    let width: Double = kind == .touchpad ? 100 : 280
    return Point(x: width, y: width * y.span / x.span)
  }
}

extension Comparable {
  package func clamped(to range: ClosedRange<Self>) -> Self { min(max(self, range.lowerBound), range.upperBound) }
}
