import PeekPopText

/// The YAML inside a pasted `libinput record` log: no margin, no other text around it, no cut-off last line.
/// It has a line for each line of the log, so that libyaml's line numbers hold.
final class YAMLText {
  /// Where another log begins below this one. It is known once all has been read.
  private(set) var nextLog: Place?

  private let lines: LineReader
  private let start: Int
  private let margin: Margin
  private var indentation: Int?
  private var ready: [UInt8] = []
  /// The last line with content, and the empty ones since. It goes out once it is known not to be cut off.
  private var held: [UInt8] = []
  private var heldBlanks = 0
  private var hasDevices = false
  private var hasEvents = false
  /// Other text below the events. It is harmless at the end, and a fault if more events follow.
  private var strayText: Fault?
  /// Below a code fence, a bug report may say anything.
  private var isBelowFence = false
  private var isFinished = false

  init(_ lines: LineReader, from start: Int, margin: Margin) {
    self.lines = lines
    self.start = start
    self.margin = margin
  }

  /// - Parameter index: Zero for the first line.
  func place(ofLine index: Int) -> Place { Place(file: lines.source.name, line: start + index) }

  /// Zero is the end.
  func read(into buffer: UnsafeMutableRawBufferPointer) throws(Fault) -> Int {
    while ready.count < buffer.count && !isFinished { try readLine() }
    let count = min(ready.count, buffer.count)
    buffer.copyBytes(from: ready.prefix(count))
    ready.removeFirst(count)
    return count
  }

  private func readLine() throws(Fault) {
    guard let whole = try lines.next() else { return finish() }
    guard lines.number >= start else { return }
    let line = margin.removed(from: whole)
    let indentation = indentation ?? line.indentation
    self.indentation = indentation
    guard try isYAML(line, isOutermost: line.indentation <= indentation) else {
      heldBlanks += 1
      return
    }
    hasEvents = hasEvents || held.withUnsafeBufferPointer { Scanner($0).starts(with: "events:") }
    ready += held
    ready += repeatElement(.newline, count: heldBlanks)
    held.removeAll(keepingCapacity: true)
    held += line.line.dropFirst(min(indentation, line.indentation))
    while held.last == .carriageReturn { held.removeLast() }
    if !line.starts(with: "- [") { quoteValue(of: line) }
    if held.contains(0xc2) { held = held.withPlainSpaces }
    heldBlanks = 1
  }

  private func finish() {
    if !hasEvents || held.contains(UInt8(ascii: "]")) { ready += held + [.newline] }
    isFinished = true
  }

  private func isYAML(_ line: Scanner, isOutermost: Bool) throws(Fault) -> Bool {
    guard !line.isDone else { return false }
    guard isOutermost || isBelowFence || strayText != nil || line.isFence else { return true }
    if hasDevices && Opening(line) != nil {
      nextLog = lines.place
      finish()
      return false
    }
    if LibinputReader.isEvent(line) || line.starts(with: "- node:") {
      if let strayText { throw strayText }
      isBelowFence = false
      return true
    }
    isBelowFence = isBelowFence || line.isFence
    guard !isBelowFence, strayText == nil, line.starts(with: "-") || !line.isTerminalChatter else { return false }
    if hasEvents {
      strayText = Fault("expected a line of libinput record's, not \(line.text.quoted)", at: lines.place)
      return false
    }
    hasDevices = hasDevices || line.starts(with: "devices:")
    return true
  }

  /// libinput writes udev's properties and the device's name as they are, whatever they mean in YAML.
  private func quoteValue(of line: Scanner) {
    var value = line
    var text: String
    if value.take("-") && !LibinputReader.isEvent(line) {
      text = value.rest
      let name = text.prefix { $0.isLetter || $0.isNumber || $0 == "_" || $0 == "." }
      guard text.dropFirst(name.count).first == "=" else { return }
    } else if value.take("name:") && value.starts(with: "\"") && value.rest.hasSuffix("\"") {
      text = String(value.rest.dropFirst().dropLast())
      guard text.contains("\"") && !text.contains("\\") else { return }
    } else {
      return
    }
    text = text.printable.map { $0 == "'" ? "''" : String($0) }.joined()
    let valueLength = value.remainder.line.count - line.line.reversed().prefix { $0 == .carriageReturn }.count
    held = held.dropLast(valueLength) + "'\(text)'".utf8
  }
}

extension [UInt8] {
  fileprivate var withPlainSpaces: [UInt8] {
    Array(String(decoding: self, as: UTF8.self).map { $0 == "\u{a0}" ? " " : String($0) }.joined().utf8)
  }
}
