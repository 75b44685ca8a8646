import CUdev
import PeekPopSystem

/// Becomes readable when udev has dealt with a node: it came, it went, or its permissions may have changed.
final class NodeMonitor {
  private let context = udev_new()
  private let monitor: OpaquePointer?

  init(subsystem: String) throws(SystemError) {
    monitor = udev_monitor_new_from_netlink(context, "udev")
    guard monitor != nil, udev_monitor_filter_add_match_subsystem_devtype(monitor, subsystem, nil) >= 0,
      udev_monitor_enable_receiving(monitor) >= 0
    else { throw SystemError("listen to udev") }
  }

  deinit {
    udev_monitor_unref(monitor)
    udev_unref(context)
  }

  var descriptor: Int32 { udev_monitor_get_fd(monitor) }

  /// Discards the announcements. The service looks at all pads again, so a lost one does no harm.
  func drain() {
    while let device = udev_monitor_receive_device(monitor) { udev_device_unref(device) }
  }
}
