import Glibc
import PeekPopSystem
import PeekPopText

/// A dictionary as it lies in a folder.
package struct DictionaryFile: Sendable {
  private static let deepest = 4
  private static let mostNames = 10_000

  package let path: String
  /// What its files' sizes and times were. It changes when they do.
  let stamp: String
  let size: Int
  private let formatIndex: Int

  /// Under each XDG data folder, the user's first.
  package static var standardFolders: [String] {
    ["peekpop/dictionaries", "dictd", "stardict/dic"].flatMap { BaseFolder.data.searchPaths(for: $0) }
  }

  /// Nil if no format has that ending.
  package init?(path: String) {
    guard let index = dictionaryFormats.firstIndex(where: { path.hasSuffix($0.ending) }) else { return nil }
    (self.path, formatIndex) = (path, index)
    let format = dictionaryFormats[index]
    var (stamp, size) = ("", 0)
    for ending in [format.ending] + format.otherEndings {
      var status = stat()
      guard stat(path.dropLast(format.ending.count) + ending, &status) == 0 else { continue }
      stamp += "\(ending) \(status.st_size) \(status.st_mtim.tv_sec) \(status.st_mtim.tv_nsec) "
      size += status.st_size
    }
    (self.stamp, self.size) = (stamp, size)
  }

  /// The file's name, by which the reader's order knows it.
  package var name: String {
    String(decoding: path.utf8.split(separator: UInt8(ascii: "/")).last ?? path.utf8[...], as: UTF8.self)
  }
  package var paths: [String] { ([format.ending] + format.otherEndings).map { stem + $0 }.filter(Files.exists) }

  var realPath: String { Files.resolved(path) ?? path }
  var format: any DictionaryFormat.Type { dictionaryFormats[formatIndex] }
  var stem: String { String(path.dropLast(format.ending.count)) }

  /// With those in subfolders. One hides another of the same name in a later folder.
  static func all(in folders: [String], survey: inout Survey) -> [DictionaryFile] {
    var (seen, namesLeft) = (Set<String>(), mostNames)
    let others = dictionaryFormats.flatMap { $0.otherEndings }
    func walk(_ folder: String, depth: Int) -> [DictionaryFile] {
      survey.note(folder)
      guard depth <= deepest, let names = try? Files.names(in: folder),
        seen.insert(Files.resolved(folder) ?? folder).inserted
      else { return [] }
      let taken = names.prefix(namesLeft)
      namesLeft -= taken.count
      // StarDict keeps pictures and sounds in res.
      return taken.filter { name in name != "res" && !others.contains(where: name.hasSuffix) }.flatMap { name in
        guard let file = DictionaryFile(path: "\(folder)/\(name)") else {
          return walk("\(folder)/\(name)", depth: depth + 1)
        }
        for path in file.paths { survey.note(path) }
        return [file]
      }
    }
    return folders.flatMap { folder in walk(folder, depth: 0).map { (String($0.path.dropFirst(folder.count)), $0) } }
      .distinct(by: \.0).map(\.1)
  }
}
