/// Which card is wanted.
package struct CardRequest: Equatable, Sendable {
  package var subject: Subject
  package var inFull: Bool
  /// Of a document, of a video's frames, or of a word's readings.
  package var page = 0
  /// Whether the user has asked for a web page, or for a file that is on a server.
  package var mayFetch = false
  /// Whether a web page may come from this machine or its network.
  package var mayFetchLocally = false
  /// Of the monitor.
  package var scale = 1.0

  package init(_ subject: Subject, inFull: Bool = false) {
    self.subject = subject
    self.inFull = inFull
  }
}

/// A card as far as it can be had at once.
package struct Draft: Sendable {
  package let card: Card
  /// Makes the whole card, which may take seconds. It gives up once `isWanted` says no.
  package let complete: (@Sendable (_ isWanted: @escaping () -> Bool) -> Card)?

  package init(_ card: Card, complete: (@Sendable (@escaping () -> Bool) -> Card)? = nil) {
    self.card = card
    self.complete = complete
  }
}
