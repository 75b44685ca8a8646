import CYAML
import PeekPopText

/// libyaml's event stream, walked one node at a time so that no document is ever held whole.
final class YAMLParser {
  private static let maximumDepth = 32

  private let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
  private var event = yaml_event_t()
  private let text: YAMLText
  private var readFault: Fault?

  /// Stands on the document's first node.
  init(_ text: YAMLText) throws(Fault) {
    self.text = text
    yaml_parser_initialize(parser)
    yaml_parser_set_input(
      parser,
      { context, buffer, size, count in
        guard let context else { return 0 }
        let parser = Unmanaged<YAMLParser>.fromOpaque(context).takeUnretainedValue()
        do throws(Fault) {
          count?.pointee = try parser.text.read(into: UnsafeMutableRawBufferPointer(start: buffer, count: size))
          return 1
        } catch {
          parser.readFault = error
          return 0
        }
      }, Unmanaged.passUnretained(self).toOpaque())
    // The starts of the stream and of the document.
    for _ in 0..<3 { try advance() }
  }

  deinit {
    yaml_event_delete(&event)
    yaml_parser_delete(parser)
    parser.deallocate()
  }

  var place: Place { text.place(ofLine: event.start_mark.line) }

  /// Steps into a mapping. False for a key that has no value.
  func enterMapping() throws(Fault) -> Bool { try enter(YAML_MAPPING_START_EVENT, "a mapping") }
  /// Steps into a list. False for a key that has no value.
  func enterSequence() throws(Fault) -> Bool { try enter(YAML_SEQUENCE_START_EVENT, "a list") }

  /// The next key in lower case, whose value the caller then reads or skips. Nil after stepping out of the mapping.
  func nextKey() throws(Fault) -> String? { try leaves(YAML_MAPPING_END_EVENT) ? nil : try string().lowercased() }
  /// False after stepping out of the list.
  func hasItem() throws(Fault) -> Bool { try !leaves(YAML_SEQUENCE_END_EVENT) }

  func readMapping(_ readValue: (_ key: String) throws(Fault) -> Void) throws(Fault) {
    guard try enterMapping() else { return }
    while let key = try nextKey() { try readValue(key) }
  }

  func readSequence(_ readItem: () throws(Fault) -> Void) throws(Fault) {
    guard try enterSequence() else { return }
    while try hasItem() { try readItem() }
  }

  func string() throws(Fault) -> String {
    guard let scalar else { throw Fault("expected a plain value", at: place) }
    let string = String(decoding: scalar, as: UTF8.self)
    try advance()
    return string
  }

  func integer<Value: FixedWidthInteger>() throws(Fault) -> Value {
    guard var digits = scalar.map(Scanner.init) else { throw Fault("expected a number", at: place) }
    guard let value: Value = digits.starts(with: "0x") ? digits.hexadecimal() : digits.decimal(), digits.isAtEnd else {
      throw Fault("expected a number from \(Value.min) to \(Value.max), not \(digits.text.quoted)", at: place)
    }
    try advance()
    return value
  }

  func integers<Value: FixedWidthInteger>() throws(Fault) -> [Value] {
    var values: [Value] = []
    try readSequence { () throws(Fault) in
      guard values.count < 4096 else { throw Fault("the list is longer than any device's", at: place) }
      values.append(try integer())
    }
    return values
  }

  /// Passes over one node with everything in it.
  func skip() throws(Fault) {
    var depth = 0
    repeat {
      switch event.type {
      case YAML_MAPPING_START_EVENT, YAML_SEQUENCE_START_EVENT: depth += 1
      case YAML_MAPPING_END_EVENT, YAML_SEQUENCE_END_EVENT: depth -= 1
      default: break
      }
      guard depth <= Self.maximumDepth else { throw Fault("nested more than \(Self.maximumDepth) deep", at: place) }
      try advance()
    } while depth > 0
  }

  private var scalar: UnsafeBufferPointer<UInt8>? {
    event.type == YAML_SCALAR_EVENT ? .init(start: event.data.scalar.value, count: event.data.scalar.length) : nil
  }

  private func enter(_ type: yaml_event_type_t, _ name: String) throws(Fault) -> Bool {
    let isEmpty = scalar?.isEmpty == true
    guard event.type == type || isEmpty else { throw Fault("expected \(name)", at: place) }
    try advance()
    return !isEmpty
  }

  private func leaves(_ type: yaml_event_type_t) throws(Fault) -> Bool {
    guard event.type == type else { return false }
    try advance()
    return true
  }

  private func advance() throws(Fault) {
    yaml_event_delete(&event)
    guard yaml_parser_parse(parser, &event) == 0 || event.type == YAML_NO_EVENT else { return }
    let problem = parser.pointee.problem.map { String(cString: $0) } ?? "the file ends early"
    let mark = parser.pointee.error == YAML_READER_ERROR ? parser.pointee.mark : parser.pointee.problem_mark
    throw readFault ?? Fault("broken YAML: \(problem)", at: text.place(ofLine: mark.line))
  }
}
