import Glibc
import PeekPopProtocol
import PeekPopSystem
import Testing

@testable import PeekPopKit

/// The client on a real socket, with the test as the daemon.
final class DaemonClientTests {
  private static let patience: Int32 = 30_000
  private static let greeting = [
    #""type":"ready""#,
    #""type":"device_added","device":"d","info":{"id":"d","kind":"touchpad","raw_minimum":10,"raw_maximum":210}"#,
  ]

  private let path: String
  private var listener: FileDescriptor?

  init() throws {
    var template = Array("/tmp/peekpop-XXXXXX".utf8CString)
    path =
      try #require(template.withUnsafeMutableBufferPointer { mkdtemp($0.baseAddress!).map { String(cString: $0) } })
      + "/socket"
  }

  deinit {
    unlink(path)
    rmdir(Files.folder(of: path))
  }

  /// Reads the client until `isDone` says so, and returns what it reported.
  private func pump(_ client: DaemonClient, until isDone: ([DaemonEvent]) -> Bool) throws -> [DaemonEvent] {
    var events: [DaemonEvent] = []
    while !isDone(events) {
      var request = pollfd(fd: client.descriptor, events: Int16(POLLIN), revents: 0)
      try #require(poll(&request, 1, Self.patience) == 1, "nothing came after \(events)")
      events += client.readEvents()
    }
    return events
  }

  private func read(_ count: Int, from client: DaemonClient) throws -> [DaemonEvent] {
    try pump(client) { $0.count >= count }
  }

  private func accept(_ client: DaemonClient) throws -> (line: FileDescriptor, request: JSONValue) {
    let listener = try self.listener ?? .listen(on: path)
    self.listener = listener
    #expect(try pump(client) { _ in listener.wait(for: POLLIN, timeoutMilliseconds: 0) }.isEmpty)
    let line = try #require(try listener.accept())
    var bytes = [UInt8](repeating: 0, count: 1024)
    _ = bytes.withUnsafeMutableBytes(line.read(into:))
    return (line, try JSONValue(parsing: Array(bytes.prefix { $0 != 0 })))
  }

  private func send(_ events: [String], on line: FileDescriptor) throws {
    let messages = events.map { #"{"parameters":{"event":{"time_usec":1,\#($0)}},"continues":true}"# + "\0" }
    try line.writeAll(messages.joined(), name: "the client")
  }

  private func press(_ type: String, _ more: String = "") -> String {
    #""type":"\#(type)","device":"d","press":7\#(more)"#
  }

  private func names(_ events: [DaemonEvent]) -> [String] {
    events.map {
      if case .end(_, .cancelled(let reason)) = $0 { return "end:\(reason)" }
      return String("\($0)".prefix { $0 != "(" })
    }
  }

  @Test func itWaitsForTheDaemonAndWindsUpWhenThatDies() throws {
    let client = try DaemonClient(socketPath: path, forceStream: true)
    #expect(names(try read(1, from: client)) == ["disconnected"])
    for _ in 0..<2 {
      let (line, request) = try accept(client)
      #expect(request["method"].string == "io.peekpop.Daemon.Subscribe" && request["parameters"]["force"].bool == true)
      let touch = #""type":"force","device":"d","force":0.5,"fingers":1"#
      try send(Self.greeting + [touch, press("begin"), press("peek")], on: line)
      line.close()
      let events = try read(9, from: client)
      #expect(
        names(events) == [
          "connected", "deviceAdded", "force", "begin", "peek", "end:disconnected", "force", "deviceRemoved",
          "disconnected",
        ])
      #expect(events.compactMap { if case .force(let sample) = $0 { sample.rawForce } else { nil } } == [100, 0])
    }
  }

  @Test func itIgnoresWhatItDoesNotKnow() throws {
    let client = try DaemonClient(socketPath: path)
    let line = try accept(client).line
    let strange = [
      #""type":"squeeze""#, #""type":"device_added","device":"g","info":{"id":"g","kind":"glove"}"#,
      #""type":"begin","device":"g","press":3"#, press("peek"), press("begin", #","colour":"red""#),
      press("progress", #","phase":"hover","progress":0.9,"force":40"#), press("end", #","reason":"sneeze""#),
    ]
    try send(Self.greeting + strange, on: line)
    let events = try read(5, from: client)
    #expect(names(events) == ["connected", "deviceAdded", "begin", "progress", "end:unknown"])
    guard case .end(let last, _) = events.last else { return }
    #expect(last.phase == .preview && last.progress == 0 && last.force == 1)
  }

  @Test func nonsenseEndsThePressAndTheConnection() throws {
    let client = try DaemonClient(socketPath: path)
    let line = try accept(client).line
    try send(Self.greeting + [press("begin"), "}}"], on: line)
    #expect(names(try read(6, from: client)).suffix(3) == ["end:disconnected", "deviceRemoved", "disconnected"])
    #expect(try accept(client).request["more"].bool == true)
  }

  @Test func itClaimsOnASecondConnection() throws {
    let client = try DaemonClient(socketPath: path)
    let line = try accept(client).line
    try send(Self.greeting + [press("begin")], on: line)
    for case .begin(let press) in try read(3, from: client) { client.claim(press) }
    let request = try accept(client).request
    #expect(request["method"].string == "io.peekpop.Daemon.Claim" && request["parameters"]["press"].int == 7)
    line.close()
  }

  static let hapticCalls = [
    (true, true, #"{"press":7,"silent":true}"#), (false, true, #"{"press":7,"silent":false}"#),
    (true, false, #"{"pulse":"detent","press":7}"#),
  ]

  @Test(arguments: hapticCalls)
  func itSilencesAndTicksOnlyAPadThatTicks(ticks: Bool, silences: Bool, parameters: String) throws {
    let client = try DaemonClient(socketPath: path)
    let line = try accept(client).line
    let device = #""type":"device_added","device":"d","info":{"id":"d","kind":"touchpad","ticks":\#(ticks)}"#
    try send([Self.greeting[0], device, press("begin")], on: line)
    for case .begin(let press) in try read(3, from: client) {
      if silences { client.claimSilently(press) } else { client.tick(during: press) }
    }
    #expect(try accept(client).request["parameters"].text == parameters)
    line.close()
  }

  @Test func itDoesWithoutAForceStreamThatIsRefused() throws {
    let client = try DaemonClient(socketPath: path, forceStream: true)
    let refusal = #"{"error":"io.peekpop.Daemon.NotAllowed","parameters":{"explanation":"it is off"}}"#
    try accept(client).line.writeAll(refusal + "\0", name: "the client")
    #expect(try read(1, from: client) == [.forceUnavailable(cause: "the daemon refused: it is off")])
    #expect(try accept(client).request["parameters"]["force"].bool == false)
  }

  @Test(.timeLimit(.minutes(1)))
  func theSequenceWaitsForEventsAndEndsWithItsTask() async throws {
    let client = try DaemonClient(socketPath: path)
    let line = try accept(client).line
    let (seen, report) = AsyncStream.makeStream(of: DaemonEvent.self)
    let reader = Task { for await event in client.events { report.yield(event) } }
    var iterator = seen.makeAsyncIterator()
    for (event, name) in zip(Self.greeting, ["connected", "deviceAdded"]) {
      try send([event], on: line)
      #expect(names([try #require(await iterator.next())]) == [name])
    }
    reader.cancel()
    await reader.value
  }

  @Test func retriesSlowDownToFiveSeconds() {
    var backoff = Backoff()
    #expect((0..<8).map { _ in backoff.next() / 1000 } == [100, 200, 400, 800, 1600, 3200, 5000, 5000])
  }
}
