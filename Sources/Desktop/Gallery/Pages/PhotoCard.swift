import CGTK
import PeekPopGTK
import PeekPopKit

/// The content of a photo's preview: the picture, its title, and a note on the right.
final class PhotoCard {
  static let size = Size(width: 520, height: 390)

  let widget: Widget
  private let picture: PictureView
  private let title = Widget.label("").styled("heading")
  private let note = Widget.label("", alignment: 1).styled("dim-label")

  init(_ photo: Photo, note: String) {
    picture = PictureView(photo.landscape)
    let footer = Widget.row(spacing: 12, title.expanding(vertically: false), self.note).styled("padded")
    widget = .column(picture.widget.expanding(), footer)
    title.text = photo.title
    self.note.text = note
  }

  func show(_ landscape: Landscape, title: String, note: String) {
    picture.landscape = landscape
    self.title.text = title
    self.note.text = note
  }
}

extension Widget {
  /// A picture that can be clicked and can have the focus.
  static func thumbnail(_ picture: PictureView, label: String, height: Int32, onClick: @escaping () -> Void) -> Widget {
    button(picture.widget.sized(height: height), label: label, onClick: onClick).styled("bare")
  }
}
