import PeekPopGLib
import PeekPopModel
import PeekPopSystem

/// One way to write a value.
struct Notation: Sendable {
  let pattern: Pattern
  /// Nil where what matched is impossible or ambiguous.
  let meaning: @Sendable (Pattern.Match) -> Value.Meaning?

  /// It matches only between words and numbers.
  init(_ source: String, meaning: @escaping @Sendable (Pattern.Match) -> Value.Meaning?) {
    pattern = Pattern(
      #"(?<![\p{Latin}\p{Cyrillic}\d_#/+@]|[\p{L}\d][.,:-])(?:"# + source
        + #")(?![\p{Latin}\p{Cyrillic}\d_@]|[.,:/-]\d)"#)
    self.meaning = meaning
  }
}

/// Dates, measures, colours, mail addresses and phone numbers.
struct ValueDetector: Detector {
  private static let reach = 80
  private static let notations = [mail] + DateNotation.all + colours + phones

  func subject(of hit: Hit) -> Subject? {
    // One digit misread is another value.
    guard case .text(let passage) = hit.content, !hit.isFromPixels else { return nil }
    return Self.value(in: passage).map { .value($0.value) }
  }

  /// With its code points, counted from the pointer.
  static func value(in passage: Passage) -> (value: Value, span: Range<Int>)? {
    let limits = passage.selection ?? -reach..<reach
    let before = String(passage.before.unicodeScalars.suffix(-limits.lowerBound))
    let text = before + String(passage.after.unicodeScalars.prefix(limits.upperBound))
    guard text.utf8.contains(where: { (48...57).contains($0) || "#@".utf8.contains($0) }) else { return nil }
    let isOnLetter = passage.after.first?.isLetter == true
    // Who presses on the name of a unit of their own wants the word.
    for notation in notations + [MeasureNotation.notation(alsoOwnUnits: !isOnLetter)] {
      guard let match = notation.pattern.matches(in: text).first(where: { $0.range.contains(before.utf8.count) }),
        passage.selection == nil || match[0] == passage.selectedText, let meaning = notation.meaning(match)
      else { continue }
      let start = -String(decoding: before.utf8.dropFirst(match.range.lowerBound), as: UTF8.self).unicodeScalars.count
      let written = match[0].split(whereSeparator: \.isWhitespace).joined(separator: " ")
      return (Value(written, meaning), start..<start + match[0].unicodeScalars.count)
    }
    return nil
  }

  /// A prompt or a remote path has a colon after the host.
  private static let mail = Notation(
    #"[A-Za-z0-9][A-Za-z0-9._+-]{0,63}@(?:[A-Za-z0-9-]++\.)+([A-Za-z]{2,24})(?![:.]\S)"#
  ) {
    ["service", "socket", "png", "jpg", "svg", "webp"].contains($0[1]) ? nil : .mail
  }

  private static let colours = [
    // Three digits without a letter are the number of a ticket.
    Notation(#"#([0-9A-Fa-f]{6}|(?=\d{0,2}[A-Fa-f])[0-9A-Fa-f]{3}|000)"#) { match in
      let digits = match[1].count == 3 ? match[1].map { "\($0)\($0)" }.joined() : match[1]
      return Int(digits, radix: 16).map { .colour(red: $0 >> 16, green: $0 >> 8 & 255, blue: $0 & 255) }
    },
    Notation(#"rgb\( *([0-9]{1,3})[, ]+([0-9]{1,3})[, ]+([0-9]{1,3}) *\)"#) { match in
      let parts = (1...3).compactMap { UInt8(match[$0]) }.map(Int.init)
      return parts.count == 3 ? .colour(red: parts[0], green: parts[1], blue: parts[2]) : nil
    },
  ]

  /// Without a country's code, or North America's brackets, digits could be anything.
  private static let phones = [
    Notation(#"\+[1-9][0-9]*(?:[ \x{A0}-]?\([0-9]{1,4}\)[ -]?[0-9]+)?(?:[ \x{A0}-][0-9]+)*+"#) { match in
      let digits = Pattern(#"\(0\)|\D"#).replace(in: match[0])
      return (digits.hasPrefix("1") ? 11...11 : 9...15).contains(digits.count) ? .phone("+" + digits) : nil
    },
    Notation(#"\([2-9][0-9]{2}\) ?[2-9][0-9]{2}-[0-9]{4}"#) { .phone("+1" + $0[0].filter(\.isNumber)) },
  ]
}
