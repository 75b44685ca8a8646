import Glibc
import PeekPopSystem
import PeekPopText

/// The saved words, in a file that Anki imports.
package enum Flashcards {
  private static let head = "#separator:tab\n#html:true\n#columns:Word\tMeaning\tSentence\n"

  package static func append(word: String, meanings: [String], sentence: String, to path: String) throws(SystemError) {
    try Files.makeFolder(Files.folder(of: path), mode: 0o700)
    let file = try FileDescriptor(path: path, flags: O_RDWR | O_CREAT | O_APPEND | O_NONBLOCK, mode: 0o600)
    let size = lseek(file.raw, 0, SEEK_END)
    var last: UInt8 = 10
    _ = withUnsafeMutableBytes(of: &last) { file.read(into: $0, at: size - 1) }
    let fields = [field(word), meanings.map(field).joined(separator: "<br>"), field(sentence)]
    try file.writeAll((size == 0 ? head : last == 10 ? "" : "\n") + fields.joined(separator: "\t") + "\n", name: path)
  }

  /// Anki would read HTML, sounds, formulas and clozes in it, and a spreadsheet a formula at its start.
  private static func field(_ text: String) -> String {
    text.printable.trimmed.unicodeScalars.enumerated().map { index, scalar in
      let isSyntax =
        "&<>\"[{\\".unicodeScalars.contains(scalar) || index == 0 && "#=+-@".unicodeScalars.contains(scalar)
      return isSyntax ? "&#\(scalar.value);" : String(scalar)
    }.joined()
  }
}
