import CGIO
import Glibc
import PeekPopGLib
import PeekPopSystem
import PeekPopText

/// What the settings app and `peekpopctl dictionaries` change.
extension Shelf {
  /// Of the files that stand for a dictionary.
  package static var endings: [String] { dictionaryFormats.map { $0.ending } }

  package static func save(order files: [String]) throws {
    guard let path = orderFile else { throw Damage("there is no place for the order, as HOME is not set") }
    try UserFile.editing { try UserFile(path).save(Array(files.map { $0 + "\n" }.joined().utf8)) }
  }

  /// Copies a dictionary's files into the user's folder, unless it is damaged. It replaces nothing.
  package static func add(_ path: String) throws {
    guard let file = DictionaryFile(path: path) else {
      throw Damage("\(path.printable) is no dictionary; choose a file that ends in \(endings.joined(separator: ", "))")
    }
    do { _ = try file.format.init(stem: file.stem).list { _, _ in } } catch {
      throw Damage("\(path.printable): \(error)")
    }
    let folder = try BaseFolder.data.home() + "/peekpop/dictionaries"
    try Files.makeFolder(folder)
    let copies = file.paths.map { (from: $0, to: folder + "/" + ($0.split(separator: "/").last ?? "")) }
    if let taken = copies.first(where: { Files.isPresent($0.to) }) {
      throw Damage("\(taken.to.printable) is there already")
    }
    // The file that stands for it goes last, so that none is found before it is whole.
    for (index, copy) in copies.enumerated().reversed() {
      let (source, target) = (g_file_new_for_path(copy.from), g_file_new_for_path(copy.to))
      defer { for file in [source, target] { g_object_unref(file?.raw) } }
      do { _ = try GLibError.check { g_file_copy(source, target, .init(rawValue: 0), nil, nil, nil, &$0) } } catch {
        for made in copies[index...] { unlink(made.to) }
        throw error
      }
    }
  }
}
