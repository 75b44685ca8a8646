import PeekPopModel

/// A reader of web pages, where a link or an emphasis is an object of its own inside the text of its paragraph.
protocol PageReader: TextReader {
  /// Whether the box of a letter takes in the gap after it.
  var stretchesLetters: Bool { get }
}

extension PageReader {
  var tellsLanguage: Bool { true }
  var stretchesLetters: Bool { false }

  func address(at offset: Int32, in node: Accessible) -> String? { nil }

  func excerpt(at offset: Int32, in node: Accessible) -> Excerpt<Accessible>? { joinedExcerpt(at: offset, in: node) }

  /// Reads on into the objects around and inside `node`.
  func joinedExcerpt(at offset: Int32, in node: Accessible) -> Excerpt<Accessible>? {
    guard var excerpt = ownExcerpt(at: offset, in: node) else { return nil }
    for inner in sequence(first: node, next: \.parent).prefix(3) {
      guard inner.isInline, inner.characterCount ?? .max < Passage.reach, let start = inner.startInParent,
        let parent = inner.parent, let outer = ownExcerpt(at: start, in: parent),
        outer[0]?.scalar == Excerpt<Accessible>.placeholder
      else { break }
      excerpt.surround(with: outer)
    }
    excerpt.expand(atMost: 6) { cell in
      cell.node.link(at: cell.offset)?.linkedObject.flatMap { $0.isInline ? ownExcerpt(at: 0, in: $0) : nil }
    }
    excerpt.separate(within: 24) { near, far in
      guard let one = box(ofCharacter: near.offset, in: near.node), one.width > 0,
        let other = box(ofCharacter: far.offset, in: far.node), other.width > 0
      else { return false }
      let earlier = near.offset < far.offset ? one : other
      if stretchesLetters && near.node == far.node && earlier.width * 4 > earlier.height * 5 { return true }
      return one.isOnLine(of: other) ? one.gap(to: other) * 5 > min(one.height, other.height) : near.node != far.node
    }
    return excerpt
  }

  /// A browser gathers each kind of fact about its pages when it is first asked for one, and until then answers with
  /// nothing. So the first press of each kind asks again for a while.
  func readWhileWarmingUp(_ probe: Probe, attempt: () -> (lineage: [Accessible], outcome: Result<Reading, Miss>))
    throws(Miss) -> Reading
  {
    let task = probe.frame.task
    while true {
      let (lineage, outcome) = attempt()
      let isLastTry = task.millisecondsLeft < 200
      // A plug-in, such as the PDF viewer, never tells more.
      if lineage.first?.role == .embedded { return try outcome.get() }
      if lineage.count > 1 {
        let facts = lineage.contains { $0.role == .link } ? "links" : "text"
        if (try? outcome.get()) != nil || isLastTry { probe.apps.note(facts, of: probe.frame) }
        if probe.apps.hasNoted(facts, of: probe.frame) { return try outcome.get() }
      }
      if isLastTry { return try outcome.get() }
      task.pause(milliseconds: 40)
    }
  }
}

extension Accessible {
  /// Whether its text is part of the line around it. That of a field or a button never is.
  fileprivate var isInline: Bool {
    let role = role
    return role == .link || role == .staticText || role == .section && attribute("display") == "inline"
  }
}
