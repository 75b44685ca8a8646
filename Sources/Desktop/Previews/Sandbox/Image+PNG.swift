import CZlib
import Glibc
import PeekPopModel
import PeekPopSystem

extension Card.Image {
  /// Writes rows of RGBA without packing them. So the compositor reads a file whose every length and code is ours.
  convenience init?(width: Int, height: Int, scale: Double, nextRow: () -> ArraySlice<UInt8>?) {
    guard let path = scratchPath(ending: ".png"),
      let file = try? FileDescriptor(path: path, flags: O_WRONLY | O_CREAT | O_EXCL, mode: 0o600)
    else { return nil }
    self.init(path: path, size: [Double(width) / scale, Double(height) / scale]) { unlink(path) }
    func bigEndian(_ number: some BinaryInteger) -> [UInt8] {
      [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: number >> $0) }
    }
    func chunk(_ name: String, _ bytes: [UInt8]) -> [UInt8] {
      let named = Array(name.utf8) + bytes
      return bigEndian(bytes.count) + named + bigEndian(crc32(0, named, uInt(named.count)))
    }
    let (signature, eightBitRGBA): ([UInt8], [UInt8]) = ([137, 80, 78, 71, 13, 10, 26, 10], [8, 6, 0, 0, 0])
    var unwritten =
      signature + chunk("IHDR", bigEndian(width) + bigEndian(height) + eightBitRGBA) + chunk("IDAT", [120, 1])
    var checksum: uLong = 1
    for number in 1...height {
      guard let pixels = nextRow() else { return nil }
      // Each row is one of deflate's stored blocks, and has no filter.
      let row = [0] + pixels
      let length = [row.count & 255, row.count >> 8].map { UInt8($0) }
      checksum = adler32(checksum, row, uInt(row.count))
      unwritten += chunk("IDAT", [number == height ? 1 : 0] + length + length.map(~) + row)
      if number == height { unwritten += chunk("IDAT", bigEndian(checksum)) + chunk("IEND", []) }
      guard unwritten.count > 1 << 15 || number == height else { continue }
      guard (try? file.writeAll(unwritten, name: path)) != nil else { return nil }
      unwritten = []
    }
  }
}
