import CGIO

extension [UInt8] {
  package init(base64 text: String) {
    var size: gsize = 0
    let bytes = g_base64_decode(text, &size)
    defer { g_free(bytes) }
    self.init(UnsafeBufferPointer(start: bytes, count: Int(size)))
  }

  package var base64: String { String(taking: g_base64_encode(self, gsize(count))) ?? "" }
}
