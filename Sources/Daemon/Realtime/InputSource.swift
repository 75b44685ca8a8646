import PeekPopProtocol
import PeekPopSystem

/// Where the input thread gets events: a device, or a recording of one or more.
protocol InputSource: AnyObject {
  var channels: [Channel] { get }
  var descriptor: FileDescriptor { get }
  /// Whether to call `serve` when the descriptor is readable.
  var wantsInput: Bool { get }
  /// When to call `serve` in any case.
  var wakeTime: Microseconds? { get }

  /// Feeds in what is waiting, and only then serves deadlines. Returns the time at which the source ended, if it has.
  func serve(at now: Microseconds, through broadcaster: Broadcaster) -> Microseconds?
  func subscriberArrived(at now: Microseconds)
}

/// The earlier of two times, where nil is never.
@inline(__always)
func earlier(_ first: Microseconds?, _ second: Microseconds?) -> Microseconds? {
  guard let first, let second else { return first ?? second }
  return min(first, second)
}
