package let byteOrderMark: [UInt8] = [0xef, 0xbb, 0xbf]

/// Why these bytes, the start of a file, cannot be read as text; nil if they can.
package func whyNotText(_ bytes: some Collection<UInt8>) -> String? {
  if bytes.starts(with: [0xff, 0xfe]) || bytes.starts(with: [0xfe, 0xff]) {
    return "the file is UTF-16; save it as UTF-8"
  }
  if bytes.starts(with: [0x1f, 0x8b]) { return "this is a binary file, compressed with gzip; unpack it first" }
  return bytes.contains(0) ? "this is a binary file, not text" : nil
}
