import PeekPopDetection
import PeekPopText

/// A format that describes one device, and then has one event to a line.
protocol LogSyntax {
  /// An event line, for messages.
  static var example: String { get }
  static func isEvent(_ line: Scanner) -> Bool
  /// On failure `line` is left at its end if it was only cut short.
  static func event(from line: inout Scanner) -> InputEvent?

  /// Takes a line from above the first event.
  mutating func describe(_ line: Scanner, at place: Place) throws(Fault) -> DescriptionLine
  var described: DeviceDescription { get }
  var hasIDs: Bool { get }
}

enum DescriptionLine {
  case understood
  /// No line of this format. The text says what would have been one.
  case foreign(expected: String)
  case ofAnotherDevice
}

/// Reads evemu files and evtest logs, down to the end of the text or to the next log in it.
final class LogReader<Syntax: LogSyntax>: RecordingFormat {
  private static var wrappingHint: String { "; if the log's lines are wrapped, paste it again as a code block" }

  let descriptions: [DeviceDescription]
  let hasIDs: Bool
  private(set) var hasEvents = false
  private let lines: LineReader
  private let margin: Margin
  private var isFinished = false

  /// Other text below the last event. It is harmless at the end, and a fault if an event follows.
  private struct Interruption {
    var fault: Fault
    /// An event line that stops short. The next line may hold the rest.
    var unfinishedEvent: [UInt8]?
    var isBelowFence: Bool
    var endsWithFence: Bool
  }
  private var interruption: Interruption?
  private var lastTime = Int64.min

  init(_ syntax: Syntax, _ lines: LineReader, margin: Margin) throws(Fault) {
    var syntax = syntax
    var strayText: Fault?
    // An empty line or a code fence tells a remark from a damaged line.
    var isSetOff = false
    var isFirst = true
    description: while var whole = try lines.next() {
      if isFirst { _ = Margin.take(from: &whole) }
      let line = isFirst ? whole.remainder : margin.removed(from: whole)
      isFirst = false
      if Syntax.isEvent(line) {
        if let strayText { throw strayText }
        hasEvents = true
        lines.putBack()
        break
      }
      isSetOff = isSetOff || line.isAtEnd || line.isFence
      if line.isDone { continue }
      switch try syntax.describe(line, at: lines.place) {
      case .understood:
        if let strayText { throw strayText }
        isSetOff = false
      case .foreign(let expected) where Opening(line) == nil:
        guard !isSetOff && !line.isTerminalChatter else { continue }
        let cause = "expected \(expected), not \(line.text.quoted)\(Self.wrappingHint)"
        strayText = strayText ?? Fault(cause, at: lines.place)
      case .foreign, .ofAnotherDevice:
        lines.putBack()
        break description
      }
    }
    descriptions = [syntax.described.withImpliedProperties]
    hasIDs = syntax.hasIDs
    isFinished = !hasEvents
    self.lines = lines
    self.margin = margin
  }

  func read(into timeline: inout Timeline) throws(Fault) -> Bool {
    var hasReadAny = false
    while !isFinished, var line = try lines.nextBuffered() {
      hasReadAny = true
      var found = Syntax.event(from: &line)
      if found == nil { found = try readUnusual(Scanner(line.line)) }
      guard let event = found else { continue }
      if interruption != nil { try resume(at: event) }
      lastTime = event.time
      timeline.append(event, of: 0)
    }
    if hasReadAny { return true }
    return isFinished ? false : try lines.fill()
  }

  /// A log may go on in a second code block. One that goes back in time there is only being quoted.
  private func resume(at event: InputEvent) throws(Fault) {
    guard let gap = interruption.take(), !gap.endsWithFence || event.time < lastTime else { return }
    throw gap.fault
  }

  /// Takes a line that is not simply an event. Clean files come here only for comments.
  @inline(never)
  private func readUnusual(_ whole: Scanner) throws(Fault) -> InputEvent? {
    let line = margin.removed(from: whole)
    var rest = line
    if let event = Syntax.event(from: &rest) ?? unwrap(line) { return event }
    // The end of a banner of evtest's, wrapped.
    if line.isDone || line.text.allSatisfy({ $0 == "-" }) { return nil }
    if Opening(line) != nil {
      lines.putBack()
      isFinished = true
      return nil
    }
    let cause = "expected an event such as '\(Syntax.example)', not \(line.text.quoted)"
    let isCutOff = rest.isAtEnd || rest.starts(with: "^c")
    var bare = line
    _ = Margin.take(from: &bare)
    let isDamagedEvent = Syntax.isEvent(bare) && !(isCutOff && interruption == nil)
    if isDamagedEvent && interruption?.isBelowFence != true {
      throw interruption?.fault ?? Fault(cause, at: lines.place)
    }
    interruption = Interruption(
      fault: interruption?.fault ?? Fault(cause + Self.wrappingHint, at: lines.place),
      unfinishedEvent: isCutOff && interruption == nil ? Array(line.text.utf8) : nil,
      isBelowFence: interruption?.isBelowFence == true || line.isFence,
      endsWithFence: interruption?.isBelowFence == true && line.isFence)
    return nil
  }

  /// Joins the halves of an event line that a mail program has broken between two words.
  private func unwrap(_ line: Scanner) -> InputEvent? {
    guard let start = interruption?.unfinishedEvent, !Syntax.isEvent(line) else { return nil }
    // A terminal breaks lines anywhere, so these could be the halves of one number.
    if line.isAtDigit && start.suffix(1).withUnsafeBufferPointer({ Scanner($0).isAtDigit }) { return nil }
    let event = (start + " ".utf8 + line.text.utf8).withUnsafeBufferPointer { bytes in
      var joined = Scanner(bytes)
      return Syntax.event(from: &joined)
    }
    if event != nil { interruption = nil }
    return event
  }
}

extension DeviceDescription {
  /// Old recorders print no properties. A multitouch device without them and without a button is a screen.
  fileprivate var withImpliedProperties: DeviceDescription {
    guard properties.isEmpty, axes[Evdev.Absolute.slotX] != nil, !has(key: Evdev.Key.left), TouchHardware(self) == nil
    else { return self }
    var screen = self
    screen.properties = [Evdev.Property.direct]
    return screen
  }
}
