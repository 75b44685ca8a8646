import CGIO
import Glibc
import PeekPopGLib
import PeekPopSystem
import PeekPopText
import PeekPopUnicode

/// Makes each dictionary's index once, and keeps it until the dictionary changes. So is the cause kept, if it is damaged.
struct IndexCache: Sendable {
  /// Raise it whenever keys or places come out otherwise.
  private static let version = 1

  /// Nil where there is no home.
  let folder: String?

  /// Nil if it has not been made, or has come to harm.
  func existing(for file: DictionaryFile) -> Index? {
    guard let path = path(for: file), let index = try? Index(path: path, isNew: false),
      (try? index.facts())?.isEmpty == false
    else { return nil }
    return index
  }

  /// Takes seconds for a large dictionary. Where the cache cannot be written, the index lasts as long as the process.
  func make(for file: DictionaryFile) throws(Damage) -> Index {
    guard let folder, let path = path(for: file), (try? Files.makeFolder(folder, mode: 0o700)) != nil,
      let lock = try? FileDescriptor(path: "\(folder)/.\(Self.digest(file.realPath))", flags: O_RDWR | O_CREAT)
    else { return try Self.build(file, at: "") }
    defer { lock.close() }
    flock(lock.raw, LOCK_EX)
    if let index = existing(for: file) { return index }
    for name in (try? Files.names(in: folder)) ?? [] where name.hasPrefix(Self.digest(file.realPath)) {
      unlink("\(folder)/\(name)")
    }
    let draft = path + ".new"
    defer { unlink(draft) }
    let index = try Self.build(file, at: draft)
    if let written = try? FileDescriptor(path: draft) { fsync(written.raw) }
    rename(draft, path)
    return index
  }

  /// Those of dictionaries that have gone.
  func removeStale() {
    guard let folder else { return }
    for name in (try? Files.names(in: folder)) ?? [] where name.hasSuffix(".sqlite") {
      if let source = try? Index(path: "\(folder)/\(name)", isNew: false).facts()["path"], !Files.exists(source) {
        unlink("\(folder)/\(name)")
      }
    }
  }

  private func path(for file: DictionaryFile) -> String? {
    folder.map { "\($0)/\(Self.digest(file.realPath))-\(Self.digest("\(Self.version) \(file.stamp)")).sqlite" }
  }

  private static func digest(_ text: String) -> String {
    String((String(taking: g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1)) ?? "").prefix(16))
  }

  private static func build(_ file: DictionaryFile, at path: String) throws(Damage) -> Index {
    let index = try Index(path: path, isNew: true)
    var (count, lastWasTaken) = (0, false)
    var ownFault: Damage?
    do {
      let colophon = try file.format.init(stem: file.stem).list { headword, place in
        lastWasTaken = headword.utf8.count <= Limit.headwordBytes && (place != nil || lastWasTaken)
        guard lastWasTaken else { return }
        count += 1
        guard count <= Limit.headwords else {
          throw Damage("it has more than the limit of \(Limit.headwords) headwords")
        }
        do throws(Damage) { try index.add(key: Spelling.letters(of: headword), headword: headword, place: place) } catch
        {
          ownFault = error
          throw error
        }
      }
      guard count > 0 else { throw Damage("it has no headwords") }
      do throws(Damage) { try index.sort() } catch {
        ownFault = error
        throw error
      }
      let named = languages(in: colophon.title ?? "") ?? languages(in: file.name)
      let tag = { (code: String?) in code.flatMap { ICU.shared?.language(ofTag: $0) } }
      try index.finish(facts: [
        "path": file.realPath, "title": colophon.title, "count": "\(count)",
        "language": tag(colophon.language) ?? language(of: index) ?? named?.from,
        "target": tag(colophon.target) ?? named?.to,
      ])
    } catch {
      // A full disk is no fault of the dictionary's.
      if let ownFault { throw ownFault }
      try index.finish(facts: ["path": file.realPath, "damage": "\(error)"])
    }
    return index
  }

  /// From a title such as "German-English" or "de-en".
  private static func languages(in title: String) -> (from: String, to: String)? {
    let tags = title.lowercased().split { !$0.isLetter }.map { word in
      Language.all.first {
        [$0.tag, ICU.shared?.longCode(ofLanguage: $0.tag), ICU.shared?.name(ofLanguage: $0.tag, in: "en").lowercased()]
          .contains(String(word))
      }?.tag
    }
    return zip(tags, tags.dropFirst()).lazy.compactMap { from, to in from.flatMap { from in to.map { (from, $0) } } }
      .first
  }

  /// The language whose small words it lists, if one stands out.
  private static func language(of index: Index) -> String? {
    let shares = Language.all.filter { !$0.smallWords.all.isEmpty }.map { language in
      let words = language.smallWords.all.filter { $0.count > 2 || !language.hasSpaces }
      return (
        tag: language.tag,
        share: Double(words.count { index.lists(Spelling.letters(of: $0)) }) / Double(max(words.count, 1))
      )
    }.sorted { $0.share > $1.share }
    return shares[0].share >= 0.5 && shares[0].share > shares[1].share + 0.2 ? shares[0].tag : nil
  }
}
