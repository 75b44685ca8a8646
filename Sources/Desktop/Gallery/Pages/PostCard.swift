import CGTK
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
    let start = post.lead.unicodeScalars.count
    guard let name = caption.rect(ofText: start..<start + post.mention.unicodeScalars.count),
      let label = caption.bounds(in: widget)
    else { return nil }
    let rect = Rect(x: label.x + name.x - 3, y: label.y + name.y - 1, width: name.width + 6, height: name.height + 2)
    let isMeant = request.trigger == .keyboard ? gtk_widget_is_focus(caption) != 0 : rect.contains(request.point)
    return isMeant ? rect : nil
  }
}
