import Glibc

/// These go by bytes. Going by characters would be most of a look-up's time.
extension String {
  /// What is before and after the first `separator`.
  func cut(at separator: String) -> (String, String)? {
    var text = self
    return text.withUTF8 { bytes in
      bytes.range(of: separator, from: 0).map {
        (
          String(decoding: bytes[..<$0.lowerBound], as: UTF8.self),
          String(decoding: bytes[$0.upperBound...], as: UTF8.self)
        )
      }
    }
  }

  func replacing(_ old: String, by new: String) -> String {
    cut(at: old).map { ([$0] + $1.pieces(between: old)).joined(separator: new) } ?? self
  }

  func pieces(between separator: String) -> [String] {
    var text = self
    return text.withUTF8 { bytes in
      var (pieces, start) = ([String](), 0)
      while let found = bytes.range(of: separator, from: start) {
        pieces.append(String(decoding: bytes[start..<found.lowerBound], as: UTF8.self))
        start = found.upperBound
      }
      pieces.append(start == 0 ? self : String(decoding: bytes[start...], as: UTF8.self))
      return pieces
    }
  }
}

extension UnsafeBufferPointer<UInt8> {
  fileprivate func range(of wanted: String, from start: Int) -> Range<Int>? {
    guard let base = baseAddress, let initial = wanted.utf8.first else { return nil }
    var next = start
    while let found = memchr(base + next, Int32(initial), count - next) {
      let index = UnsafeRawPointer(found) - UnsafeRawPointer(base)
      if self[index...].starts(with: wanted.utf8) { return index..<index + wanted.utf8.count }
      next = index + 1
    }
    return nil
  }
}
