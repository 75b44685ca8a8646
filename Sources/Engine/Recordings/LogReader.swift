import PeekPopDetection
import PeekPopText

/// A format that describes one device, and then has one event to a line.
protocol LogSyntax {
  /// An event line, for messages.
  static var example: String { get }
  static func beginsDescription(_ line: Scanner) -> Bool
  static func isEvent(_ line: Scanner) -> Bool
  /// On failure `line` is left at its end if it was only cut short.
  static func event(from line: inout Scanner) -> InputEvent?

  init()
  /// Takes a line from above the first event.
  mutating func describe(_ line: Scanner, at place: Place) throws(Fault)
  var described: DeviceDescription { get }
}

/// Reads evemu files and evtest logs.
final class LogReader<Syntax: LogSyntax>: RecordingFormat {
  let descriptions: [DeviceDescription]
  private let lines: LineReader
  /// A line that is harmless at the end of the file, and a fault if an event follows it.
  private var pendingFault: Fault?
  /// Below a code fence, a bug report may say anything.
  private var isBelowFence = false

  init(_ lines: LineReader) throws(Fault) {
    var syntax = Syntax()
    while let line = try lines.next() {
      if Syntax.isEvent(line) {
        lines.putBack()
        break
      }
      if !line.isDone { try syntax.describe(line, at: lines.place) }
    }
    descriptions = [syntax.described]
    self.lines = lines
  }

  func read(into timeline: inout Timeline) throws(Fault) -> Bool {
    var hasReadAny = false
    while var line = try lines.nextBuffered() {
      hasReadAny = true
      if line.isDone { continue }
      if let event = Syntax.event(from: &line) {
        if let pendingFault { throw pendingFault }
        timeline.append(event, of: 0)
      } else {
        try tolerate(line)
      }
    }
    if hasReadAny { return true }
    return try lines.fill()
  }

  private func tolerate(_ line: Scanner) throws(Fault) {
    let whole = Scanner(line.line)
    if Syntax.beginsDescription(whole) {
      throw Fault("a second device description begins here; keep one recording to a file", at: lines.place)
    }
    let fault = Fault("expected an event such as '\(Syntax.example)', not \(whole.text.quoted)", at: lines.place)
    let isFirstCutOff = (line.isAtEnd || line.starts(with: "^c")) && pendingFault == nil
    isBelowFence = isBelowFence || whole.isFence
    guard isFirstCutOff || isBelowFence || whole.isAfterword else { throw pendingFault ?? fault }
    pendingFault = pendingFault ?? fault
  }
}
