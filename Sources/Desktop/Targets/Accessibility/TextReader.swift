import CGIO
import PeekPopLookup
import PeekPopModel

/// A reader of text and links. Each requirement has the usual way as its default, and a toolkit states where it differs.
protocol TextReader: AppReader {
  /// The innermost object at the point and its nearest ancestors, innermost first.
  func lineage(at probe: Probe) -> [Accessible]
  /// How many objects of the lineage may be the one with the text.
  var textDepth: Int { get }
  /// Of the character under the pointer.
  func offset(in node: Accessible, role: Role, at probe: Probe) -> Int32?
  /// In text pixels.
  func box(ofCharacter offset: Int32, in node: Accessible) -> Box?
  /// The app's own idea of a word in a script without spaces.
  func suggestedWord(at offset: Int32, in node: Accessible) -> String?
  /// For a link that is a stretch of a text, and no object of its own.
  func address(at offset: Int32, in node: Accessible) -> String?
}

extension TextReader {
  /// A link or a button is never further above its text.
  static var nearAncestors: Int { 10 }

  var textDepth: Int { 1 }

  func lineage(at probe: Probe) -> [Accessible] {
    ancestry(of: probe.path { probe.descendant(of: $0) ?? probe.showingChild(of: $0) })
  }

  func offset(in node: Accessible, role: Role, at probe: Probe) -> Int32? {
    node.offset(at: probe.textPoint).flatMap { confirmed($0, in: node, at: probe) }
  }

  func box(ofCharacter offset: Int32, in node: Accessible) -> Box? { node.extents(ofCharacter: offset) }

  /// Toolkits without a dictionary call each ideograph a word.
  func suggestedWord(at offset: Int32, in node: Accessible) -> String? {
    node.word(at: offset).flatMap { $0.count > 1 ? $0 : nil }
  }

  func address(at offset: Int32, in node: Accessible) -> String? { nil }

  func read(_ probe: Probe) throws(Miss) -> Reading { try read(lineage(at: probe), at: probe) }

  /// A path may skip levels, so the ancestors of its end are asked for.
  func ancestry(of path: [Accessible]) -> [Accessible] {
    guard let leaf = path.last else { return [] }
    return Array(sequence(first: leaf) { $0 == path.first ? nil : $0.parent }.prefix(Self.nearAncestors))
  }

  /// Over blank space toolkits give the nearest character, so it must be seen to lie under the pointer.
  func confirmed(_ offset: Int32, in node: Accessible, at probe: Probe) -> Int32? {
    // Some give the nearest gap between characters, which may be the one after.
    [offset, offset - 1].first {
      $0 >= 0 && box(ofCharacter: $0, in: node)?.contains(probe.textPoint, margin: 1) == true
    }
  }

  func read(_ nodes: [Accessible], at probe: Probe) throws(Miss) -> Reading {
    let lineage = nodes.map { (node: $0, role: $0.role) }
    // An object that does not tell its role could be a password field.
    guard let leaf = lineage.first, leaf.role != .invalid else { throw Miss("the app does not say what is there") }
    guard !lineage.contains(where: { $0.role == .passwordText }) else { throw Miss("a password field is never read") }
    guard !lineage.prefix(2).contains(where: { $0.node.isOneLineField(role: $0.role) }) else {
      throw Miss("a field of one line is never read, as it may be showing a password")
    }

    // A GTK 3 tab is also the ancestor of all that is on its page.
    guard
      let clickable = lineage.first(where: {
        $0.role == .link || Role.controls.contains($0.role) && probe.isOn($0.node)
      })
    else {
      guard let text = text(in: lineage, at: probe) else {
        throw Miss("there is no text at the pointer", allowsPixels: true)
      }
      let content = text.address.map { Hit.Content.link($0, label: text.passage) } ?? .text(text.passage)
      return Reading(content: content, box: text.box, isInTerminal: leaf.role == .terminal)
    }
    guard clickable.role == .link else { throw Miss("a button or other control keeps its click") }
    guard let address = clickable.node.address.flatMap(absoluteAddress) else {
      throw Miss("the link has no address that means anything outside its page")
    }
    return Reading(content: .link(address, label: text(in: lineage, at: probe)?.passage))
  }

  private func text(in lineage: [(node: Accessible, role: Role)], at probe: Probe) -> (
    passage: Passage, address: String?, box: Box?
  )? {
    let reach = Int32(Passage.reach)
    // The two sides are read apart, so that it does not matter what the toolkit's offsets count.
    guard let (node, role) = lineage.prefix(textDepth).first(where: { $0.node.implements("Text") }),
      let offset = offset(in: node, role: role, at: probe), let count = node.characterCount, offset < count,
      let before = node.text(from: max(offset - reach, 0), to: offset),
      let after = node.text(from: offset, to: min(offset + reach, count))
    else { return nil }
    let suggestion = after.first?.isASCII == false ? suggestedWord(at: offset, in: node) : nil
    let passage = Passage(before: before, after: after, suggestedWord: suggestion)
    let ends = passage.pressedSpan.map {
      [$0.lowerBound, $0.upperBound - 1].compactMap { box(ofCharacter: offset + Int32($0), in: node) }
    }
    return (
      passage, address(at: offset, in: node).flatMap(absoluteAddress),
      ends.flatMap(Box.init(line:))?.divided(by: probe.density)
    )
  }

  /// A browser gathers each kind of fact about its pages when it is first asked for one, and until then answers with
  /// nothing. So the first press of each kind asks again for a while.
  ///
  /// - Parameter find: Gives the lineage, and may correct the probe.
  func readWhileWarmingUp(_ probe: Probe, find: (inout Probe) -> [Accessible]) throws(Miss) -> Reading {
    let task = probe.frame.task
    while true {
      var probe = probe
      let lineage = find(&probe)
      let outcome = Result { () throws(Miss) in try read(lineage, at: probe) }
      let isLastTry = task.millisecondsLeft < 200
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

/// Nil for an address that means nothing outside its page.
func absoluteAddress(_ text: String) -> String? {
  guard let scheme = String(taking: g_uri_parse_scheme(text))?.lowercased(), scheme != "javascript",
    !text.unicodeScalars.contains(where: { $0.properties.generalCategory == .control })
  else { return nil }
  return text
}

extension Accessible {
  /// A password field that shows its text tells nothing to set it apart from any other such field.
  fileprivate func isOneLineField(role: Role) -> Bool {
    guard Role.fields.contains(role) else { return false }
    let states = states
    return !states.contains(.multiLine) && !states.isDisjoint(with: [.editable, .singleLine])
  }
}
