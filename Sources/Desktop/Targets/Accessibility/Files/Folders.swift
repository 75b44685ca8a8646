import CGIO
import PeekPopGLib
import PeekPopSystem

/// Works out a file's path from what a file manager shows. Where two files would fit, there is no answer.
struct Folders {
  struct Entry {
    let path: String
    let inode: UInt64
    let isFolder: Bool
  }

  static let searchScheme = "x-nautilus-search:"

  var exists = Files.isPresent
  /// Whether a path bar may begin at this folder: the home folder, or the top of a file system.
  var isRoot = Self.isRoot
  var entries = Self.entries
  var mounts = Self.mounts
  var recentFiles = Self.recentFiles
  var home = String(cString: g_get_home_dir())

  func mountPoints() -> Set<String> { Set(mounts().map(\.path) + ["/"]) }

  /// Breadth first, past hidden files and servers. False if it has stopped at one of the limits.
  func walk(_ top: String, depth: Int, folders limit: Int, visit: (_ name: String, Entry) -> Void) -> Bool {
    let remote = Set(mounts().filter { !$0.isLocal }.map(\.path))
    var level = [top]
    var left = limit
    for _ in 0..<depth {
      var next: [String] = []
      for folder in level.prefix(left) {
        for (name, inode, isFolder) in entries(folder) where !name.hasPrefix(".") {
          guard let path = Self.path(of: name, in: folder), !remote.contains(path) else { continue }
          visit(name, Entry(path: path, inode: inode, isFolder: isFolder))
          if isFolder { next.append(path) }
        }
      }
      guard level.count <= left else { return false }
      left -= level.count
      level = next
    }
    return level.isEmpty
  }

  /// The file that `names` lead to from the one open location that a path bar shows.
  ///
  /// - Parameter crumbs: The path bar's labels. The first is a name such as "Home", in the user's language.
  func file(at names: [String], crumbs: [String], locations: [String]) -> String? {
    guard !crumbs.isEmpty, let name = names.last else { return nil }
    let tail = crumbs.dropFirst()
    var folders: [String] = []
    var recent: [String] = []
    for location in locations where !location.hasPrefix(Self.searchScheme) {
      if location == "recent:///" {
        recent = tail.isEmpty && names.count == 1 ? recentFiles() : []
        continue
      }
      guard let folder = Self.path(of: location) else {
        // The trash, a server or the like. Its labels need not be those in its address, so only its depth rules it out.
        if location.split(separator: "/").count - 1 >= tail.count { return nil }
        continue
      }
      let parts = folder.split(separator: "/").map(String.init)
      if parts.suffix(tail.count) == tail, isRoot("/" + parts.dropLast(tail.count).joined(separator: "/")) {
        folders.append(folder)
      }
    }
    for inner in names.dropLast() { folders = folders.compactMap { Self.path(of: inner, in: $0) } }
    let spellings = Self.names(inLabel: name)
    folders += recent.filter { spellings.contains(Self.name(of: $0)) }.map {
      String($0.dropLast(Self.name(of: $0).count))
    }
    return file(withOneOf: spellings, inOneOf: folders)
  }

  /// The file of that name in a list that shows `folder`, below rows that have been expanded in place.
  func file(named name: String, in folder: String, belowExpanded expanded: [String]) -> String? {
    var folders = [folder]
    for row in expanded {
      folders = Array(Set(folders + folders.compactMap { Self.path(of: row, in: $0) }.filter(exists)))
    }
    return file(withOneOf: [name], inOneOf: folders)
  }

  /// The local folder in a sentence such as "in a grid layout in location file:///srv". In some languages words follow.
  func folder(in sentence: String) -> String? {
    guard let rest = Self.path(endingSentence: sentence) else { return nil }
    let cuts = rest.indices.filter { rest[$0] == " " }.suffix(12).reversed()
    return ([rest] + cuts.map { String(rest[..<$0]) }).first(where: exists)
  }

  /// From GNOME 50 on, a label is the name, a full stop, and a word such as "File".
  static func names(inLabel label: String) -> [String] {
    let stop = label.indices.last { label[$0...].hasPrefix(". ") }
    return [label] + (stop.map { [String(label[..<$0])] } ?? [])
  }

  private static func path(endingSentence sentence: String) -> String? {
    let bytes = Array(sentence.utf8)
    // The address of a search has that of a folder inside it, so only the first address counts.
    let colon = bytes.indices.dropLast().first { bytes[$0] == UInt8(ascii: ":") && bytes[$0 + 1] != UInt8(ascii: " ") }
    return colon.flatMap { path(of: String(decoding: bytes[max($0 - "file".count, 0)...], as: UTF8.self)) }
  }

  private func file(withOneOf names: [String], inOneOf folders: [String]) -> String? {
    Set(names.flatMap { name in folders.compactMap { Self.path(of: name, in: $0) } }).filter(exists).only
  }

  static func name(of path: String) -> String { path.split(separator: "/").last.map(String.init) ?? "" }

  static func path(of names: [String], in folder: String) -> String? {
    names.reduce(folder as String?) { folder, name in folder.flatMap { path(of: name, in: $0) } }
  }

  static func path(of name: String, in folder: String) -> String? {
    guard !["", ".", ".."].contains(name), !name.utf8.contains(UInt8(ascii: "/")) else { return nil }
    return (folder.hasSuffix("/") ? folder : folder + "/") + name
  }

  static func path(of address: String) -> String? {
    guard address.utf8.starts(with: "file:///".utf8) else { return nil }
    return String(taking: g_uri_unescape_string(String(decoding: address.utf8.dropFirst(7), as: UTF8.self), "/"))
  }
}

extension Set {
  /// Nil unless there is exactly one.
  var only: Element? { count == 1 ? first : nil }
}
