/// The `match-` keys of a section. Every key that is set must match; within a list, any entry.
package struct DeviceMatch<Kind: CaseIterable & RawRepresentable<String> & Equatable & Sendable>: Equatable, Sendable {
  package static var keys: [String] { ["match-id", "match-name", "match-kind"] }

  private var hardwareIDs: [String]?
  private var nameGlob: String?
  private var kinds: [Kind]?

  package init() {}

  package var isEmpty: Bool { self == DeviceMatch() }

  /// Takes an entry whose key is one of `keys`.
  package mutating func read(_ entry: INIEntry) throws(Fault) {
    guard !entry.list.isEmpty else { throw entry.fault("an empty value would match no device") }
    switch entry.key {
    case "match-id": hardwareIDs = try entry.list.map { word throws(Fault) in try Self.hardwareID(word, in: entry) }
    case "match-kind": kinds = try entry.list.map { word throws(Fault) in try entry.choice(word) }
    default:
      let between = entry.value.split(separator: "*", omittingEmptySubsequences: false).dropFirst().dropLast()
      guard entry.value.first.map("\"'“‘".contains) != true,
        !between.contains(where: { !$0.isEmpty && $0.allSatisfy(" ,".contains) })
      else { throw entry.fault("expected one glob; give each further name a section of its own") }
      nameGlob = entry.value
    }
  }

  package func matches(hardwareID: String, name: String, kind: Kind) -> Bool {
    hardwareIDs?.contains(hardwareID) != false && kinds?.contains(kind) != false
      && nameGlob.map(name.matches(glob:)) != false
  }

  private static func hardwareID(_ word: String, in entry: INIEntry) throws(Fault) -> String {
    let halves = word.lowercased().split(separator: ":", omittingEmptySubsequences: false).map { half in
      half.allSatisfy({ $0.isHexDigit || $0 == "x" })
        ? UInt16(half.dropFirst(half.hasPrefix("0x") ? 2 : 0), radix: 16) : nil
    }
    guard halves.count == 2, let vendor = halves[0], let product = halves[1] else {
      throw entry.fault("expected vendor:product in hexadecimal, such as 004c:0265, not \(word.quoted)")
    }
    return [vendor, product].map { $0.zeroPadded(to: 4, radix: 16) }.joined(separator: ":")
  }
}
