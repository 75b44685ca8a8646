/// What a subscriber's socket has had no room for.
struct Backlog {
  /// Some 400 events, beyond what the kernel holds for the socket.
  static let limit = 64 << 10

  struct MergeKey: Equatable {
    var channel: Int
    var kind: MessageKind
  }

  private(set) var bytes: [UInt8] = []
  /// The messages at the end of `bytes` that a later one may replace.
  private var mergeable: [(key: MergeKey, length: Int)] = []

  /// Takes all its room at once, on the main thread. Pages that are never written cost no memory.
  init() {
    bytes.reserveCapacity(Self.limit)
    mergeable.reserveCapacity(16)
  }

  var isEmpty: Bool { bytes.isEmpty }

  /// A message with a key replaces the last one with that key, unless one without a key has come since.
  ///
  /// - Returns: False if there is no room.
  mutating func append(_ message: UnsafeRawBufferPointer, key: MergeKey?) -> Bool {
    guard bytes.count + message.count <= Self.limit else { return false }
    if let key {
      if let index = mergeable.firstIndex(where: { $0.key == key }) {
        let start = bytes.count - length(from: index)
        bytes.removeSubrange(start..<start + mergeable.remove(at: index).length)
      }
      mergeable.append((key, message.count))
    } else {
      mergeable.removeAll(keepingCapacity: true)
    }
    bytes.append(contentsOf: message)
    return true
  }

  mutating func removeSent(_ count: Int) {
    bytes.removeFirst(count)
    // A message that is partly sent must be finished.
    while length(from: 0) > bytes.count { mergeable.removeFirst() }
  }

  private func length(from index: Int) -> Int {
    var length = 0
    for index in index..<mergeable.count { length += mergeable[index].length }
    return length
  }
}
