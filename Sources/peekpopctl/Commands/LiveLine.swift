import Glibc
import PeekPopSystem
import PeekPopText

/// The last line of a terminal, drawn again and again, with ordinary lines scrolling above it.
struct LiveLine {
  let terminal: FileDescriptor

  /// The width of a bar that leaves `reserved` columns for other text.
  func barWidth(leaving reserved: Int) -> Int {
    var size = winsize()
    let columns = ioctl(terminal.raw, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0 ? Int(size.ws_col) : 80
    return min(max(columns - reserved, 10), 64)
  }

  /// - Parameter text: It may have colours, so it must hold nothing from a device or a file.
  func show(_ text: String) throws { try terminal.writeAll("\r\(text)\u{1b}[K", name: "the terminal") }
  func printAbove(_ text: String) throws {
    try terminal.writeAll("\r\u{1b}[K\(text.printable)\n", name: "the terminal")
  }
}
