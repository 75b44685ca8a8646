import CWayland
import PeekPopGLib

/// A connection to the compositor for one question, served by the main loop.
///
/// It cannot be kept for the next: KWin would go on telling it of every Shift, and wake the agent.
final class WaylandConnection {
  typealias Handler = (_ opcode: UInt32, _ arguments: UnsafeMutablePointer<wl_argument>) -> Void

  private let display: OpaquePointer
  private var registry: OpaquePointer?
  private var globals: [String: (name: UInt32, version: UInt32)] = [:]
  private var handlers: [OpaquePointer: Handler] = [:]
  private var reader: Registration?

  /// Connects, and has `question` send its requests. `done` tells whether it could, and all answers came in time.
  static func ask(_ question: @escaping (WaylandConnection) -> Bool, then done: @escaping (Bool) -> Void) {
    guard let display = wl_display_connect(nil) else { return runLater { done(false) } }
    let connection = WaylandConnection(display)
    let deadline = Deadline(KWin.timeout, otherwise: false) { isAnswered in
      connection.close()
      done(isAnswered)
    }
    // Later, as the connection cannot be closed while it hands out events.
    let finish = { isAnswered in runLater { deadline.meet(with: isAnswered) } }
    connection.reader = .whenReadable(wl_display_get_fd(display)) {
      if !connection.read() { deadline.meet(with: false) }
    }
    connection.roundTrip {
      if question(connection) { connection.roundTrip { finish(true) } } else { finish(false) }
    }
  }

  private init(_ display: OpaquePointer) {
    self.display = display
    registry = adopt(wl_display_get_registry(display)) { [unowned self] opcode, arguments in
      if opcode == 0 { globals[String(cString: arguments[1].s)] = (arguments[0].u, arguments[2].u) }
    }
  }

  /// Nil if the compositor does not offer that version, or not to this program.
  func bind(
    _ interface: UnsafePointer<wl_interface>, version: UInt32, onEvent: @escaping Handler = { _, _ in }
  ) -> OpaquePointer? {
    guard let global = globals[String(cString: interface.pointee.name)], global.version >= version else { return nil }
    return adopt(OpaquePointer(wl_registry_bind(registry, global.name, interface, version)), onEvent)
  }

  /// Gives the object's events to `handler`, and destroys it with the connection.
  @discardableResult
  func adopt(_ object: OpaquePointer?, _ handler: @escaping Handler) -> OpaquePointer? {
    guard let object else { return nil }
    handlers[object] = handler
    let dispatch: wl_dispatcher_func_t = { connection, object, opcode, _, arguments in
      guard let connection, let object, let arguments else { return 0 }
      let handlers = Unmanaged<WaylandConnection>.fromOpaque(connection).takeUnretainedValue().handlers
      handlers[OpaquePointer(object)]?(opcode, arguments)
      return 0
    }
    wl_proxy_add_dispatcher(object, dispatch, Unmanaged.passUnretained(self).toOpaque(), nil)
    return object
  }

  /// Calls `done` once the compositor has answered all requests so far.
  private func roundTrip(_ done: @escaping () -> Void) {
    adopt(wl_display_sync(display)) { _, _ in done() }
    wl_display_flush(display)
  }

  private func read() -> Bool {
    let hasRead = wl_display_prepare_read(display) != 0 || wl_display_read_events(display) == 0
    return hasRead && wl_display_dispatch_pending(display) >= 0
  }

  private func close() {
    reader = nil
    for object in handlers.keys { wl_proxy_destroy(object) }
    handlers = [:]
    wl_display_disconnect(display)
  }
}
