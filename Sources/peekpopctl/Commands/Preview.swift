import Glibc
import PeekPopBindings
import PeekPopCommandLine
import PeekPopDictionaries
import PeekPopLookup
import PeekPopModel
import PeekPopPreviews
import PeekPopProtocol
import PeekPopSystem
import PeekPopText

extension Command {
  static let preview = Command(
    "preview", summary: "Print the card that a peek would show", operands: ["[FILE|ADDRESS|-]"],
    options: [
      .init("text", value: "TEXT", help: "Peek in this text"),
      .init("at", value: "N", help: "At this code point of the text, counted from 0"),
      .init("language", value: "TAG", help: "The language of the text, as an app would tag it"),
      .init("full", help: "Print the card of the pop"),
      .init("page", value: "N", help: "Print the card that a pan reaches after this many pages"),
      .init("fetch", help: "Fetch a link's page, or a file that is on a server"),
      .init("picture", value: "FILE", help: "Write the card's picture to this new PNG file"),
      .init("json", help: "Print one object on one line, with kind, title, headwords and text"),
    ],
    details: """
      It needs no desktop, daemon or agent. With '--json -' it reads one object a line, with the keys text, at,
      language, full, file or link, and answers each in turn.
      """
  ) { arguments in
    useTranslations()
    guard arguments.operands != ["-"] else { return try answerRequests(arguments) }
    let card = try PreviewRequest(arguments).card(arguments)
    if let path = arguments.value("picture") {
      guard let image = card.image else { throw Failure("the card has no picture: \(card.text.printable)") }
      let bytes = try Files.read(image.path, limit: 1 << 26)
      try FileDescriptor(path: path, flags: O_WRONLY | O_CREAT | O_EXCL).writeAll(bytes, name: path)
    }
    if arguments.has("json") { return try output(card.summary.text) }
    guard card.title != nil else { throw Failure("there is nothing to preview at that place in the text") }
    try output([card.title ?? "", card.text].filter { !$0.isEmpty }.joined(separator: "\n"))
  }
}

/// A bad request gets an answer too, so that answers and requests stay in step.
private func answerRequests(_ arguments: Arguments) throws {
  guard arguments.has("json") else { throw UsageError("'-' reads requests, and needs --json") }
  if let other = ["text", "at", "language", "picture"].first(where: arguments.has) {
    throw UsageError("--\(other) does not go with '-'")
  }
  var number = 0
  var hasFailed = false
  while let line = try RequestLines.next() {
    number += 1
    guard line.contains(where: { $0 > 0x20 }) else { continue }
    var answer: JSONValue
    do {
      answer = try PreviewRequest(line: line, inFull: arguments.has("full")).card(arguments).summary
    } catch {
      hasFailed = true
      message("peekpopctl: line \(number): \(error)")
      answer = ["kind": Card.Kind.none.rawValue, "title": "", "headwords": [String](), "text": "", "error": "\(error)"]
    }
    try output(answer.text)
  }
  if hasFailed { throw Failure() }
}

private let previews = Previews(words: Dictionaries())

private enum RequestLines {
  static let longest = 1 << 20

  /// Nil at the end of the input.
  static func next() throws(Failure) -> [UInt8]? {
    var line: [UInt8] = []
    while case let byte = getchar(), byte != EOF {
      if byte == UInt8(ascii: "\n") { return line }
      guard line.count < longest else { throw Failure("a request is longer than the limit of \(longest >> 20) MiB") }
      line.append(UInt8(byte))
    }
    return line.isEmpty ? nil : line
  }
}

/// A hit as if an app had given it. From there on it takes the agent's way.
private struct PreviewRequest {
  private static let keys = ["text", "at", "language", "full", "file", "link"]

  private let content: Hit.Content
  private let inFull: Bool

  init(_ arguments: Arguments) throws {
    inFull = arguments.has("full")
    switch (arguments.value("text"), arguments.operands.first) {
    case (let text?, nil):
      guard let offset = Int(arguments.value("at") ?? "0") else { throw UsageError("--at takes a whole number") }
      content = try Self.text(text, at: offset, language: arguments.value("language"))
    case (nil, let operand?):
      if let other = ["at", "language"].first(where: arguments.has) { throw UsageError("--\(other) needs --text") }
      content = Files.isPresent(operand) || !hasScheme(operand) ? try Self.file(operand) : .link(operand, label: nil)
    default:
      throw UsageError("give one of FILE, ADDRESS and --text")
    }
  }

  init(line: [UInt8], inFull: Bool) throws {
    let json = try JSONValue(parsing: line.dropFirst(line.starts(with: byteOrderMark) ? byteOrderMark.count : 0))
    guard case .object(let members) = json else { throw Failure("expected an object") }
    if let stray = members.first(where: { !Self.keys.contains($0.key) }) {
      throw Failure(unknown("key", stray.key, known: Self.keys))
    }
    func value<Value>(_ key: String, _ read: (JSONValue) -> Value?, _ kind: String) throws -> Value? {
      guard json[key] != .null else { return nil }
      guard let value = read(json[key]) else { throw Failure("'\(key)' takes \(kind)") }
      return value
    }
    func string(_ key: String) throws -> String? { try value(key, \.string, "a string") }
    self.inFull = try value("full", \.bool, "true or false") ?? inFull
    switch (try string("text"), try string("file"), try string("link")) {
    case (let text?, nil, nil):
      content = try Self.text(text, at: value("at", \.int, "a whole number") ?? 0, language: string("language"))
    case (nil, let path?, nil): content = try Self.file(path)
    case (nil, nil, let link?): content = .link(link, label: nil)
    default: throw Failure("expected one of the keys text, file and link")
    }
  }

  func card(_ arguments: Arguments) throws -> Card {
    let hit = Hit(content, reader: "peekpopctl")
    guard let subject = detectors.lazy.compactMap({ $0.subject(of: hit) }).first else { return Card(.none) }
    var request = CardRequest(subject, inFull: inFull)
    guard let page = UInt16(arguments.value("page") ?? "0") else { throw UsageError("--page takes a whole number") }
    let settings = subject.link == nil ? nil : try? AgentConfiguration.path().map(AgentConfiguration.load)
    (request.page, request.mayFetchLocally) = (Int(page), settings?.fetchesLocalPages == true)
    request.mayFetch = arguments.has("fetch") || settings?.fetchesPages == true
    return try previews.card(for: request)
  }

  private static func text(_ text: String, at offset: Int, language: String?) throws -> Hit.Content {
    guard let passage = Passage(text, at: offset, language: language) else {
      throw Failure("there is no code point \(offset) in a text of \(text.unicodeScalars.count), which count from 0")
    }
    let path = WrittenPath(home: environment("HOME"), folder: nil, exists: Files.isPresent).file(in: passage)
    return path.map(Hit.Content.path) ?? .text(passage)
  }

  private static func file(_ path: String) throws -> Hit.Content {
    guard !path.utf8.contains(0) else { throw Failure("a file's name cannot hold a NUL") }
    try systemCall("read \(path.printable)") { access(path, F_OK) }
    return .file(path.hasPrefix("/") ? path : (Files.resolved(".") ?? "") + "/" + path)
  }
}

private func hasScheme(_ text: String) -> Bool {
  let scheme = text.drop(while: \.isWhitespace).prefix {
    $0.isASCII && ($0.isLetter || $0.isNumber || "+-.".contains($0))
  }
  return scheme.first?.isLetter == true && text[scheme.endIndex...].first == ":"
}

extension Card {
  fileprivate var summary: JSONValue {
    ["kind": kind.rawValue, "title": title ?? "", "headwords": headwords, "text": text]
  }
}
