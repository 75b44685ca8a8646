import CDeflate
import CZlib
import PeekPopSystem

/// A `.dict` file, or a `.dict.dz`: a gzip file in chunks that inflate on their own, with their sizes in its header.
final class TextFile {
  private struct Chunks {
    /// Of each chunk once it is inflated.
    var length: Int
    /// Where each begins in the file, and where the last ends.
    var bounds: [Int]
  }

  /// At most, once it is inflated.
  let size: Int
  private let file: RandomAccessFile
  private let chunks: Chunks?
  /// A headword's entries mostly lie together.
  private var last: (number: Int, bytes: [UInt8])?

  init(stem: String) throws(Damage) {
    let isPacked = Files.exists(stem + ".dict.dz")
    guard isPacked || Files.exists(stem + ".dict") else { throw Damage("its .dict file is missing") }
    file = try RandomAccessFile(path: stem + (isPacked ? ".dict.dz" : ".dict"))
    chunks = isPacked ? Self.chunks(in: file) : nil
    guard !isPacked || chunks != nil else { throw Damage("its .dict.dz file was not made by dictzip") }
    guard chunks?.bounds.last ?? 0 <= file.size else { throw Damage("its .dict.dz file is cut short") }
    size = chunks.map { $0.length * ($0.bounds.count - 1) } ?? file.size
  }

  /// Empty unless all of it is there.
  func read(at offset: Int, count: Int) -> [UInt8] {
    let range = offset..<offset + min(count, Limit.entryBytes)
    guard !range.isEmpty, range.upperBound <= size else { return [] }
    guard let chunks else { return file.read(range.count, at: offset) }
    var bytes: [UInt8] = []
    for number in range.lowerBound / chunks.length...(range.upperBound - 1) / chunks.length {
      let start = number * chunks.length
      let needed = min(range.upperBound - start, chunks.length)
      if last?.number != number {
        let packed = file.read(chunks.bounds[number + 1] - chunks.bounds[number], at: chunks.bounds[number])
        last = Self.inflated(packed, atMost: chunks.length).map { (number, $0) }
      }
      guard let chunk = last?.bytes, chunk.count >= needed else { return [] }
      bytes += chunk[max(range.lowerBound - start, 0)..<needed]
    }
    return bytes
  }

  private static func chunks(in file: RandomAccessFile) -> Chunks? {
    let longestExtraField = 0xFFFF
    var start = file.read(longestExtraField + 4096, at: 0)
    var extra = [UInt8](repeating: 0, count: longestExtraField)
    var header = gz_header()
    var headerSize = 0
    let gzipOnly = MAX_WBITS + 16
    extra.withUnsafeMutableBufferPointer { extra in
      header.extra = extra.baseAddress
      header.extra_max = uInt(extra.count)
      withUnsafeMutablePointer(to: &header) { header in
        var nothing: [UInt8] = [0]
        withStream(windowBits: gzipOnly, from: &start, to: &nothing) { stream in
          inflateGetHeader(stream, header)
          // This stops where the header ends.
          inflate(stream, Z_BLOCK)
          headerSize = Int(stream.pointee.total_in)
        }
      }
    }
    // The field is "RA", then 16-bit numbers: its size, a version, the chunks' length, their count and their sizes.
    let numbers = stride(from: 2, to: Int(header.extra_len) - 1, by: 2).map { Int(extra[$0]) | Int(extra[$0 + 1]) << 8 }
    guard header.done == 1, extra.starts(with: "RA".utf8), numbers.count > 4, numbers[1] == 1, numbers[2] > 0 else {
      return nil
    }
    let bounds = numbers.dropFirst(4).prefix(numbers[3]).reduce(into: [headerSize]) { $0.append($0[$0.count - 1] + $1) }
    return Chunks(length: numbers[2], bounds: bounds)
  }

  /// zlib takes twice as long, which is a quarter of a look-up.
  private static func inflated(_ packed: [UInt8], atMost limit: Int) -> [UInt8]? {
    guard let inflater = libdeflate_alloc_decompressor() else { return nil }
    defer { libdeflate_free_decompressor(inflater) }
    // An empty last block makes a whole stream of the chunk.
    let stream = packed + [3, 0]
    let bytes = [UInt8](unsafeUninitializedCapacity: limit) { bytes, count in
      let result = libdeflate_deflate_decompress(inflater, stream, stream.count, bytes.baseAddress, limit, &count)
      if result != LIBDEFLATE_SUCCESS { count = 0 }
    }
    return bytes.isEmpty ? nil : bytes
  }

  private static func withStream(
    windowBits: Int32, from input: inout [UInt8], to output: inout [UInt8], _ body: (z_streamp) -> Void
  ) {
    let stream = z_streamp.allocate(capacity: 1)
    defer { stream.deallocate() }
    stream.initialize(to: z_stream())
    guard inflateInit2_(stream, windowBits, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size)) == Z_OK else { return }
    defer { inflateEnd(stream) }
    input.withUnsafeMutableBufferPointer { input in
      output.withUnsafeMutableBufferPointer { output in
        stream.pointee.next_in = input.baseAddress
        stream.pointee.avail_in = uInt(input.count)
        stream.pointee.next_out = output.baseAddress
        stream.pointee.avail_out = uInt(output.count)
        body(stream)
      }
    }
  }
}
