import PeekPopText

/// The YAML inside a pasted `libinput record` log: no indentation in common, nothing above, no cut-off last line.
/// It has a line for each line of the file, so that libyaml's line numbers hold.
final class YAMLText {
  private let lines: LineReader
  private var indentation: Int?
  private var ready: [UInt8] = []
  /// The last line with content, and the empty ones since. It goes out once it is known not to be cut off.
  private var held: [UInt8] = []
  private var heldBlanks = 0
  private var hasEvents = false
  /// Below a code fence, a bug report may say anything.
  private var isBelowFence = false
  private var isFinished = false

  init(_ lines: LineReader) { self.lines = lines }

  /// Zero is the end.
  func read(into buffer: UnsafeMutableRawBufferPointer) throws(Fault) -> Int {
    while ready.count < buffer.count && !isFinished { try readLine() }
    let count = min(ready.count, buffer.count)
    buffer.copyBytes(from: ready.prefix(count))
    ready.removeFirst(count)
    return count
  }

  private func readLine() throws(Fault) {
    guard let line = try lines.next() else {
      if !hasEvents || held.contains(UInt8(ascii: "]")) { ready += held + [.newline] }
      isFinished = true
      return
    }
    if indentation == nil && LibinputReader.beginsDescription(line) { indentation = line.indentation }
    let resumes = LibinputReader.beginsDescription(line) || LibinputReader.isEvent(line)
    isBelowFence = indentation != nil && !resumes && (isBelowFence || line.isFence)
    guard let indentation, !isBelowFence, !line.isDone,
      line.starts(with: "-") || line.indentation > indentation || !line.isAfterword
    else {
      heldBlanks += 1
      return
    }
    hasEvents = hasEvents || held.withUnsafeBufferPointer { Scanner($0).starts(with: "events:") }
    ready += held
    ready += repeatElement(.newline, count: heldBlanks)
    held.removeAll(keepingCapacity: true)
    held += line.line.dropFirst(min(indentation, line.indentation))
    while held.last == .carriageReturn { held.removeLast() }
    heldBlanks = 1
  }
}
