import PeekPopGLib
import PeekPopModel
import PeekPopSystem

/// Makes the card for any subject.
package struct Previews: CardSource, Sendable {
  /// The steps of one card that are under way.
  private final class Loading {
    var work: Registration?
    var placeholder: Registration?
  }

  private static let draftMilliseconds: Int32 = 2000
  private static let completionMilliseconds: Int32 = 10_000
  /// A card that comes sooner than this needs no placeholder, which would only flicker.
  private static let placeholderDelay: Int64 = 160_000

  private let providers: [any PreviewProvider]

  package init(words: any WordSource = WordHelper()) {
    providers = [WordPreview(words: words), ValuePreview(), LinkPreview(), FilePreview(), AppIconPreview()]
  }

  /// It may wait for the disk.
  package func draft(for request: CardRequest) throws(Miss) -> Draft {
    for provider in providers {
      if let draft = try provider.draft(for: request) { return draft }
    }
    throw Miss("there is no preview for it")
  }

  /// It waits until the card is whole.
  package func card(for request: CardRequest) throws(Miss) -> Card {
    Self.completed(try draft(for: request), within: BackgroundTask(timeoutMilliseconds: Self.completionMilliseconds))
      .limited(inFull: request.inFull)
  }

  package func load(_ request: CardRequest, reply: @escaping (Result<Card, Miss>) -> Void) -> Pending {
    let (loading, lane) = (Loading(), Self.lane(for: request.subject))
    let give = { (card: Card) in reply(.success(card.limited(inFull: request.inFull))) }
    loading.work = BackgroundTask.run(in: lane, timeoutMilliseconds: Self.draftMilliseconds) { _ in
      Result { () throws(Miss) in try draft(for: request) }
    } reply: { [weak loading] answer in
      switch answer {
      case .failure(let miss): reply(.failure(miss))
      case nil:
        guard let path = request.subject.file else {
          return reply(.failure(Miss("the preview took more than two seconds", isTimeout: true)))
        }
        give(FilePreview.unanswered(path))
      case .success(let draft) where draft.complete == nil: give(draft.card)
      case .success(let draft):
        loading?.placeholder = .after(request.subject.file == nil ? 0 : Self.placeholderDelay) {
          var card = draft.card
          card.isPending = true
          card.paragraphs.append(.init(.note, localized("Loading…")))
          give(card)
        }
        // A lane of its own, so that the next page's draft does not wait for this one.
        let lane = "page \(request.page) of \(request.subject.link ?? lane)"
        loading?.work = BackgroundTask.run(in: lane, timeoutMilliseconds: Self.completionMilliseconds) {
          Self.completed(draft, within: $0)
        } reply: { [weak loading] card in
          loading?.placeholder = nil
          give(card ?? Self.overdue(draft))
        }
      }
    }
    return loading
  }

  package func neighbours(of path: String, reply: @escaping ([String]) -> Void) -> Pending {
    let folder = Files.folder(of: path)
    return BackgroundTask.run(in: "folder " + folder, timeoutMilliseconds: Self.completionMilliseconds) { _ in
      guard let listing = Listing(folder: folder), listing.isWhole else { return [String]() }
      return listing.names.map { (folder == "/" ? "" : folder) + "/" + $0 }
    } reply: {
      reply($0 ?? [])
    }
  }

  private static func completed(_ draft: Draft, within task: BackgroundTask) -> Card {
    let card = draft.complete? { task.millisecondsLeft > 0 } ?? draft.card
    return task.millisecondsLeft > 0 ? card : overdue(draft)
  }

  private static func overdue(_ draft: Draft) -> Card {
    var card = draft.card
    card.paragraphs.append(.init(.note, localized("A preview takes too long.")))
    return card
  }

  /// Any file may be on a server that has gone, or be the folder where that is mounted.
  private static func lane(for subject: Subject) -> String {
    switch subject {
    case .file(let path): "file " + path
    case .word: "words"
    case .link, .value: "links"
    case .appIcon: "icons"
    }
  }
}
