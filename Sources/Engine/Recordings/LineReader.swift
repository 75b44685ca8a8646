import Glibc
import PeekPopText

/// Hands out a text's lines from a buffer of fixed size, so that memory does not grow with the file.
final class LineReader {
  static let maximumLineBytes = 64 << 10
  private static let chunkBytes = 16 << 10

  let source: RecordingSource
  /// The number of the line that `next` gave last.
  private(set) var number: Int

  private let buffer = UnsafeMutablePointer<UInt8>.allocate(capacity: maximumLineBytes + chunkBytes)
  private var start = 0
  private var end = 0
  private var lastStart = 0
  private var offset = 0
  private var isExhausted = false
  private var newline: UInt8?

  init(_ source: RecordingSource, firstLine: Int = 1) {
    self.source = source
    number = firstLine - 1
  }

  deinit { buffer.deallocate() }

  var place: Place { Place(file: source.name, line: max(number, 1)) }
  /// What has been read from the source but not handed out.
  var unread: [UInt8] { Array(UnsafeBufferPointer(start: buffer + start, count: end - start)) }

  /// The next line, valid until the call after. Nil at the end.
  func next() throws(Fault) -> Scanner? {
    while true {
      if let line = try nextBuffered() { return line }
      guard try fill() else { return nil }
    }
  }

  /// Like `next`, but nil rather than wait for the source.
  @inline(__always)
  func nextBuffered() throws(Fault) -> Scanner? {
    let found = newline.flatMap { memchr(buffer + start, Int32($0), end - start) }
    let stop = found.map { $0 - UnsafeMutableRawPointer(buffer) } ?? end
    guard stop - start <= Self.maximumLineBytes else { throw lineTooLong }
    guard found != nil || (isExhausted && start < end) else { return nil }
    lastStart = start
    start = min(stop + 1, end)
    number = number + 1
    return Scanner(UnsafeBufferPointer(start: buffer + lastStart, count: stop - lastStart))
  }

  /// Makes `next` give the last line again.
  func putBack() {
    start = lastStart
    number = number - 1
  }

  func skipToEnd() {
    start = end
    isExhausted = true
  }

  /// Waits for more text. False at the end.
  func fill() throws(Fault) -> Bool {
    guard !isExhausted else { return false }
    guard end - start <= Self.maximumLineBytes else { throw lineTooLong }
    buffer.update(from: buffer + start, count: end - start)
    end -= start
    start = 0
    let room = UnsafeMutableRawBufferPointer(start: buffer + end, count: Self.chunkBytes)
    let count = try source.read(into: room, at: offset)
    offset = offset + count
    end = end + count
    isExhausted = count == 0
    if newline == nil { try inspectHead() }
    return true
  }

  private func inspectHead() throws(Fault) {
    let head = UnsafeBufferPointer(start: buffer, count: end)
    if let cause = whyNotText(head.prefix(4096)) { throw Fault(cause, at: place) }
    if offset == end && head.starts(with: byteOrderMark) { start = byteOrderMark.count }
    newline = head.contains(.newline) ? .newline : head.dropLast().contains(.carriageReturn) ? .carriageReturn : nil
  }

  private var lineTooLong: Fault {
    Fault(
      "the line is longer than the limit of \(Self.maximumLineBytes >> 10) KiB",
      at: Place(file: source.name, line: number + 1))
  }
}

extension UInt8 {
  static let newline = UInt8(ascii: "\n")
  static let carriageReturn = UInt8(ascii: "\r")
}
