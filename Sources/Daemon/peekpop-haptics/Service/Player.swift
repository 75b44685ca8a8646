import Glibc
import PeekPopHaptics
import PeekPopProtocol
import PeekPopSystem

/// Writes pulses to one pad. A write to hidraw can block for seconds, so each pad has a thread of its own.
final class Player {
  /// The pipe to the thread, which ends when the player goes and the pipe closes.
  private let orders: FileDescriptor

  init(_ motor: any Motor, log: Log) throws(SystemError) {
    let pipe = try FileDescriptor.pipe()
    orders = pipe.writing
    orders.setNonBlocking()
    try PlayerThread(orders: pipe.reading, motor: motor, log: log).start()
  }

  /// Never waits. If the pipe is full, the pulse would be late anyway.
  func play(_ tick: Tick) {
    let order = Order(pulse: tick.pulse, strength: tick.strength, time: tick.time)
    _ = withUnsafeBytes(of: order) { write(orders.raw, $0.baseAddress, $0.count) }
  }
}

private struct Order: BitwiseCopyable {
  var pulse = Pulse.detent
  var strength = PulseStrength.light
  var time: Microseconds = 0
}

private final class PlayerThread {
  private let orders: FileDescriptor
  private let motor: any Motor
  private let log: Log
  private var pacing = Pacing()

  init(orders: FileDescriptor, motor: any Motor, log: Log) {
    self.orders = orders
    self.motor = motor
    self.log = log
  }

  func start() throws(SystemError) {
    let reference = Unmanaged.passRetained(self)
    var thread = pthread_t()
    let code = pthread_create(
      &thread, nil,
      { pointer in
        if let pointer { Unmanaged<PlayerThread>.fromOpaque(pointer).takeRetainedValue().run() }
        return nil
      }, reference.toOpaque())
    guard code == 0 else {
      reference.release()
      throw SystemError("start a thread", code: code)
    }
    pthread_detach(thread)
  }

  private func run() {
    var order = Order()
    while withUnsafeMutableBytes(of: &order, orders.read(into:)) == .bytes(MemoryLayout<Order>.size) { play(order) }
  }

  private func play(_ order: Order) {
    while true {
      switch pacing.verdict(isDetent: order.pulse == .detent, causedAt: order.time, now: monotonicTime()) {
      case .play: return send(order)
      case .wait(let delay): usleep(useconds_t(delay))
      case .drop: return
      }
    }
  }

  private func send(_ order: Order) {
    do { try motor.play(order.pulse, order.strength) } catch { log(.warning, "\(error)") }
    pacing.played(at: monotonicTime())
  }
}
