import PeekPopDetection
import PeekPopText

/// The first line of a log.
struct Opening {
  enum Format {
    case evemu, evtest, libinput
  }

  let format: Format
  let margin: Margin

  init?(_ line: Scanner) {
    var line = line
    margin = Margin.take(from: &line)
    if EvemuSyntax.beginsDescription(line) {
      format = .evemu
    } else if EvtestSyntax.beginsDescription(line) {
      format = .evtest
    } else if LibinputReader.beginsDescription(line) {
      format = .libinput
    } else {
      return nil
    }
    // The comments of an evemu file look much like evtest's description, but have none of these lines.
    guard margin.commentMarks == 0 || ["n:", "input driver", "ndevices:"].contains(where: line.starts(with:)) else {
      return nil
    }
  }
}

/// Passes over whatever stands above a log, such as the command that made it or a list of devices.
struct LogFinder {
  private static let maximumLinesAbove = 10_000
  private static let advice = "record with 'sudo peekpopctl record -o press.evemu'"

  private let lines: LineReader
  private var firstText: Place?
  /// What was passed over and looked like a log, but cannot be read.
  private var nearMiss: Fault?
  /// The lines of hid-recorder start with the same letters as evemu's.
  private var isInHIDRecording = false
  /// From the comments above an evemu file, which repeat its ids.
  private var commentedIDs: DeviceIDs?
  private var version: (number: UInt8, place: Place)?

  init(_ lines: LineReader) { self.lines = lines }

  /// The reader of the next log and the place of its first line, or nil if there is no more.
  mutating func next() throws(Fault) -> (format: any RecordingFormat, place: Place)? {
    let lastLine = lines.number + Self.maximumLinesAbove
    while lines.number < lastLine, let line = try lines.next() {
      note(line)
      guard let opening = Opening(line), !isInHIDRecording else { continue }
      let place = lines.place
      lines.putBack()
      let ids = commentedIDs.take()
      switch opening.format {
      case .evemu: return (try LogReader(EvemuSyntax(ids: ids), lines, margin: opening.margin), place)
      case .evtest: return (try LogReader(EvtestSyntax(), lines, margin: opening.margin), place)
      case .libinput:
        if let version, version.number != 1 { throw Fault("only version 1 of this format is known", at: version.place) }
        return (try LibinputReader(lines, margin: opening.margin), place)
      }
    }
    return nil
  }

  var whyNothingWasFound: Fault {
    guard let firstText else { return Fault("the file is empty", at: Place(file: lines.source.name, line: 1)) }
    let cause = "no device description was found; expected the output of evemu-record, libinput record or evtest"
    return nearMiss ?? Fault(cause, at: firstText)
  }

  private mutating func note(_ whole: Scanner) {
    var line = whole
    let isComment = Margin.take(from: &line).commentMarks > 0
    if !whole.isAtEnd { firstText = firstText ?? lines.place }
    var rest = line
    let beginsHIDRecording = rest.take("r:") && rest.isAtDigit
    let continuesHIDRecording = isComment || ["n:", "i:", "p:", "d:", "e:"].contains(where: line.starts(with:))
    isInHIDRecording = beginsHIDRecording || (isInHIDRecording && continuesHIDRecording)
    if nearMiss == nil, let cause = whyUnreadable(line, isComment: isComment) {
      nearMiss = Fault(cause, at: lines.place)
    }
    if isComment, line.take("input device id:") {
      commentedIDs = DeviceIDs(evtest: &line)
    } else if line.take("version:"), let number: UInt8 = line.decimal(), line.isDone {
      version = (number, lines.place)
    } else if !whole.isDone && !LibinputReader.beginsDescription(line) {
      version = nil
    }
  }

  private func whyUnreadable(_ line: Scanner, isComment: Bool) -> String? {
    var rest = line
    if isInHIDRecording { return "this is hid-recorder's format, which holds raw HID reports; \(Self.advice)" }
    if isComment && line.starts(with: "absinfo:") {
      return "this is a ChromiumOS touch log, which peekpop does not read; \(Self.advice)"
    }
    var opening = line
    _ = opening.take("{")
    // In a file of several lines the first quote has gone as a margin.
    _ = opening.take("\"")
    if [#"entries""#, #"gesturesversion""#, #"hardwareproperties""#].contains(where: opening.starts(with:)) {
      return "this is a ChromiumOS activity log, which peekpop does not read; \(Self.advice)"
    }
    if rest.take("-") || rest.starts(with: "event"), rest.take("event"), rest.isAtDigit {
      return "this is the output of libinput debug-events, which holds no pressure; \(Self.advice)"
    }
    guard EvemuSyntax.isEvent(line) || EvtestSyntax.isEvent(line) || LibinputReader.isEvent(line) else { return nil }
    return "events without a device description; keep the recorder's output whole, from its first line"
  }
}

struct DeviceIDs {
  var bus: UInt16
  var vendor: UInt16
  var product: UInt16
  var version: UInt16

  func apply(to description: inout DeviceDescription) {
    description.bus = bus
    description.vendor = vendor
    description.product = product
    description.version = version
  }
}

extension DeviceIDs {
  init?(_ numbers: [UInt16]) {
    guard numbers.count == 4 else { return nil }
    self.init(bus: numbers[0], vendor: numbers[1], product: numbers[2], version: numbers[3])
  }

  /// From `bus 0x5 vendor 0x4c product 0x265 version 0x1`.
  init?(evtest line: inout Scanner) {
    let names: [StaticString] = ["bus", "vendor", "product", "version"]
    self.init(names.compactMap { line.take($0) ? line.hexadecimal() : nil })
  }
}
