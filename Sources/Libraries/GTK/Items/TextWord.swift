import CGTK
import PeekPopGLib
import PeekPopKit

/// A word in a `GtkTextView` or a `GtkLabel`. Offsets count Unicode scalars, as GTK does.
public struct TextWord {
  /// The word.
  public let text: String
  /// The offset of the character that was pressed.
  public let pressedOffset: Int
  /// The word's bounds in the widget, for a preview's source.
  public let rect: Rect?
}

extension Widget {
  /// The word at a point of this text view or label. Nil between words, and in any other widget.
  public func word(at point: Point) -> TextWord? {
    let x = Int32(point.x.clamped(-1e6, 1e6))
    let y = Int32(point.y.clamped(-1e6, 1e6))
    if isInstance(of: gtk_text_view_get_type()) { return wordInView(x: x, y: y) }
    return isInstance(of: gtk_label_get_type()) ? wordInLabel(x: x, y: y) : nil
  }

  /// The rectangle around some characters of this text view or label. Nil if it has none of them.
  public func rect(ofText offsets: Range<Int>) -> Rect? {
    let isView = isInstance(of: gtk_text_view_get_type())
    guard isView || isInstance(of: gtk_label_get_type()) else { return nil }
    let count =
      isView
      ? Int(gtk_text_buffer_get_char_count(gtk_text_view_get_buffer(cast())))
      : g_utf8_strlen(gtk_label_get_text(opaque), -1)
    // Every character counts, since a line may wrap or change direction. No window shows more than this many.
    let boxes = offsets.clamped(to: 0..<count).prefix(10_000).map { isView ? boxInView($0) : boxInLabel($0) }
    guard let left = boxes.map({ Swift.min($0.x, $0.x + $0.width) }).min(), let top = boxes.map(\.y).min(),
      let right = boxes.map({ Swift.max($0.x, $0.x + $0.width) }).max(),
      let bottom = boxes.map({ $0.y + $0.height }).max()
    else { return nil }
    return Rect(x: left, y: top, width: right - left, height: bottom - top)
  }

  private func wordInView(x: Int32, y: Int32) -> TextWord? {
    var bufferX: Int32 = 0
    var bufferY: Int32 = 0
    var start = GtkTextIter()
    gtk_text_view_window_to_buffer_coords(cast(), GTK_TEXT_WINDOW_WIDGET, x, y, &bufferX, &bufferY)
    guard gtk_text_view_get_iter_at_position(cast(), &start, nil, bufferX, bufferY) != 0,
      gtk_text_iter_inside_word(&start) != 0
    else { return nil }
    let pressed = Int(gtk_text_iter_get_offset(&start))
    var end = start
    if gtk_text_iter_starts_word(&start) == 0 { gtk_text_iter_backward_word_start(&start) }
    gtk_text_iter_forward_word_end(&end)
    let offsets = Int(gtk_text_iter_get_offset(&start))..<Int(gtk_text_iter_get_offset(&end))
    let text = String(taking: gtk_text_iter_get_text(&start, &end)) ?? ""
    return TextWord(text: text, pressedOffset: pressed, rect: rect(ofText: offsets))
  }

  private func boxInView(_ offset: Int) -> Rect {
    var iterator = GtkTextIter()
    var box = GdkRectangle()
    var x: Int32 = 0
    var y: Int32 = 0
    gtk_text_buffer_get_iter_at_offset(gtk_text_view_get_buffer(cast()), &iterator, Int32(offset))
    gtk_text_view_get_iter_location(cast(), &iterator, &box)
    gtk_text_view_buffer_to_window_coords(cast(), GTK_TEXT_WINDOW_WIDGET, box.x, box.y, &x, &y)
    return Rect(x: Double(x), y: Double(y), width: Double(box.width), height: Double(box.height))
  }

  private var layoutOrigin: (x: Int32, y: Int32) {
    var x: Int32 = 0
    var y: Int32 = 0
    gtk_label_get_layout_offsets(opaque, &x, &y)
    return (x, y)
  }

  private func wordInLabel(x: Int32, y: Int32) -> TextWord? {
    let layout = gtk_label_get_layout(opaque)
    let origin = layoutOrigin
    var byte: Int32 = 0
    var count: Int32 = 0
    let isOverText = pango_layout_xy_to_index(
      layout, (x - origin.x) &* PANGO_SCALE, (y - origin.y) &* PANGO_SCALE, &byte, nil)
    guard isOverText != 0, let text = pango_layout_get_text(layout),
      let boundaries = pango_layout_get_log_attrs_readonly(layout, &count)
    else { return nil }
    let pressed = g_utf8_pointer_to_offset(text, text + Int(byte))
    guard pressed < count, let start = (0...pressed).last(where: { boundaries[$0].is_word_start != 0 }),
      let end = (start + 1..<Int(count)).first(where: { boundaries[$0].is_word_end != 0 }), pressed < end
    else { return nil }
    let word = String(taking: g_utf8_substring(text, start, end)) ?? ""
    return TextWord(text: word, pressedOffset: pressed, rect: rect(ofText: start..<end))
  }

  private func boxInLabel(_ offset: Int) -> Rect {
    let layout = gtk_label_get_layout(opaque)
    let origin = layoutOrigin
    var box = PangoRectangle()
    if let text = pango_layout_get_text(layout), let character = g_utf8_offset_to_pointer(text, offset) {
      pango_layout_index_to_pos(layout, Int32(UnsafePointer(character) - text), &box)
    }
    let scale = Double(PANGO_SCALE)
    return Rect(
      x: Double(origin.x) + Double(box.x) / scale, y: Double(origin.y) + Double(box.y) / scale,
      width: Double(box.width) / scale, height: Double(box.height) / scale)
  }
}
