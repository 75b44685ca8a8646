import PeekPopGLib

/// Makes the calls of one background task. None waits beyond the task's time, and the last failure is kept.
final class BusClient {
  let bus: MessageBus
  let task: BackgroundTask
  /// Names the call and the kind of error. An app's own message could quote its text.
  private(set) var lastFailure: String?
  var layout: WindowLayout?

  init(_ bus: MessageBus, for task: BackgroundTask) {
    self.bus = bus
    self.task = task
  }

  func call(_ object: MessageBus.Object, _ interface: String, _ method: String, _ arguments: [Variant] = []) -> Variant?
  {
    let timeout = task.millisecondsLeft
    guard timeout > 0 else { return nil }
    let ask = { [self] () -> Variant? in
      do throws(GLibError) {
        return try bus.call(object, interface, method, arguments, timeoutMilliseconds: timeout)
      } catch {
        lastFailure = "\(method) failed with \(error.remoteName ?? "no answer")"
        return nil
      }
    }
    guard let layout else { return ask() }
    return layout.answer(to: method, arguments, of: object, ask: ask)
  }

  func property(of object: MessageBus.Object, _ interface: String, _ name: String) -> Variant? {
    call(object, "org.freedesktop.DBus.Properties", "Get", [.string(interface), .string(name)])?[0]?[0]
  }

  func owner(of name: String) -> String? {
    call(MessageBus.daemon, MessageBus.daemon.owner, "GetNameOwner", [.string(name)])?[0]?.string
  }

  func process(behind name: String) -> Int32? {
    let reply = call(MessageBus.daemon, MessageBus.daemon.owner, "GetConnectionUnixProcessID", [.string(name)])
    return reply?[0]?.uint32.flatMap(Int32.init(exactly:))
  }
}
