import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol
import PeekPopText

/// Stands in for a device that only the daemon can read: it has the same profile and range, and turns the
/// daemon's force events back into input. It has no positions, so a touch that the daemon ruled out is left out.
struct StandIn {
  let hardware: TouchHardware

  /// Nil for a device without pressure.
  init?(for report: DeviceReport) {
    let device = report.device
    guard let low = device.rawMinimum, let high = device.rawMaximum else { return nil }
    var description = DeviceDescription()
    let ids = device.hardwareID.split(separator: ":").compactMap { UInt16($0, radix: 16) }
    description.name = device.name
    description.vendor = ids.first ?? 0
    description.product = ids.last ?? 0
    description.axes[Evdev.Absolute.x] = Axis(maximum: 1000)
    description.axes[Evdev.Absolute.y] = Axis(maximum: 1000)
    description.axes[Evdev.Absolute.pressure] = Axis(
      minimum: Int32(clamping: low), maximum: Int32(clamping: high),
      resolution: Int32(clamping: device.unitsPerGram ?? 0))
    var keys: Set = [Evdev.Key.touch]
    if device.kind == .pen { keys.insert(Evdev.Key.toolPen) }
    if device.kind == .touchpad { keys.insert(Evdev.Key.oneFinger) }
    if device.requireClick { keys.insert(Evdev.Key.left) }
    description.codes[Evdev.key] = keys
    if device.kind == .touchscreen { description.properties = [Evdev.Property.direct] }

    // A report does not list properties, but its profile shows whether this one is there.
    var pressurePad = description
    pressurePad.properties.insert(Evdev.Property.pressurePad)
    let candidates = [description, pressurePad].compactMap(TouchHardware.init)
    let alike = candidates.first {
      Resolution(for: $0, in: .init()).report(id: "", node: nil).profile == report.profile
    }
    guard let hardware = alike ?? candidates.first else { return nil }
    self.hardware = hardware
  }

  /// One frame for a force event, and nothing for any other.
  func input(for event: Event) -> [InputEvent] {
    guard event.type == .force, let axis = hardware.pressure else { return [] }
    let isTouching = event.fingers ?? 0 > 0 && !event.isRuledOut
    let force = isTouching ? (event.force ?? 0).clamped(to: 0...1) : 0
    let pressure = Int32(clamping: Int(axis.minimum) + Int((force * axis.span).rounded()))
    let isClicking = isTouching && event.button == true
    return [
      InputEvent(time: event.time, type: Evdev.absolute, code: Evdev.Absolute.pressure, value: pressure),
      InputEvent(time: event.time, type: Evdev.key, code: Evdev.Key.touch, value: isTouching ? 1 : 0),
      // 2 is a key that goes on being down. Another 1 would be another click.
      InputEvent(time: event.time, type: Evdev.key, code: Evdev.Key.left, value: isClicking ? 2 : 0),
      .report(at: event.time),
    ]
  }
}

extension DeviceReport {
  /// The settings that the device has from any file, as the text of one.
  package var configuration: INIFile {
    let lines = settings.filter(\.isFromFile).map { "\($0.key) = \($0.value)\n" }
    let text = "[device]\nmatch-kind = \(device.kind.rawValue)\n" + lines.joined()
    return INIFile(Array(text.utf8), file: "the daemon's settings")
  }
}

extension DeviceReport.Setting {
  /// Only an origin of the form FILE:LINE has a colon.
  var isFromFile: Bool { origin.contains(":") }
}
