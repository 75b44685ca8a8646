import CGIO
import PeekPopBindings

/// Reads the word and the link at the end of a hit test's path.
struct TextReader {
  /// How many characters are read on each side of the pointer.
  private static let reach: Int32 = 64

  private let test: HitTest

  init(_ test: HitTest) { self.test = test }

  func read(_ path: [Accessible]) -> Target {
    guard let leaf = path.last else { return Target() }
    let lineage = test.lineage(of: path).map { (node: $0, role: $0.role) }
    // An object that does not tell its role could be a password field.
    guard !lineage.contains(where: { $0.role == .passwordText }), lineage.first?.role != .invalid else {
      return Target()
    }

    var target = Target()
    // A GTK 3 tab is also the ancestor of all that is on its page.
    let clickable = lineage.first { $0.role == .link || Role.controls.contains($0.role) && test.isOn($0.node) }
    if let clickable, clickable.role == .link {
      target.link = clickable.node.address.flatMap(Self.absoluteAddress)
      if target.link == nil { return target }
    } else if let clickable {
      // A search field that suggests as one types is a combo box.
      guard clickable.role == .comboBox, leaf.states.contains(.editable) else { return target }
    }

    // In Qt the innermost object is the viewport of the one that has the text.
    guard let (text, role) = lineage.prefix(test.toolkit == .qt ? 2 : 1).first(where: { $0.node.implements("Text") }),
      let offset = offset(in: text, role: role)
    else { return target }
    target.word = word(at: offset, in: text)
    if target.link == nil, test.toolkit == .other, text.implements("Hypertext") {
      target.link = text.link(at: offset)?.address.flatMap(Self.absoluteAddress)
    }
    return target
  }

  /// Nil for an address that means nothing outside its page.
  static func absoluteAddress(_ text: String) -> String? {
    guard let scheme = String(taking: g_uri_parse_scheme(text))?.lowercased(), scheme != "javascript",
      !text.unicodeScalars.contains(where: { $0.properties.generalCategory == .control })
    else { return nil }
    return text
  }

  /// Over blank space toolkits give the nearest character, so it must be seen to lie under the pointer.
  private func offset(in node: Accessible, role: Role) -> Int32? {
    guard let offset = node.offset(at: test.finePoint) ?? offsetByExtents(in: node) else { return nil }
    // A GTK 4 label is exact, while its extents are wrong after the first character that is not ASCII.
    if test.toolkit == .gtk4 && role == .label { return offset }
    // Qt gives the nearest gap between characters, which may be the one after.
    return [offset, offset - 1].first {
      $0 >= 0 && node.extents(ofCharacter: $0)?.contains(test.finePoint, margin: 1) == true
    }
  }

  /// A GTK 3 entry finds no character at any point, but does tell where each one is.
  private func offsetByExtents(in node: Accessible) -> Int32? {
    guard test.toolkit == .other, node.states.contains(.singleLine), var high = node.characterCount else { return nil }
    var low: Int32 = 0
    while low < high {
      let middle = low + (high - low) / 2
      guard let box = node.extents(ofCharacter: middle) else { return nil }
      if box.x + box.width <= test.point.x { low = middle + 1 } else { high = middle }
    }
    return low < .max / 2 ? low : nil
  }

  /// The two sides are read apart, so that it does not matter what the toolkit's offsets count.
  private func word(at offset: Int32, in node: Accessible) -> String? {
    guard let count = node.characterCount, offset < count,
      let before = node.text(from: max(offset - Self.reach, 0), to: offset),
      let after = node.text(from: offset, to: min(offset + Self.reach, count))
    else { return nil }
    return Words.word(between: before, and: after) {
      // Browsers have a dictionary for this. Qt calls each ideograph a word.
      node.word(at: offset).flatMap { test.toolkit == .browser || $0.count > 1 ? $0 : nil }
    }
  }
}
