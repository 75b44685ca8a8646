import Glibc
import PeekPopGLib
import PeekPopModel
import PeekPopSystem

struct FilePreview: PreviewProvider {
  /// The app for one of these, or for a kind of one, runs or installs it.
  private static let programTypes = [
    "x-executable", "x-sharedlib", "x-pie-executable", "x-desktop", "vnd.appimage", "x-iso9660-appimage",
    "x-java-archive", "java-archive", "x-java-jnlp-file", "x-ms-dos-executable", "x-msdownload", "x-dosexec",
    "vnd.microsoft.portable-executable", "x-msi", "x-ms-shortcut", "x-bat", "x-python-bytecode",
    "vnd.android.package-archive",
  ].map { "application/" + $0 }

  /// For a file that is on a server which has gone, or the like.
  static func unanswered(_ path: String) -> Card {
    Card(
      .file, title: path.split(separator: "/").last.map(String.init), icon: "network-offline-symbolic",
      paragraphs: [.init(.body, localized("Its disk or server does not answer."))])
  }

  func draft(for request: CardRequest) throws(Miss) -> Draft? {
    guard let path = request.subject.file else { return nil }
    let mayRead = request.mayFetch || Mount.holding(Files.resolved(path) ?? path)?.isRemote != true
    let info: FileInfo
    do { info = try FileInfo(path: path, mayRead: mayRead) } catch {
      // GIO's message has the path.
      throw Miss(
        "the file cannot be read: \(access(path, F_OK) == 0 ? "it gives an error" : String(cString: strerror(errno)))")
    }
    var plain = Card(
      .file, title: info.name, subtitle: info.isFolder ? nil : "\(info.kind) · \(info.size)", icon: info.icon)
    if let type = Self.typeToOpen(info) {
      plain.action = .launch(.file(path, type: type))
    } else {
      plain.paragraphs = [.init(.note, localized("Programs and devices are not opened from a preview."))]
    }
    if info.isFolder { return Draft(plain) { [plain] _ in Self.card(ofFolder: path, from: plain) } }
    guard info.isRegular, !info.isEmpty else { return Draft(plain) }
    if !mayRead {
      plain.canFetch = true
      plain.paragraphs.insert(.init(.note, localized("It is on a server, and was not downloaded.")), at: 0)
      guard info.thumbnail != nil else { return Draft(plain) }
    }
    return Draft(plain) { [plain] isWanted in
      let decoder = Decoder(page: request.page, scale: request.scale, isWanted: isWanted)
      var content = mayRead ? decoder.decode(path, type: info.type) : Content()
      if content.card.image == nil, content.card.paragraphs.allSatisfy({ $0.style == .note }),
        let thumbnail = info.thumbnail, let image = decoder.decode(thumbnail, type: "image/png").card.image
      {
        (content.card.image, content.card.paragraphs) = (image, [])
      }
      return Self.card(ofFile: path, info, with: content, from: plain)
    }
  }

  /// Nil for what opening could run.
  private static func typeToOpen(_ info: FileInfo) -> String? {
    guard !info.isFolder else { return info.type }
    // Every file on a FAT stick may be executed, so that alone says nothing.
    let isUnknownProgram = info.isExecutable && info.type == "application/octet-stream"
    guard info.isRegular, !isUnknownProgram, !info.name.lowercased().hasSuffix(".desktop") else { return nil }
    guard programTypes.contains(where: info.isOfType) else { return info.type }
    // A script that nobody may run is source code. The app for its own type could be an interpreter.
    return info.isText && !info.isExecutable && !info.isOfType("application/x-desktop") ? "text/plain" : nil
  }

  private static func card(ofFile path: String, _ info: FileInfo, with content: Content, from plain: Card) -> Card {
    var card = plain
    if content.isOnlyText && card.action != nil { card.action = .launch(.file(path, type: "text/plain")) }
    let kind = content.isOnlyText ? FileInfo.kind(ofType: "text/plain") : info.kind
    card.subtitle = [kind, content.card.subtitle, info.size].compactMap { $0 }.joined(separator: " · ")
    card.icon = content.isOnlyText ? "text-x-generic" : card.icon
    (card.image, card.imageText, card.pageCount) = (content.card.image, content.card.imageText, content.card.pageCount)
    card.paragraphs = content.card.paragraphs + card.paragraphs
    return card
  }

  private static func card(ofFolder path: String, from plain: Card) -> Card {
    var card = plain
    let listed = Listing(folder: path)?.card
    card.subtitle = listed?.subtitle
    card.paragraphs = listed?.paragraphs ?? [.init(.note, localized("It cannot be read."))]
    return card
  }
}
