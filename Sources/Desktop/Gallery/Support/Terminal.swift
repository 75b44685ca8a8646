import CGTK
import Glibc

/// Prints what the gallery does, for `--trace`.
struct Trace {
  let isOn: Bool

  func callAsFunction(_ line: String) {
    if isOn { printLine(line, to: STDOUT_FILENO) }
  }
}

struct Failure: Error, CustomStringConvertible {
  let description: String

  init(_ description: String) { self.description = description }
}

/// Prints without control characters, since other apps choose some of the words.
func printLine(_ text: String, to descriptor: Int32) {
  let line = String(String.UnicodeScalarView(text.unicodeScalars.filter { g_unichar_iscntrl($0.value) == 0 })) + "\n"
  _ = write(descriptor, line, line.utf8.count)
}
