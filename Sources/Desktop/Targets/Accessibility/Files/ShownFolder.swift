import CGIO

/// What a window of Nemo or Thunar shows of its folder.
struct ShownFolder {
  let title: String
  /// What stands in the location field, which may be half typed.
  let address: String?
  /// The labels of the path bar. The top of the file system has an empty one.
  let crumbs: [String]

  /// - Parameter paths: Each is a name, after those of the expanded folders that it is in.
  func file(atOneOf paths: [[String]], on disk: Folders) -> String? {
    let files = folders(on: disk).flatMap { folder in paths.compactMap { Folders.path(of: $0, in: folder) } }
    return Set(files.filter(disk.exists)).only
  }

  /// What may be a name in a status such as `“notes.txt” | 7 bytes`. Each language has its own quotes.
  static func quotedNames(in status: String) -> [String] {
    let isQuote = { (character: Character) in character.unicodeScalars.first?.properties.isQuotationMark == true }
    guard status.first.map(isQuote) == true else { return [] }
    let rest = status.dropFirst()
    return rest.indices.filter { isQuote(rest[$0]) }.prefix(16).map { end in
      // French has a space inside them.
      String(rest[..<end].filter { !["\u{A0}", "\u{202F}"].contains($0) })
    }
  }

  /// The title has to agree, as it does not during a search or while an address is typed.
  private func folders(on disk: Folders) -> [String] {
    if let address {
      let name = address.split(separator: "/").last
      return address.hasPrefix("/") && name.map(isInTitle) != false ? [address] : []
    }
    guard let last = crumbs.last, last.isEmpty || isInTitle(last[...]) else { return [] }
    let homeNames = [String(cString: g_dgettext("nemo", "Home")), Folders.name(of: disk.home)]
    let mountPoints = disk.mountPoints()
    return crumbs.indices.flatMap { index in
      let named = mountPoints.filter { Folders.name(of: $0) == crumbs[index] }
      // Above the home folder or a disk, the bar may keep buttons out of sight.
      let tops = (named + (homeNames.contains(crumbs[index]) ? [disk.home] : []))
        .filter { index == 0 || index == $0.split(separator: "/").count }
      return tops.compactMap { Folders.path(of: Array(crumbs[(index + 1)...]), in: $0) }
    }
  }

  private func isInTitle(_ name: Substring) -> Bool {
    title.hasPrefix(name) || title.split(separator: "/").last?.hasPrefix(name) == true
  }
}
