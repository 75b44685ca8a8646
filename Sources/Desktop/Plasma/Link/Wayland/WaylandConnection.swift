import CWayland
import PeekPopGLib

/// A connection to the compositor, served by the main loop. It has no window, so it hears nothing unless it asks.
final class WaylandConnection {
  private let display: OpaquePointer
  private var registry: WaylandObject?
  private var globals: [String: (name: UInt32, version: UInt32)] = [:]
  private var reader: Registration?
  private var roundTrips: [Int: (callback: WaylandObject, done: Deadline<Bool>)] = [:]
  private var serial = 0

  init?() {
    guard let display = wl_display_connect(nil) else { return nil }
    self.display = display
    registry = WaylandObject(wl_display_get_registry(display)) { [unowned self] opcode, arguments in
      guard opcode == 0 else { return }
      globals[String(cString: arguments[1].s)] = (arguments[0].u, arguments[2].u)
    }
    reader = .whenReadable(wl_display_get_fd(display)) { [weak self] in self?.read() }
    wl_display_flush(display)
  }

  deinit {
    reader = nil
    registry = nil
    wl_display_disconnect(display)
  }

  var isBroken: Bool { reader == nil }

  /// Nil if the compositor does not offer that version, or not to this program.
  func bind(
    _ interface: UnsafePointer<wl_interface>, version: UInt32, destructor: UInt32,
    onEvent: @escaping WaylandObject.Handler = { _, _ in }
  ) -> WaylandObject? {
    guard let global = globals[String(cString: interface.pointee.name)], global.version >= version else { return nil }
    let proxy = wl_registry_bind(registry?.proxy, global.name, interface, version)
    return WaylandObject(OpaquePointer(proxy), destructor: destructor, on: self, onEvent: onEvent)
  }

  /// Calls `done` once the compositor has answered all requests so far, or with false if it takes too long.
  func roundTrip(_ done: @escaping (Bool) -> Void) {
    serial += 1
    let deadline = Deadline(KWin.patience, otherwise: false) { [self, serial] isAnswered in
      roundTrips[serial] = nil
      done(isAnswered)
    }
    let callback = WaylandObject(wl_display_sync(display)) { _, _ in runLater { deadline.meet(with: true) } }
    roundTrips[serial] = callback.map { ($0, deadline) }
    flush()
  }

  func flush() { wl_display_flush(display) }

  private func read() {
    let hasRead = wl_display_prepare_read(display) != 0 || wl_display_read_events(display) == 0
    if !hasRead || wl_display_dispatch_pending(display) < 0 { reader = nil }
  }
}

/// An object of the Wayland protocol. It is destroyed with its last reference.
final class WaylandObject {
  typealias Handler = (_ opcode: UInt32, _ arguments: UnsafeMutablePointer<wl_argument>) -> Void

  let proxy: OpaquePointer
  private let destructor: UInt32?
  private let connection: WaylandConnection?
  private let onEvent: Handler

  /// `destructor` is the opcode of the request that destroys the object, if it has one.
  init?(
    _ proxy: OpaquePointer?, destructor: UInt32? = nil, on connection: WaylandConnection? = nil,
    onEvent: @escaping Handler
  ) {
    guard let proxy else { return nil }
    self.proxy = proxy
    self.destructor = destructor
    self.connection = connection
    self.onEvent = onEvent
    let dispatch: wl_dispatcher_func_t = { object, _, opcode, _, arguments in
      guard let object, let arguments else { return 0 }
      Unmanaged<WaylandObject>.fromOpaque(object).takeUnretainedValue().onEvent(opcode, arguments)
      return 0
    }
    wl_proxy_add_dispatcher(proxy, dispatch, Unmanaged.passUnretained(self).toOpaque(), nil)
  }

  deinit {
    if let destructor { request(destructor) }
    wl_proxy_destroy(proxy)
    connection?.flush()
  }

  /// Sends a request that has no arguments.
  func request(_ opcode: UInt32) { _ = marshal(opcode, making: nil) }

  /// Sends a request whose one argument is a new object.
  func make(
    _ interface: UnsafePointer<wl_interface>, by opcode: UInt32, destructor: UInt32, onEvent: @escaping Handler
  ) -> WaylandObject? {
    WaylandObject(marshal(opcode, making: interface), destructor: destructor, on: connection, onEvent: onEvent)
  }

  private func marshal(_ opcode: UInt32, making interface: UnsafePointer<wl_interface>?) -> OpaquePointer? {
    var argument = wl_argument()
    return wl_proxy_marshal_array_flags(proxy, opcode, interface, wl_proxy_get_version(proxy), 0, &argument)
  }
}
