import PeekPopModel

/// The most telling first: a link has a word in it too, and says more.
package let detectors: [any Detector] = [ObjectDetector(), AddressDetector(), ValueDetector(), WordDetector()]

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
    return ValueDetector.value(in: self)?.span ?? (token?.isTechnical == true ? token?.span : PressedText(self)?.span)
  }
}
