import CGIO
import Glibc
import PeekPopGLib
import PeekPopModel
import PeekPopSystem
import PeekPopText

extension Listing {
  private static let mostShown = 12

  /// Without the hidden ones. Nil if it cannot be read.
  init?(folder: String) {
    guard let stream = opendir(folder) else { return nil }
    defer { closedir(stream) }
    self.init()
    var left = Self.mostItems
    while isWhole, let entry = readdir(stream), let start = entry.pointer(to: \.d_name) {
      let name = String(cString: UnsafeRawPointer(start).assumingMemoryBound(to: CChar.self))
      (left, isWhole) = (left - 1, left > -2)
      guard !name.hasPrefix(".") else { continue }
      var status = stat()
      let isFolder =
        entry.pointee.d_type == DT_DIR
        || entry.pointee.d_type == DT_UNKNOWN && fstatat(dirfd(stream), name, &status, AT_SYMLINK_NOFOLLOW) == 0
          && status.st_mode & S_IFMT == S_IFDIR
      if isFolder { folders.append(name) } else { files.append(name) }
    }
  }

  /// Folders first, whatever the case, and "2" before "10".
  var names: [String] { Self.sorted(folders) + Self.sorted(files) }

  /// A part of a listing cannot be sorted, so it shows none.
  package var card: Card {
    guard isWhole else { return Card(.file, subtitle: localized("More than %s items", "\(Self.mostItems)")) }
    var card = Card(.file, subtitle: localizedPlural("%s item", "%s items", count: count))
    let shown = names.prefix(Self.mostShown).enumerated().map { $1.printable + ($0 < folders.count ? "/" : "") }
    let rest = count - shown.count
    if !shown.isEmpty { card.paragraphs.append(.init(.body, shown.joined(separator: "\n"))) }
    if rest > 0 { card.paragraphs.append(.init(.note, localizedPlural("and %s more", "and %s more", count: rest))) }
    return card
  }

  private static func sorted(_ names: [String]) -> [String] {
    let keys = names.map { name -> [UInt8] in
      guard let key = g_utf8_collate_key_for_filename(name.lowercased(), -1) else { return [] }
      defer { g_free(key) }
      return Array(UnsafeRawBufferPointer(start: key, count: strlen(key))) + [0] + name.utf8
    }
    return names.indices.sorted { keys[$0].lexicographicallyPrecedes(keys[$1]) }.map { names[$0] }
  }
}
