import PeekPopModel

/// Finds the file that a text names at the pointer. It knows a path by its being there.
package struct WrittenPath {
  private let home: String?
  private let folder: String?
  private let exists: (String) -> Bool

  /// - Parameter folder: What a relative path counts from. Only a terminal has one.
  package init(home: String?, folder: String?, exists: @escaping (String) -> Bool) {
    self.home = home
    self.folder = folder
    self.exists = exists
  }

  package func file(in passage: Passage) -> String? {
    if let name = Self.quotedName(in: passage), let path = existing(name) { return path }
    guard let token = Token(in: passage), token.isWhole else { return nil }
    // Compilers and grep put a line's number after the name.
    let name = token.text.prefix { $0 != ":" }
    guard name.unicodeScalars.count > -token.span.lowerBound, let path = existing(String(name)) else { return nil }
    // A plain word in a manual is a word, even if a file has that name.
    return token.isTechnical || name.contains("/") || isListing(passage) ? path : nil
  }

  private func existing(_ name: String) -> String? {
    let path: String?
    if name.hasPrefix("/") {
      path = name.count > 1 ? name : nil
    } else if name.hasPrefix("~/") {
      path = home.map { $0 + name.dropFirst() }
    } else {
      path = folder.map { $0 + "/" + name.dropFirst(name.hasPrefix("./") ? 2 : 0) }
    }
    return path.flatMap { !$0.utf8.contains(0) && exists($0) ? $0 : nil }
  }

  /// Whether the line is one that `ls` prints: a mode and details, or nothing but names.
  private func isListing(_ passage: Passage) -> Bool {
    let line = Self.line(of: passage)
    let mode = (line.before + line.after).prefix(10)
    if mode.count == 10, mode.dropFirst().allSatisfy("rwxsStT-".contains) { return !line.after.contains(" ") }
    let pieces = (line.before + line.after).split(separator: "'", omittingEmptySubsequences: false).enumerated()
    let names = pieces.flatMap { $0 % 2 == 1 ? [$1] : $1.split(whereSeparator: \.isWhitespace) }
    return names.allSatisfy { existing(String($0)) != nil }
  }

  /// `ls` puts quotes around a name that has a space.
  private static func quotedName(in passage: Passage) -> String? {
    let line = line(of: passage)
    guard line.before.count(where: { $0 == "'" }) % 2 == 1, let end = line.after.firstIndex(of: "'") else { return nil }
    let name = String(line.before.reversed().prefix { $0 != "'" }.reversed()) + line.after[..<end]
    return name.contains(" ") ? name : nil
  }

  private static func line(of passage: Passage) -> (before: String, after: String) {
    var after = passage.after.prefix { !$0.isNewline }
    while after.last == " " { after.removeLast() }
    return (String(passage.before.reversed().prefix { !$0.isNewline }.reversed()), String(after))
  }
}
