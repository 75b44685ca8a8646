import CGIO
import Glibc
import PeekPopGLib
import PeekPopModel

/// Works out a file's path from what a file manager shows. Where two files would fit, there is no answer.
struct Folders {
  var exists: (String) -> Bool = { path in
    var status = stat()
    return lstat(path, &status) == 0
  }
  /// Whether a path bar may begin at this folder: the home folder, or the top of a file system.
  var isRoot: (String) -> Bool = { path in
    var own = stat()
    var above = stat()
    return path == "/" || path == String(cString: g_get_home_dir())
      || stat(path, &own) == 0 && stat(path + "/..", &above) == 0 && own.st_dev != above.st_dev
  }

  /// Looks at the disk in a lane for that folder, so that one on a dead server holds up no other.
  static func search(in folder: String, for task: BackgroundTask, _ find: @escaping @Sendable (Folders) -> String?)
    throws(Miss) -> String
  {
    // Shorter than the task's, so that this cause is the one that is told.
    let timeout = max(task.millisecondsLeft - 100, 0)
    guard let answer = BackgroundTask.wait(in: "folder " + folder, timeoutMilliseconds: timeout, { find(Folders()) })
    else {
      throw Miss("the folder's disk or server does not answer")
    }
    guard let path = answer else { throw Miss("no single local file fits what the file manager shows") }
    return path
  }

  /// The file that `names` lead to from the one open location that a path bar shows.
  ///
  /// - Parameter crumbs: The path bar's labels. The first is a name such as "Home", in the user's language.
  func file(at names: [String], crumbs: [String], locations: [String]) -> String? {
    guard !crumbs.isEmpty, let name = names.last else { return nil }
    let tail = crumbs.dropFirst()
    var folders: [String] = []
    for location in locations {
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
    return file(withOneOf: Self.names(inLabel: name), inOneOf: folders)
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
  private static func names(inLabel label: String) -> [String] {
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
    let paths = Set(names.flatMap { name in folders.compactMap { Self.path(of: name, in: $0) } }).filter(exists)
    return paths.count == 1 ? paths.first : nil
  }

  private static func path(of name: String, in folder: String) -> String? {
    guard !["", ".", ".."].contains(name), !name.utf8.contains(UInt8(ascii: "/")) else { return nil }
    return (folder.hasSuffix("/") ? folder : folder + "/") + name
  }

  private static func path(of address: String) -> String? {
    guard address.utf8.starts(with: "file:///".utf8) else { return nil }
    return String(taking: g_uri_unescape_string(String(decoding: address.utf8.dropFirst(7), as: UTF8.self), "/"))
  }
}
