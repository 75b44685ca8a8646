import PeekPopGLib
import PeekPopSystem
import PeekPopText
import Synchronization

/// The dictionaries that are installed, in the reader's order. One thread at a time may use it.
package final class Shelf: @unchecked Sendable {
  /// What the tools show of a dictionary.
  package struct Listing: Equatable, Sendable {
    package let file: String
    package let path: String
    package let title: String
    package let language: String?
    package let headwords: Int
    package let damage: String?
  }

  private struct Made: @unchecked Sendable {
    let index: Result<Index, Damage>
  }

  private static let lane = "index"
  private static let specialists = ["foldoc", "jargon", "vera", "devil", "elements", "moby-thesaurus"].map {
    $0 + Dictd.ending
  }

  /// A list of file names, one to a line. The first leads.
  package static var orderFile: String? { try? BaseFolder.configuration.home() + "/peekpop/dictionaries" }
  package static var hasFiles: Bool {
    var survey = Survey()
    return !DictionaryFile.all(in: DictionaryFile.standardFolders, survey: &survey).isEmpty
  }

  private let folders: [String]
  private let cache: IndexCache
  /// Both by path and stamp.
  private var opened: [String: Result<Book, Damage>] = [:]
  private let made = Mutex<[String: Made?]>([:])
  private var files: [DictionaryFile] = []
  private var survey = Survey()

  private(set) var books: [Book] = []
  /// Those whose index is still being made.
  private(set) var awaited: [DictionaryFile] = []

  package init(
    folders: [String] = DictionaryFile.standardFolders,
    cache: String? = try? BaseFolder.cache.home() + "/peekpop/dictionaries"
  ) {
    self.folders = folders
    self.cache = IndexCache(folder: cache)
  }

  /// Makes any index that is missing, and waits for that.
  package func listings() -> [Listing] {
    refresh(patience: .max)
    cache.removeStale()
    let damaged = files.compactMap { file -> Listing? in
      guard case .failure(let damage) = opened[file.identity] else { return nil }
      return Listing(
        file: file.name, path: file.path, title: file.name, language: nil, headwords: 0, damage: "\(damage)")
    }
    return books.map {
      Listing(
        file: $0.file.name, path: $0.file.path, title: $0.title, language: $0.language, headwords: $0.count, damage: nil
      )
    } + damaged
  }

  /// Returns once no index is being made.
  package func finishIndexing() { BackgroundTask.wait(in: Self.lane) {} }

  /// Looks through the folders again. An index that takes longer than `patience`, in milliseconds, goes on being made.
  func refresh(patience: Int32) {
    guard !survey.isCurrent || !awaited.isEmpty else { return }
    survey = Survey()
    if let path = Self.orderFile { survey.note(path) }
    files = DictionaryFile.all(in: folders, survey: &survey)
    opened = opened.filter { identity, _ in files.contains { $0.identity == identity } }
    openWhatIsIndexed()
    let new = made.withLock { made in awaited.filter { made[$0.identity] == nil } }.sorted { $0.size < $1.size }
    for file in new {
      made.withLock { $0[file.identity] = .some(nil) }
      BackgroundTask.start(in: Self.lane) { [self] in
        let index = Result { () throws(Damage) in try cache.make(for: file) }
        made.withLock { $0[file.identity] = Made(index: index) }
      }
    }
    if !new.isEmpty || patience == .max && !awaited.isEmpty {
      BackgroundTask.wait(in: Self.lane, timeoutMilliseconds: patience) {}
      openWhatIsIndexed()
    }
    let order = Self.order
    // A dictionary that explains in the reader's own language leads, and WordNet's entries are the best laid out.
    func rank(_ book: Book) -> [Int] {
      let name = book.file.name
      return [
        order.firstIndex(of: name) ?? .max, Self.specialists.contains(name) ? 1 : 0,
        book.target == readersLanguage ? 0 : 1, name == "wn.index" ? 0 : 1,
      ]
    }
    books = files.compactMap { try? opened[$0.identity]?.get() }.map { ($0, rank($0)) }.sorted {
      $0.1.lexicographicallyPrecedes($1.1)
    }.map(\.0)
  }

  private func openWhatIsIndexed() {
    for file in files where opened[file.identity] == nil {
      let finished = made.withLock { made in
        (made[file.identity] ?? nil) == nil ? nil : made.removeValue(forKey: file.identity) ?? nil
      }
      guard let index = finished?.index ?? cache.existing(for: file).map(Result.success) else { continue }
      opened[file.identity] = Result { () throws(Damage) in try Book(file, index: index.get()) }
    }
    awaited = files.filter { opened[$0.identity] == nil }
  }

  private static var order: [String] {
    let bytes = orderFile.flatMap { try? Files.read($0, limit: 1 << 20) } ?? []
    return String(decoding: bytes.dropFirst(bytes.starts(with: byteOrderMark) ? 3 : 0), as: UTF8.self).split(
      whereSeparator: \.isNewline
    ).map(\.trimmed)
  }
}

extension DictionaryFile {
  fileprivate var identity: String { path + "\n" + stamp }
}
