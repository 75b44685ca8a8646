import CATSPI
import PeekPopGLib

/// The interfaces Text, Hypertext and Hyperlink. Qt counts offsets in UTF-16 units, and the others in code points.
extension Accessible {
  var characterCount: Int32? { property("Text", "CharacterCount")?.int32 }
  var address: String? { Self.text(call("Hyperlink", "GetURI", [.int32(0)])?[0]) }
  var linkedObject: Accessible? { follow(call("Hyperlink", "GetObject", [.int32(0)])?[0]) }
  /// The offset of a link, or of an object's placeholder, in the text that holds it.
  var startInParent: Int32? { property("Hyperlink", "StartIndex")?.int32.flatMap { $0 >= 0 ? $0 : nil } }

  var selectedText: Range<Int32>? {
    guard call("Text", "GetNSelections")?[0]?.int32 == 1, let ends = call("Text", "GetSelection", [.int32(0)]),
      let start = ends[0]?.int32, let end = ends[1]?.int32
    else { return nil }
    return min(start, end)..<max(start, end)
  }

  func offset(at point: Pixel, in coordinates: AtspiCoordType = ATSPI_COORD_TYPE_WINDOW) -> Int32? {
    let arguments: [Variant] = [.int32(point.x), .int32(point.y), .uint32(coordinates.rawValue)]
    return call("Text", "GetOffsetAtPoint", arguments)?[0]?.int32.flatMap { $0 >= 0 && $0 < .max / 2 ? $0 : nil }
  }

  func extents(ofCharacter offset: Int32, in coordinates: AtspiCoordType = ATSPI_COORD_TYPE_WINDOW) -> Box? {
    Box(call("Text", "GetCharacterExtents", [.int32(offset), .uint32(coordinates.rawValue)]))
  }

  func extents(of stretch: Range<Int32>) -> Box? {
    let ends: [Variant] = [.int32(stretch.lowerBound), .int32(stretch.upperBound)]
    return Box(call("Text", "GetRangeExtents", ends + [.uint32(ATSPI_COORD_TYPE_WINDOW.rawValue)]))
  }

  func text(from start: Int32, to end: Int32) -> String? {
    start < end ? Self.text(call("Text", "GetText", [.int32(start), .int32(end)])?[0]) : ""
  }

  /// Nil unless it looks like a language tag, since a page may put anything there.
  func language(at offset: Int32) -> String? {
    let tag = call("Text", "GetAttributeRun", [.int32(offset), .bool(true)])?[0]?["language"]?.string ?? ""
    return (2...35).contains(tag.utf8.count)
      && tag.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-") }
      ? tag : nil
  }

  /// LibreOffice names its first link for any offset that has none, so the link's own stretch is checked.
  func link(at offset: Int32) -> Accessible? {
    guard let index = call("Hypertext", "GetLinkIndex", [.int32(offset)])?[0]?.int32, index >= 0,
      let link = follow(call("Hypertext", "GetLink", [.int32(index)])?[0]), let start = link.startInParent,
      let end = link.property("Hyperlink", "EndIndex")?.int32
    else { return nil }
    return start <= offset && offset < end ? link : nil
  }
}
