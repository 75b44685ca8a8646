import PeekPopGTK

func detailPage(of photo: Photo) -> Widget {
  let picture = PictureView(photo.landscape).widget.expanding().clipped()
  return .column(spacing: 14, picture, .label(photo.title).styled("title-2")).styled("page")
}

func detailPage(of account: Account) -> Widget {
  let pictures = account.album.photos.map { PictureView($0.landscape).widget.sized(width: 160, height: 200).clipped() }
  let grid = Widget.flow(columns: 2...3, spacing: 14, pictures)
  return .column(spacing: 14, profileHeader(of: account), .paragraph(account.about), grid).styled("page").scrolling()
}

func profileHeader(of account: Account) -> Widget {
  let avatar = PictureView(account.album.at(.evening).landscape).widget.sized(width: 48, height: 48)
  let names = Widget.column(.label(account.name).styled("title-2"), .label("@" + account.id).styled("dim-label"))
  return .row(spacing: 12, avatar.centered().clipped("avatar"), names.centered())
}
