import PeekPopSystem

/// A connection after `Subscribe`. Only the input thread writes to it, and never waits for it.
final class Subscriber {
  enum State {
    case keepingUp, behind, gone, overflowed
  }

  let id: Int
  let peer: Peer
  let wantsForce: Bool
  let socket: FileDescriptor
  private(set) var state = State.keepingUp
  private var backlog = Backlog()

  init(id: Int, socket: FileDescriptor, peer: Peer, wantsForce: Bool) {
    self.id = id
    self.socket = socket
    self.peer = peer
    self.wantsForce = wantsForce
  }

  var isFinished: Bool { state == .gone || state == .overflowed }

  /// Sends whole messages, and keeps what does not fit.
  @inline(__always)
  func send(_ messages: UnsafeRawBufferPointer, key: Backlog.MergeKey? = nil) {
    switch state {
    case .keepingUp:
      let count = write(messages)
      guard count < messages.count, state != .gone else { return }
      backlog.append(UnsafeRawBufferPointer(rebasing: messages[count...]), key: nil)
      state = .behind
    case .behind:
      backlog.append(messages, key: key)
      if backlog.isOverLimit { state = .overflowed }
    case .gone, .overflowed:
      break
    }
  }

  func flush() {
    guard state == .behind else { return }
    backlog.removeSent(backlog.bytes.withUnsafeBytes(write))
    if backlog.isEmpty { state = .keepingUp }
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
