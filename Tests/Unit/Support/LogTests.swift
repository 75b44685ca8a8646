import Glibc
import Testing

@testable import PeekPopSystem

struct LogTests {
  @Test func whatAFullPipeCannotTakeIsDroppedAndCounted() throws {
    let pipe = try FileDescriptor.pipe()
    let output = LogOutput(pipe.writing)
    let filler = String(repeating: "x", count: 1000)
    for number in 0..<1000 { output.write(["\(number) \(filler)"], prefix: "p: ") }
    var bytes: [UInt8] = []
    var chunk = [UInt8](repeating: 0, count: 65536)
    var written = 0
    var dropped = 0
    while written + dropped < 1000, pipe.reading.wait(for: POLLIN, timeoutMilliseconds: 30_000),
      case .bytes(let count) = chunk.withUnsafeMutableBytes(pipe.reading.read(into:))
    {
      bytes += chunk[..<count]
      while let end = bytes.firstIndex(of: 10) {
        let words = String(decoding: bytes[..<end], as: UTF8.self).split(separator: " ")
        let number = try #require(Int(words[1]))
        bytes.removeSubrange(...end)
        if words.count == 3 {
          #expect(number == written + dropped)
          written += 1
        } else {
          dropped += number
        }
      }
    }
    #expect(written + dropped == 1000 && dropped > 700)
  }
}
