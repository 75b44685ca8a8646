import PeekPopDetection
import PeekPopProtocol
import PeekPopText

/// The events of one device in a `libinput record` file.
struct LibinputTrack {
  /// Where the parser stands: `events` lists frames, and a frame's `evdev` lists events.
  private enum Position {
    case betweenFrames, inFrame, inEvents, finished
  }

  /// Nil at the end.
  private(set) var next: InputEvent?
  private let yaml: YAMLParser
  private var position = Position.finished

  init(_ yaml: YAMLParser, device: Int) throws(Fault) {
    self.yaml = yaml
    guard try yaml.enterMapping(), try find("devices"), try yaml.enterSequence() else { return }
    for _ in 0..<device { try yaml.skip() }
    guard try yaml.enterMapping(), try find("events"), try yaml.enterSequence() else { return }
    position = .betweenFrames
    try advance()
  }

  mutating func advance() throws(Fault) {
    next = nil
    while next == nil {
      switch position {
      case .finished: return
      case .betweenFrames:
        if try !yaml.hasItem() { position = .finished } else if try yaml.enterMapping() { position = .inFrame }
      case .inFrame:
        if try !find("evdev") { position = .betweenFrames } else if try yaml.enterSequence() { position = .inEvents }
      case .inEvents: if try yaml.hasItem() { next = try event() } else { position = .inFrame }
      }
    }
  }

  /// False after stepping out of a mapping that has no such key left.
  private func find(_ wanted: String) throws(Fault) -> Bool {
    while let key = try yaml.nextKey() {
      if key == wanted { return true }
      try yaml.skip()
    }
    return false
  }

  private func event() throws(Fault) -> InputEvent {
    let place = yaml.place
    let row: [Int64] = try yaml.integers()
    guard row.count == 5, row[0] >= 0, (0..<1_000_000).contains(row[1]), let type = UInt16(exactly: row[2]),
      let code = UInt16(exactly: row[3]), let value = Int32(exactly: row[4]), row[0] < 1_000_000_000_000
    else { throw Fault("expected an event as [seconds, microseconds, type, code, value]", at: place) }
    return InputEvent(time: row[0] * 1_000_000 + row[1], type: type, code: code, value: value)
  }
}
