import PeekPopGLib
import PeekPopModel

/// Makes the card for any subject.
package struct Previews: CardSource, Sendable {
  private static let timeoutMilliseconds: Int32 = 2000

  private let providers: [any PreviewProvider]

  package init(words: any WordSource = WordHelper()) {
    providers = [WordPreview(words: words), ValuePreview(), LinkPreview(), FilePreview(), AppIconPreview()]
  }

  /// It may wait for the disk.
  package func card(for subject: Subject, inFull: Bool) throws(Miss) -> Card {
    for provider in providers {
      if let card = try provider.card(for: subject, inFull: inFull) { return card.limited(inFull: inFull) }
    }
    throw Miss("there is no preview for it")
  }

  package func load(_ subject: Subject, inFull: Bool, reply: @escaping (Result<Card, Miss>) -> Void) -> Pending {
    BackgroundTask.run(in: Self.lane(for: subject), timeoutMilliseconds: Self.timeoutMilliseconds) { _ in
      Result { () throws(Miss) in try card(for: subject, inFull: inFull) }
    } reply: {
      let late = subject.file.map { Result<Card, Miss>.success(FilePreview.unanswered($0).limited(inFull: false)) }
      reply($0 ?? late ?? .failure(Miss("the preview took more than two seconds", isTimeout: true)))
    }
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
