import PeekPopSystem

/// A connection that gets a stream. The main thread makes it; only the input thread writes to it, and never waits.
final class Subscriber {
  enum State {
    case keepingUp, behind, gone, overflowed
  }

  enum Topic {
    case presses, pressesAndForce, ticks
  }

  let id: Int
  let peer: Peer
  let topic: Topic
  let socket: FileDescriptor
  private(set) var state = State.keepingUp
  /// Whether it is in `Broadcaster.changed`.
  var isNoted = false
  private var backlog = Backlog()

  init(id: Int, socket: FileDescriptor, peer: Peer, topic: Topic) {
    self.id = id
    self.socket = socket
    self.peer = peer
    self.topic = topic
  }

  var isFinished: Bool { state == .gone || state == .overflowed }

  /// Sends whole messages, and keeps what does not fit.
  @inline(__always)
  func send(_ messages: UnsafeRawBufferPointer, key: Backlog.MergeKey? = nil) {
    switch state {
    case .keepingUp:
      let count = write(messages)
      guard count < messages.count, state != .gone else { return }
      state = backlog.append(UnsafeRawBufferPointer(rebasing: messages[count...]), key: nil) ? .behind : .overflowed
    case .behind:
      if !backlog.append(messages, key: key) { state = .overflowed }
    case .gone, .overflowed:
      break
    }
  }

  func flush() {
    guard state == .behind else { return }
    backlog.removeSent(backlog.bytes.withUnsafeBytes(write))
    if backlog.isEmpty && state == .behind { state = .keepingUp }
  }

  func markGone() { if !isFinished { state = .gone } }

  private func write(_ bytes: UnsafeRawBufferPointer) -> Int {
    switch socket.send(bytes) {
    case .bytes(let count): return count
    case .wouldBlock: return 0
    case .failed:
      state = .gone
      return 0
    }
  }
}
