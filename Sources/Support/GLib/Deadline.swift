/// Gives a reply exactly once: the one that comes in time, or else a fallback. It lives until then.
package final class Deadline<Value> {
  private var reply: ((Value) -> Void)?
  private var timer: Registration?

  /// `delay` is in microseconds.
  package init(_ delay: Int64, otherwise fallback: Value, reply: @escaping (Value) -> Void) {
    self.reply = reply
    timer = .after(delay) { self.meet(with: fallback) }
  }

  package func meet(with value: Value) {
    timer = nil
    reply.take()?(value)
  }

  func cancel() {
    timer = nil
    reply = nil
  }
}
