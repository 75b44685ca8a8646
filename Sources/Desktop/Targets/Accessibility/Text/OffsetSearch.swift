/// Finds the character at a point from extents alone, for apps whose own answer is wrong or unsafe to ask for.
///
/// It halves the stretch, and does not assume a direction of writing or a single column.
///
/// - Parameter extents: The box around a stretch.
func searchOffset(at point: Pixel, in stretch: Range<Int32>, extents: (Range<Int32>) -> Box?) -> Int32? {
  guard !stretch.isEmpty, extents(stretch)?.contains(point) == true else { return nil }
  guard stretch.count > 1 else { return stretch.lowerBound }
  let middle = stretch.lowerBound + Int32(stretch.count / 2)
  return searchOffset(at: point, in: stretch.lowerBound..<middle, extents: extents)
    ?? searchOffset(at: point, in: middle..<stretch.upperBound, extents: extents)
}
