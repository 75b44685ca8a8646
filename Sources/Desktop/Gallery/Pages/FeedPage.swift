import CGTK
import PeekPopGTK
import PeekPopKit

/// Posts whose pictures and account names peek differently.
final class FeedPage {
  let widget = Widget.column(spacing: 14).styled("page")
  private let context: PageContext
  private let showHidden: Widget = gtk_button_new_with_label("Show Hidden Posts")
  private var cards: [PostCard] = []
  private var followed: Set<String> = []

  init(_ context: PageContext) {
    self.context = context
    cards = Post.feed.map { PostCard($0, open: context.open) }
    for card in cards {
      let peeks = context.router.addPeeks(to: card.widget) { self.photoPreview(of: card, for: $0) }
      peeks.addSource { self.accountPreview(of: card, for: $0) }
    }
    showHidden.isVisible = false
    showHidden.on("clicked") { [self] _ in
      for card in cards { card.isHidden = false }
      showHidden.isVisible = false
    }
    let heading = Widget.heading("Peek and pop", advice: "Press a picture or a name. Slide up for its actions.")
    widget.append(.row(spacing: 10, heading.expanding(vertically: false), showHidden.styled("bare", "inline")))
    widget.append(.flow(columns: 2...3, spacing: 18, cards.map(\.widget)))
  }

  private func photoPreview(of card: PostCard, for request: PreviewRequest) -> Preview<Widget>? {
    guard let rect = card.photoRect(for: request) else { return nil }
    let post = card.post
    let preview = context.preview(of: .photo(post.photo), size: PhotoCard.size, from: rect) { _ in
      PhotoCard(post.photo, note: post.account.name).widget
    }
    preview.actions = [
      PreviewAction("Like", style: card.isLiked ? .selected : .default) { [context] in
        card.isLiked.toggle()
        context.notify(card.isLiked ? "Liked \(post.photo.title)" : "No longer liked")
      },
      PreviewAction("Copy", children: [copy("Title", post.photo.title), copy("Caption", post.caption)]),
      PreviewAction("Hide", style: .destructive) { [self] in
        card.isHidden = true
        showHidden.isVisible = true
        context.notify("Hid \(post.photo.title)")
      },
    ]
    return preview
  }

  private func copy(_ title: String, _ text: String) -> PreviewAction {
    PreviewAction(title) { [self] in
      gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), text)
      context.notify("Copied \(text)")
    }
  }

  /// The preview starts small, and grows when the profile arrives, as if from a server.
  private func accountPreview(of card: PostCard, for request: PreviewRequest) -> Preview<Widget>? {
    guard let rect = card.mentionRect(for: request) else { return nil }
    let account = card.post.account
    var isShown = true
    let preview = context.preview(of: .account(account), size: Size(width: 320, height: 76), from: rect) { preview in
      let profile = ProfileCard(account)
      runLater(milliseconds: 700) { [context = self.context] in
        guard isShown else { return }
        profile.finishLoading()
        preview.size = Size(width: 420, height: 236)
        context.trace("loaded")
      }
      return profile.widget
    }
    preview.onDismiss = { [traceDismissal = preview.onDismiss] in
      isShown = false
      traceDismissal()
    }
    preview.actions = [
      PreviewAction("Follow", style: followed.contains(account.id) ? .selected : .default) { [self] in
        followed.formSymmetricDifference([account.id])
        context.notify((followed.contains(account.id) ? "Following " : "No longer following ") + account.name)
      }
    ]
    return preview
  }
}

private struct ProfileCard {
  let widget: Widget
  private let account: Account
  private let spinner: Widget = gtk_spinner_new()

  init(_ account: Account) {
    self.account = account
    gtk_spinner_start(spinner.opaque)
    let header = Widget.row(profileHeader(of: account).expanding(vertically: false), spinner.centered())
    widget = .column(spacing: 12, header).styled("padded")
  }

  func finishLoading() {
    spinner.isVisible = false
    let pictures = [Hour.dawn, .noon, .dusk].map { PictureView(account.album.at($0).landscape).widget.clipped() }
    widget.append(.label(account.about))
    widget.append(.evenRow(spacing: 8, pictures).sized(height: 80).expanding())
  }
}
