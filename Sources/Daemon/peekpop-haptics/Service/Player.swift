import Glibc
import PeekPopHaptics
import PeekPopProtocol
import PeekPopSystem

/// Writes pulses to one pad. A write to hidraw can block for seconds, so each pad has a thread of its own.
final class Player {
  /// The pipe to the thread, which ends when the player goes and the pipe closes.
  private let orders: FileDescriptor

  init(hidrawNode: String, kind: PadKind, log: Log) throws(SystemError) {
    let pad = try FileDescriptor(path: hidrawNode, flags: O_WRONLY)
    let pipe = try FileDescriptor.pipe()
    orders = pipe.writing
    orders.setNonBlocking()
    try PlayerThread(orders: pipe.reading, pad: pad, node: hidrawNode, kind: kind, log: log).start()
  }

  /// Never waits. If the pipe is full, the pulse would be late anyway.
  func play(_ tick: Tick) {
    let order = Order(waveform: Waveform(tick.pulse, tick.strength), isDetent: tick.pulse == .detent, time: tick.time)
    _ = withUnsafeBytes(of: order) { write(orders.raw, $0.baseAddress, $0.count) }
  }
}

private struct Order: BitwiseCopyable {
  var waveform = Waveform(.detent, .light)
  var isDetent = false
  var time: Microseconds = 0
}

private final class PlayerThread {
  private let orders: FileDescriptor
  private let pad: FileDescriptor
  private let node: String
  private let kind: PadKind
  private let log: Log
  private var pacing = Pacing()

  init(orders: FileDescriptor, pad: FileDescriptor, node: String, kind: PadKind, log: Log) {
    self.orders = orders
    self.pad = pad
    self.node = node
    self.kind = kind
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
      switch pacing.verdict(isDetent: order.isDetent, causedAt: order.time, now: monotonicTime()) {
      case .play: return send(kind.report(for: order.waveform))
      case .wait(let delay): usleep(useconds_t(delay))
      case .drop: return
      }
    }
  }

  /// One call, never continued: the rest of a report would be read as another report.
  private func send(_ report: [UInt8]) {
    if write(pad.raw, report, report.count) < 0 { log(.warning, "\(SystemError("write to \(node)"))") }
    pacing.played(at: monotonicTime())
  }
}
