import Dispatch

extension DaemonClient {
  /// The events as they happen, for one reader at a time. The sequence ends only when its task is cancelled.
  public var events: some AsyncSequence<DaemonEvent, Never> & Sendable { DaemonEvents(client: self) }
}

/// Reads only when asked, so that a slow reader leaves its backlog with the daemon, which bounds it.
private struct DaemonEvents: AsyncSequence, Sendable {
  let client: DaemonClient

  func makeAsyncIterator() -> Iterator { Iterator(client: client) }

  struct Iterator: AsyncIteratorProtocol {
    let client: DaemonClient
    var pending: ArraySlice<DaemonEvent> = []

    mutating func next() async -> DaemonEvent? {
      while !Task.isCancelled {
        if pending.isEmpty { pending = client.readEvents()[...] }
        if let event = pending.popFirst() { return event }
        await waitUntilReadable()
      }
      return nil
    }

    private func waitUntilReadable() async {
      let (wakeups, continuation) = AsyncStream.makeStream(of: Void.self)
      let source = DispatchSource.makeReadSource(fileDescriptor: client.descriptor)
      source.setEventHandler { continuation.finish() }
      // The descriptor must stay open until Dispatch has let go of it.
      source.setCancelHandler { [client] in withExtendedLifetime(client) {} }
      source.activate()
      for await _ in wakeups {}
      source.cancel()
    }
  }
}
