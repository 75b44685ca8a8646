import PeekPopModel

/// The most telling first: a link has a word in it too, and says more.
package let detectors: [any Detector] = [ObjectDetector(), AddressDetector(), WordDetector()]

/// What the app or the desktop has already named: a link, a file or an icon.
struct ObjectDetector: Detector {
  func subject(of hit: Hit) -> Subject? {
    switch hit.content {
    case .link(let address, _): .link(address)
    case .file(let path), .path(let path): .file(path)
    case .appIcon(let id): .appIcon(id: id)
    case .text: nil
    }
  }
}

extension Passage {
  /// The code points, counted from the pointer, of the word or address that it is on.
  package var pressedSpan: Range<Int>? {
    if let selection { return selection }
    let token = Token(in: self)
    if token?.isTechnical == true { return token?.span }
    guard
      let word = WordDetector.word(between: before, and: after, suggestion: suggestedWord).map({
        Array($0.unicodeScalars)
      })
    else { return nil }
    let left = Array(before.unicodeScalars)
    let text = left + after.unicodeScalars
    let start = (1 - word.count...0).first { left.count + $0 >= 0 && text[(left.count + $0)...].starts(with: word) }
    return start.map { $0..<$0 + word.count }
  }
}
