import Glibc
import PeekPopGLib
import PeekPopModel
import PeekPopSystem
import PeekPopText

struct FilePreview: PreviewProvider {
  private static let linesOfText = 12
  private static let longestLine = 120
  /// The app for one of these, or for a kind of one, runs or installs it.
  private static let programTypes = [
    "x-executable", "x-sharedlib", "x-pie-executable", "x-desktop", "vnd.appimage", "x-iso9660-appimage",
    "x-java-archive", "java-archive", "x-java-jnlp-file", "x-ms-dos-executable", "x-msdownload", "x-dosexec",
    "vnd.microsoft.portable-executable", "x-msi", "x-ms-shortcut", "x-bat", "x-python-bytecode",
    "vnd.android.package-archive",
  ].map { "application/" + $0 }

  /// For a file that is on a server which has gone, or the like.
  static func unanswered(_ path: String) -> Card {
    Card(
      .file, title: path.split(separator: "/").last.map(String.init), icon: "network-offline-symbolic",
      paragraphs: [.init(.body, localized("Its disk or server does not answer."))])
  }

  func card(for subject: Subject, inFull: Bool) throws(Miss) -> Card? {
    guard let path = subject.file else { return nil }
    let info: FileInfo
    do { info = try FileInfo(path: path) } catch {
      // GIO's message has the path.
      throw Miss(
        "the file cannot be read: \(access(path, F_OK) == 0 ? "it gives an error" : String(cString: strerror(errno)))")
    }
    var card = info.isFolder ? Self.card(ofFolder: path) : Self.card(ofFile: path, info)
    card.title = info.name
    card.icon = info.icon
    if let type = Self.typeToOpen(info) {
      card.action = .launch(.file(path, type: type))
    } else {
      card.paragraphs.append(.init(.note, localized("Programs and devices are not opened from a preview.")))
    }
    return card
  }

  /// Nil for what opening could run.
  private static func typeToOpen(_ info: FileInfo) -> String? {
    guard !info.isFolder else { return info.type }
    // Every file on a FAT stick may be executed, so that alone says nothing.
    let isUnknownProgram = info.isExecutable && info.type == "application/octet-stream"
    guard info.isRegular, !isUnknownProgram, !info.name.lowercased().hasSuffix(".desktop") else { return nil }
    guard programTypes.contains(where: info.isOfType) else { return info.type }
    // A script that nobody may run is source code. The app for its own type could be an interpreter.
    return info.isText && !info.isExecutable && !info.isOfType("application/x-desktop") ? "text/plain" : nil
  }

  private static func card(ofFile path: String, _ info: FileInfo) -> Card {
    var card = Card(.file, subtitle: "\(info.kind) · \(info.size)", image: info.thumbnail)
    var head = [UInt8](repeating: 0, count: 2048)
    guard info.thumbnail == nil, info.isText, let file = try? FileDescriptor(path: path, flags: O_RDONLY | O_NONBLOCK),
      case .bytes(let count) = head.withUnsafeMutableBytes(file.read(into:))
    else { return card }
    let lines = String(decoding: head[..<count], as: UTF8.self).split(
      omittingEmptySubsequences: false, whereSeparator: \.isNewline)
    let text = lines.prefix(linesOfText).map { $0.prefix(longestLine) }.joined(separator: "\n").printableLines.trimmed
    if !text.isEmpty { card.paragraphs = [.init(.code, text)] }
    return card
  }

  private static func card(ofFolder path: String) -> Card {
    guard let names = try? Files.names(in: path) else { return Card(.file) }
    var card = Card(.file, subtitle: localizedPlural("%s item", "%s items", count: names.count))
    let shown = names.prefix(linesOfText).map(\.printable)
    let rest = names.count - shown.count
    if !shown.isEmpty { card.paragraphs.append(.init(.body, shown.joined(separator: "\n"))) }
    if rest > 0 { card.paragraphs.append(.init(.note, localizedPlural("and %s more", "and %s more", count: rest))) }
    return card
  }
}
