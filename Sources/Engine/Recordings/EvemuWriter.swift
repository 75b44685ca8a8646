import PeekPopDetection
import PeekPopText

extension DeviceDescription {
  /// The head of an evemu file, as `evemu-device` takes it.
  package func evemuText(comments: [String] = []) -> String {
    func hex(_ value: some BinaryInteger, _ width: Int) -> String { value.zeroPadded(to: width, radix: 16) }
    func mask(_ prefix: String, _ bits: Set<UInt16>) -> [String] {
      var bytes = [UInt8](repeating: 0, count: Int(bits.max() ?? 0) / 64 * 8 + 8)
      for bit in bits { bytes[Int(bit) / 8] |= 1 << (bit % 8) }
      return stride(from: 0, to: bytes.count, by: 8).map { start in
        ([prefix] + bytes[start..<start + 8].map { hex($0, 2) }).joined(separator: " ")
      }
    }
    var lines = (["EVEMU 1.3"] + comments).map { "# " + $0 }
    lines += [
      "N: " + name.printable,
      "I: " + [bus, vendor, product, version].map { hex($0, 4) }.joined(separator: " "),
    ]
    // The mask of type 0 lists the types.
    lines += mask("P:", properties) + mask("B: 00", Set(codes.keys).union([Evdev.sync]))
    for (type, codes) in codes.sorted(by: { $0.key < $1.key }) where type != Evdev.sync {
      lines += mask("B: " + hex(type, 2), codes)
    }
    for (code, axis) in axes.sorted(by: { $0.key < $1.key }) {
      lines.append("A: \(hex(code, 2)) \(axis.minimum) \(axis.maximum) \(axis.fuzz) \(axis.flat) \(axis.resolution)")
    }
    return lines.joined(separator: "\n") + "\n"
  }
}

extension InputEvent {
  package var evemuText: String {
    let stamp = "\(time / 1_000_000).\((time % 1_000_000).zeroPadded(to: 6))"
    let kind = "\(type.zeroPadded(to: 4, radix: 16)) \(code.zeroPadded(to: 4, radix: 16))"
    return "E: \(stamp) \(kind) \(value.zeroPadded(to: 4))\n"
  }
}
