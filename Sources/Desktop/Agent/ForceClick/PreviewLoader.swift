import Dispatch
import Glibc
import PeekPopBindings
import PeekPopDictionary
import PeekPopGLib
import PeekPopProtocol
import PeekPopSystem
import PeekPopText

/// Finds what to show for a subject, away from the main loop.
final class PreviewLoader {
  /// Nil if there is nothing to show. A word gets a second reply, with its full entry for the pop.
  typealias Reply = (Result<PreviewContent?, any Error>) -> Void

  /// Two queues, so that a file on a dead network share holds up no definition.
  private let wordQueue = DispatchQueue(label: "io.peekpop.Agent.words")
  private let fileQueue = DispatchQueue(label: "io.peekpop.Agent.files")
  private var prepared: (word: String, content: PreviewContent?)?

  /// Looks a word up while the press is still on its way to the peek.
  func prepare(_ word: String) {
    prepared = (word, nil)
    let keep: Reply = { [self] in if prepared?.word == word { prepared?.content = try? $0.get() } }
    run(on: wordQueue, keep) { Self.definition(of: word, withFullEntry: false) }
  }

  func forget() { prepared = nil }

  func load(_ subject: Subject, reply: @escaping Reply) {
    switch subject {
    case .word(let word):
      if prepared?.word == word, let content = prepared?.content {
        reply(.success(content))
      } else {
        run(on: wordQueue, reply) { Self.definition(of: word, withFullEntry: false) }
      }
      run(on: wordQueue, reply) { Self.definition(of: word, withFullEntry: true) }
    case .file(let path): run(on: fileQueue, reply) { try Self.preview(ofFile: path) }
    case .appIcon(let id): listActions(of: id, reply: reply)
    case .link(let link):
      let address = Address(link)
      reply(.success(PreviewContent(link: link, scheme: address?.scheme, host: address?.host)))
    }
  }

  private func run(
    on queue: DispatchQueue, _ reply: @escaping Reply, _ work: @escaping @Sendable () throws -> PreviewContent
  ) {
    // It is only carried through the queue, and called in the main loop.
    nonisolated(unsafe) let reply = reply
    queue.async {
      let result = Result<PreviewContent?, any Error>(catching: work)
      runLater { reply(result) }
    }
  }

  /// They are opened for each press, so one that was installed a moment ago counts and none stays in memory.
  private static func definition(of word: String, withFullEntry: Bool) -> PreviewContent {
    let dictionaries = Dictionaries()
    guard let brief = dictionaries.popup(for: word, inFull: false) else {
      return PreviewContent(undefined: word, hasDictionaries: !dictionaries.isEmpty)
    }
    return PreviewContent(definition: brief, full: withFullEntry ? dictionaries.popup(for: word, inFull: true) : nil)
  }

  private static func preview(ofFile path: String) throws -> PreviewContent {
    let info = try FileInfo(path: path)
    guard !info.isFolder else {
      return PreviewContent(folder: info.name, icon: info.icon, names: try? Files.names(in: path))
    }
    var head = [UInt8](repeating: 0, count: 2048)
    var text: String?
    if info.isText, let file = try? FileDescriptor(path: path, flags: O_RDONLY | O_NONBLOCK),
      case .bytes(let count) = head.withUnsafeMutableBytes(file.read(into:))
    {
      text = String(decoding: head[..<count], as: UTF8.self)
    }
    return PreviewContent(
      file: info.name, details: [info.kind, info.size], icon: info.icon, thumbnail: info.thumbnail, text: text)
  }

  /// In another process: once GIO has read a desktop entry, it looks for missing folders every four seconds.
  private func listActions(of app: String, reply: @escaping Reply) {
    do {
      let words = [pathOfProgram("peekpopctl"), "actions", "list", "--json", "--", app]
      try Subprocess(words, capturing: .output).whenEnded { _, lines in
        reply(
          .success(
            PreviewContent(actions: lines.split(separator: "\n").compactMap { try? JSONValue(parsing: $0.utf8) })))
      }
    } catch {
      reply(.failure(error))
    }
  }
}
