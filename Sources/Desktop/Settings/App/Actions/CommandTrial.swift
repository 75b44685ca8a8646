import Glibc
import PeekPopGLib
import PeekPopSystem
import PeekPopText

/// Runs a command as a press would, on a sample word, link and file, to see what it says.
enum CommandTrial {
  static let samples = [
    ("PEEKPOP_WORD", "peek"), ("PEEKPOP_SENTENCE", "Take a peek at this."), ("PEEKPOP_LANGUAGE", "en"),
    ("PEEKPOP_SELECTION", ""), ("PEEKPOP_LINK", "https://example.org/"), ("PEEKPOP_FILE", ""),
    ("PEEKPOP_APP_ID", "io.peekpop.Settings"),
  ]
  private static let mostBytes = 600

  /// The file is one of its own, since a command may move or change it.
  static func run(_ command: String, report: @escaping (String) -> Void) throws {
    let path = (try BaseFolder.cache.home()) + "/peekpop/sample.txt"
    try Files.makeFolder(Files.folder(of: path), mode: 0o700)
    try Files.replace(path, with: "Take a peek at this.\n")
    var variables = Dictionary(uniqueKeysWithValues: samples.map { ($0, String?.some($1)) })
    variables["PEEKPOP_FILE"] = path
    // Not a pipe, which an app that the command starts would hold open.
    let (output, input) = (try Files.temporary(), try FileDescriptor(path: "/dev/null"))
    let shell = ["/bin/sh", "-c", "exec 2>&1\n" + command]
    report(localized("Running…"))
    try Subprocess(shell, variables: variables, connectedTo: (input.raw, output.raw)).whenEnded { ending, _ in
      var bytes = [UInt8](repeating: 0, count: mostBytes)
      _ = bytes.withUnsafeMutableBytes { output.read(into: $0, at: 0) }
      let verdict = ending.isSuccess ? localized("It worked.") : localized("The command %s.", "\(ending)")
      report((verdict + "\n" + String(decoding: bytes.prefix { $0 != 0 }, as: UTF8.self)).printableLines.trimmed)
    }
  }
}
