import CGTK
import PeekPopGTK
import PeekPopKit

/// The three uses of moving sideways during a peek.
final class PanPage {
  let widget = Widget.column(spacing: 22).styled("page")
  private let context: PageContext

  init(_ context: PageContext) {
    self.context = context
    let sections = [
      ("Scrub", "Peek at an album and slide right to go through its day.", albums()),
      ("Neighbours", "Peek at a picture and slide either way to see the ones beside it.", strip()),
      ("Value", "Peek and slide to set how far night has fallen. It stays when you let go.", nightfall()),
    ]
    for (title, advice, content) in sections {
      widget.append(.column(spacing: 10, .heading(title, advice: advice), content))
    }
  }

  private func albums() -> Widget {
    let covers = zip(Album.all, [Hour.dawn, .noon, .evening, .morning]).map { thumbnail(of: $0.at($1), height: 140) }
    let row = Widget.evenRow(spacing: 14, covers)
    context.router.addPeeks(to: row) { [self] request in
      guard let (index, rect) = row.hit(request.point, among: covers) else { return nil }
      let photos = Album.all[index].photos
      return preview(of: photos, startingAt: 0, mode: .scrub(photos.indices), from: rect)
    }
    return row
  }

  private func strip() -> Widget {
    let photos = (0..<8).map { Album.all[$0 % Album.all.count].at(Hour.allCases[($0 + 3) % Hour.allCases.count]) }
    let thumbnails = photos.map { thumbnail(of: $0, height: 100) }
    let row = Widget.evenRow(spacing: 8, thumbnails)
    context.router.addPeeks(to: row) { [self] request in
      guard let (index, rect) = row.hit(request.point, among: thumbnails) else { return nil }
      return preview(of: photos, startingAt: index, mode: .neighbours(photos.indices, from: index), from: rect)
    }
    return row
  }

  private func preview(of photos: [Photo], startingAt first: Int, mode: PreviewPan.Mode, from rect: Rect)
    -> Preview<Widget>
  {
    let count = { (index: Int) in "\(index + 1) of \(photos.count)" }
    var card: PhotoCard?
    var shown = photos[first]
    let preview = context.preview(of: .photo(shown), size: PhotoCard.size, from: rect) { _ in
      let fresh = PhotoCard(shown, note: count(first))
      card = fresh
      return fresh.widget
    }
    preview.pan = PreviewPan(mode)
    preview.pan?.onIndexChange = { [context] position in
      shown = photos[position.index]
      card?.show(shown.landscape, title: shown.title, note: count(position.index))
      context.trace("index \(position.index)")
    }
    preview.onOpen = { [context] in context.open(.photo(shown)) }
    return preview
  }

  private func nightfall() -> Widget {
    let photo = Album.lake.at(.evening)
    let banner = PictureView(photo.landscape)
    let button = Widget.thumbnail(banner, label: "Nightfall", height: 170) { [context] in context.open(.photo(photo)) }
    context.router.addPeeks(to: button.clipped()) { [context] _ in
      var card: PhotoCard?
      var landscape = photo.landscape
      let preview = context.preview(of: .photo(photo), size: PhotoCard.size, from: nil) { _ in
        let fresh = PhotoCard(photo, note: "")
        card = fresh
        return fresh.widget
      }
      let apply = { (position: PreviewPan.Position) in
        landscape.light = photo.hour.light.mixed(with: Hour.night.light, position.percentage)
        card?.show(landscape, title: "Nightfall", note: percent(position.percentage))
      }
      preview.pan = PreviewPan(.value)
      preview.pan?.onBegin = apply
      preview.pan?.onUpdate = apply
      preview.pan?.onEnd = { position in
        banner.landscape = landscape
        context.trace("nightfall \(percent(position.percentage))")
      }
      return preview
    }
    return button
  }

  private func thumbnail(of photo: Photo, height: Int32) -> Widget {
    Widget.thumbnail(PictureView(photo.landscape), label: photo.title, height: height) { [context] in
      context.open(.photo(photo))
    }.clipped()
  }
}

private func percent(_ share: Double) -> String { "\(Int((share * 100).rounded()))%" }
