import Glibc
import PeekPopBindings

extension FeedbackStep {
  /// A WAV file of a short knock: light for the peek, deeper for the pop. Sound themes have nothing of the kind.
  package var sound: [UInt8] {
    let (hertz, seconds, loudness) = self == .peek ? (880.0, 0.035, 0.25) : (440.0, 0.06, 0.4)
    let rate = 48_000
    let count = Int(seconds * Double(rate))
    let samples = (0..<count).flatMap { index in
      let time = Double(index) / Double(rate)
      let rest = 1 - Double(index) / Double(count)
      // It rises for a millisecond and dies away, since a sudden edge would crackle.
      let envelope = min(time * 1000, 1) * rest * rest * rest
      return littleEndian(Int(sin(2 * .pi * hertz * time) * envelope * loudness * Double(Int16.max)), bytes: 2)
    }
    let pcm = 1
    let channels = 1
    let bytesPerSample = 2
    let format = [
      littleEndian(pcm, bytes: 2), littleEndian(channels, bytes: 2), littleEndian(rate, bytes: 4),
      littleEndian(rate * bytesPerSample, bytes: 4), littleEndian(bytesPerSample, bytes: 2),
      littleEndian(bytesPerSample * 8, bytes: 2),
    ]
    return chunk("RIFF", Array("WAVE".utf8) + chunk("fmt ", Array(format.joined())) + chunk("data", samples))
  }
}

private func chunk(_ name: String, _ body: [UInt8]) -> [UInt8] {
  Array(name.utf8) + littleEndian(body.count, bytes: 4) + body
}

private func littleEndian(_ value: Int, bytes: Int) -> [UInt8] {
  (0..<bytes).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
}
