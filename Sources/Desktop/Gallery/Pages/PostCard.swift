import CGTK
import PeekPopGLib
import PeekPopGTK
import PeekPopKit

/// One post of the feed. It knows where its picture and its account's name are.
final class PostCard {
  let post: Post
  let widget: Widget
  private let thumbnail: Widget
  private let caption = Widget.paragraph("").styled("post-text")
  private let heart = Widget.icon("emblem-favorite-symbolic", pixels: 16).styled("liked")

  init(_ post: Post, open: @escaping (Place) -> Void) {
    self.post = post
    thumbnail = .thumbnail(PictureView(post.photo.landscape), label: post.photo.title, height: 162) {
      open(.photo(post.photo))
    }
    gtk_label_set_markup(caption.opaque, "\(post.lead)<a href='\(post.account.id)'>\(post.mention)</a>\(post.rest)")
    caption.answer("activate-link") { _ in
      open(.account(post.account))
      return true
    }
    let title = Widget.row(.label(post.photo.title).styled("heading").expanding(vertically: false), heart)
    widget = .column(thumbnail, .column(spacing: 2, title, caption).styled("padded"))
      .sized(width: 220, height: 248).clipped("card")
    isLiked = false
  }

  var isLiked: Bool {
    get { heart.isVisible }
    set { heart.isVisible = newValue }
  }

  /// Hides the grid's whole cell, so that no gap is left.
  var isHidden = false {
    didSet { gtk_widget_get_parent(widget).isVisible = !isHidden }
  }

  func photoRect(for request: PreviewRequest) -> Rect? { widget.hit(request.point, among: [thumbnail])?.rect }

  func mentionRect(for request: PreviewRequest) -> Rect? {
    let layout = gtk_label_get_layout(caption.opaque)
    let start = Int32(post.lead.utf8.count)
    var first = PangoRectangle()
    var last = PangoRectangle()
    pango_layout_index_to_pos(layout, start, &first)
    pango_layout_index_to_pos(layout, start + Int32(post.mention.utf8.count) - 1, &last)
    var left: Int32 = 0
    var top: Int32 = 0
    gtk_label_get_layout_offsets(caption.opaque, &left, &top)
    let pixels = pango_units_to_double
    let corner = Point(x: Double(left) + pixels(first.x), y: Double(top) + pixels(first.y))
    guard let origin = caption.convert(corner, to: widget) else { return nil }
    let rect = Rect(
      x: origin.x - 3, y: origin.y - 1, width: pixels(last.x + last.width - first.x) + 6,
      height: pixels(first.height) + 2)
    let isMeant = request.trigger == .keyboard ? gtk_widget_is_focus(caption) != 0 : rect.contains(request.point)
    return isMeant ? rect : nil
  }
}
