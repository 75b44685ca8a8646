import CGIO
import PeekPopLookup
import PeekPopModel

/// A reader of text and links. Each requirement has the usual way as its default, and a toolkit states where it differs.
protocol TextReader: AppReader {
  /// How many objects of the lineage may be the one with the text.
  var textDepth: Int { get }
  var countsUTF16: Bool { get }
  /// Most toolkits name the user's own language for any text.
  var tellsLanguage: Bool { get }

  /// Whether an object that calls itself a field of one line has several.
  func hasLines(_ node: Accessible) -> Bool
  /// The innermost object at the point and its nearest ancestors, innermost first.
  func lineage(at probe: Probe) -> [Accessible]
  /// Of the character under the pointer.
  func offset(in node: Accessible, role: Role, at probe: Probe) -> Int32?
  /// In text pixels.
  func box(ofCharacter offset: Int32, in node: Accessible) -> Box?
  func text(in node: Accessible, from start: Int32, to end: Int32) -> String?
  func excerpt(at offset: Int32, in node: Accessible) -> Excerpt<Accessible>?
  func selection(in node: Accessible) -> Range<Int32>?
  /// For a link that is a stretch of a text, and no object of its own.
  func address(at offset: Int32, in node: Accessible) -> String?
}

extension TextReader {
  /// A link or a button is never further above its text.
  static var nearAncestors: Int { 10 }

  var textDepth: Int { 1 }
  var countsUTF16: Bool { false }
  var tellsLanguage: Bool { false }

  func hasLines(_ node: Accessible) -> Bool { false }

  func lineage(at probe: Probe) -> [Accessible] { ancestry(of: probe.plainPath()) }

  func offset(in node: Accessible, role: Role, at probe: Probe) -> Int32? {
    node.offset(at: probe.textPoint).flatMap { confirmed($0, in: node, at: probe) }
  }

  func box(ofCharacter offset: Int32, in node: Accessible) -> Box? { node.extents(ofCharacter: offset) }

  func text(in node: Accessible, from start: Int32, to end: Int32) -> String? { node.text(from: start, to: end) }

  func excerpt(at offset: Int32, in node: Accessible) -> Excerpt<Accessible>? { ownExcerpt(at: offset, in: node) }

  func selection(in node: Accessible) -> Range<Int32>? { node.selectedText }

  func address(at offset: Int32, in node: Accessible) -> String? {
    node.implements("Hypertext") ? node.link(at: offset)?.address : nil
  }

  func read(_ probe: Probe) throws(Miss) -> Reading { try read(lineage(at: probe), at: probe) }

  /// A path may skip levels, so the ancestors of its end are asked for.
  func ancestry(of path: [Accessible]) -> [Accessible] {
    guard let leaf = path.last else { return [] }
    return Array(sequence(first: leaf) { $0 == path.first ? nil : $0.parent }.prefix(Self.nearAncestors))
  }

  /// Over blank space toolkits give the nearest character, so it must be seen to lie under the pointer.
  func confirmed(_ offset: Int32, in node: Accessible, at probe: Probe) -> Int32? {
    // Some give the nearest gap between characters, which may be the one after.
    let boxes = [offset, offset - 1].filter { $0 >= 0 }.map { ($0, box(ofCharacter: $0, in: node)) }
    return [0, 1].lazy.compactMap { margin in
      boxes.first { $0.1?.contains(probe.textPoint, margin: margin) == true }?.0
    }.first
  }

  /// Of this one object. The two sides are read apart, so that it does not matter what the toolkit's offsets count.
  func ownExcerpt(at offset: Int32, in node: Accessible) -> Excerpt<Accessible>? {
    let reach = Int32(Passage.reach)
    guard let count = node.characterCount, offset < min(count, .max / 2),
      let before = text(in: node, from: max(offset - reach, 0), to: offset),
      let after = text(in: node, from: offset, to: min(offset + reach, count))
    else { return nil }
    return Excerpt(before: before, after: after, in: node, at: offset, countsUTF16: countsUTF16)
  }

  func read(_ nodes: [Accessible], at probe: Probe) throws(Miss) -> Reading {
    let lineage = nodes.map { (node: $0, role: $0.role) }
    // An object that does not tell its role could be a password field.
    guard let leaf = lineage.first, leaf.role != .invalid else { throw Miss("the app does not say what is there") }
    guard !lineage.contains(where: { $0.role == .passwordText }) else { throw Miss("a password field is never read") }
    guard !lineage.prefix(2).contains(where: { $0.node.isOneLineField(role: $0.role) && !hasLines($0.node) }) else {
      throw Miss("a field of one line is never read, as it may be showing a password")
    }

    // A GTK 3 tab is also the ancestor of all that is on its page.
    guard
      let clickable = lineage.first(where: {
        $0.role == .link || Role.controls.contains($0.role) && probe.isOn($0.node)
      })
    else {
      // After much output, VTE may tell of an empty screen.
      guard let (passage, cell, box) = passage(in: lineage, at: probe), leaf.role != .terminal || cell.scalar != "\n"
      else {
        throw Miss("there is no text at the pointer", recourse: .pixels)
      }
      let address = address(at: cell.offset, in: cell.node).flatMap(absoluteAddress)
      let content = address.map { Hit.Content.link($0, label: passage) } ?? .text(passage)
      return Reading(content, by: self, box: box, isInTerminal: leaf.role == .terminal)
    }
    guard clickable.role == .link else { throw Miss("a button or other control keeps its click") }
    guard let address = clickable.node.address.flatMap(absoluteAddress) else {
      throw Miss("the link has no address that means anything outside its page")
    }
    let label = passage(in: lineage, at: probe)
    return Reading(.link(address, label: label?.passage), by: self, box: label?.box)
  }

  private func passage(in lineage: [(node: Accessible, role: Role)], at probe: Probe) -> (
    passage: Passage, cell: Excerpt<Accessible>.Cell, box: Box?
  )? {
    guard let (node, role) = lineage.prefix(textDepth).first(where: { $0.node.implements("Text") }),
      let offset = offset(in: node, role: role, at: probe), let excerpt = excerpt(at: offset, in: node),
      let cell = excerpt[0], cell.scalar != Excerpt<Accessible>.placeholder
    else { return nil }
    var passage = excerpt.passage
    if tellsLanguage { passage.language = cell.node.language(at: cell.offset) }
    var selections: [Accessible: Range<Int32>] = [:]
    passage.selection = excerpt.selection { cell in
      if selections[cell.node] == nil { selections[cell.node] = selection(in: cell.node) ?? 0..<0 }
      return selections[cell.node]?.contains(cell.offset) == true
    }
    let ends = (passage.pressedSpan.map { [$0.lowerBound, $0.upperBound - 1] } ?? []).compactMap { excerpt[$0] }
    let box = Box(line: ends.compactMap { self.box(ofCharacter: $0.offset, in: $0.node) })
    return (passage, cell, box?.divided(by: probe.density))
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
    // Firefox tells no state at all the first time that it is asked.
    return !states.contains(.multiLine) && (role != .text || !states.isDisjoint(with: [.editable, .singleLine]))
  }
}
