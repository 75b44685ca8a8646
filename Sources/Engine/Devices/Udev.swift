import CUdev
import Glibc
import PeekPopDetection
import PeekPopSystem

/// An event node that udev has classed as a touchpad, touchscreen or pen, and that the desktop does not ignore.
package struct TouchNode: Equatable, Sendable {
  /// Unlike the node's path, this is never given to another device.
  package var sysfsPath: String
  package var path: String
  package var name: String
  package var seat = "seat0"
  package var calibration: CalibrationMatrix?
  package var isInternal: Bool?
  /// Reading such a node would reveal keystrokes, so the udev rule leaves it closed.
  package var isAlsoKeyboard = false

  /// A node that someone named, without udev.
  package init(path: String) {
    sysfsPath = path
    self.path = path
    name = path
  }
}

/// Finds touch devices and follows their coming and going. libudev ties it to the thread that made it.
package final class Udev {
  package enum Change {
    /// Added, or changed by a rule or the hardware database.
    case present(TouchNode)
    case absent(sysfsPath: String)
    /// Announcements were lost, so list the nodes again.
    case overflow
  }

  private let context: OpaquePointer
  private var monitor: OpaquePointer?

  package init() throws(SystemError) {
    guard let context = udev_new() else { throw SystemError("use libudev") }
    self.context = context
  }

  deinit {
    udev_monitor_unref(monitor)
    udev_unref(context)
  }

  /// Starts following changes, and returns the descriptor to wait on. Call it before `nodes`, to miss nothing.
  package func startMonitor() throws(SystemError) -> Int32 {
    monitor = udev_monitor_new_from_netlink(context, "udev")
    guard let monitor, udev_monitor_filter_add_match_subsystem_devtype(monitor, "input", nil) >= 0,
      udev_monitor_enable_receiving(monitor) >= 0
    else { throw SystemError("listen to udev") }
    return udev_monitor_get_fd(monitor)
  }

  package func nextChange() -> Change? {
    errno = 0
    guard let device = udev_monitor_receive_device(monitor) else { return errno == ENOBUFS ? .overflow : nil }
    defer { udev_device_unref(device) }
    if string(udev_device_get_action(device)) != "remove", let node = TouchNode(device) { return .present(node) }
    return .absent(sysfsPath: string(udev_device_get_syspath(device)) ?? "")
  }

  /// The nodes that udev has finished with. The others will be announced.
  package func nodes() throws(SystemError) -> [TouchNode] {
    guard let search = udev_enumerate_new(context) else { throw SystemError("list input devices") }
    defer { udev_enumerate_unref(search) }
    udev_enumerate_add_match_subsystem(search, "input")
    udev_enumerate_add_match_sysname(search, "event*")
    let status = udev_enumerate_scan_devices(search)
    guard status >= 0 else { throw SystemError("list input devices", code: -status) }
    guard let first = udev_enumerate_get_list_entry(search) else { return [] }
    return sequence(first: first, next: { udev_list_entry_get_next($0) }).compactMap { entry in
      guard let device = udev_device_new_from_syspath(context, udev_list_entry_get_name(entry)) else { return nil }
      defer { udev_device_unref(device) }
      return TouchNode(device)
    }
  }
}

extension TouchNode {
  fileprivate init?(_ device: OpaquePointer) {
    func property(_ name: String) -> String? { string(udev_device_get_property_value(device, name)) }
    func isClassed(_ kind: String) -> Bool { property("ID_INPUT_" + kind) == "1" }
    guard string(udev_device_get_sysname(device))?.hasPrefix("event") == true,
      isClassed("TOUCHPAD") || isClassed("TOUCHSCREEN") || (isClassed("TABLET") && !isClassed("TABLET_PAD")),
      (property("LIBINPUT_IGNORE_DEVICE") ?? "0") == "0",
      let path = string(udev_device_get_devnode(device)), let sysfsPath = string(udev_device_get_syspath(device))
    else { return nil }
    self.init(path: path)
    self.sysfsPath = sysfsPath
    name = udev_device_get_parent(device).flatMap { string(udev_device_get_sysattr_value($0, "name")) } ?? path
    seat = property("ID_SEAT") ?? seat
    calibration = property("LIBINPUT_CALIBRATION_MATRIX").flatMap(CalibrationMatrix.init(property:))
    isInternal = property("ID_INPUT_TOUCHPAD_INTEGRATION").map { $0 == "internal" }
    isAlsoKeyboard = isClassed("KEYBOARD")
  }
}

private func string(_ text: UnsafePointer<CChar>?) -> String? { text.map { String(cString: $0) } }
