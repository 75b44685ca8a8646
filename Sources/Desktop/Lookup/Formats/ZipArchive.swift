import PeekPopFormats

enum ZipArchive {
  private static let mostBytes = 4 << 30

  /// Hands over each wanted file by its name, without its folder.
  static func read(_ path: String, wanted: (String) -> Bool, each take: (String, [UInt8]) throws -> Void) throws {
    do {
      let archive = try Archive(RandomAccessFile(path: path).descriptor, onlyZip: true)
      var total = 0
      while let member = try archive.next() {
        let name = String(member.path.split(separator: "/").last ?? "")
        guard wanted(name) else { continue }
        let bytes = try archive.read(atMost: Limit.partBytes + 1)
        total += bytes.count
        guard bytes.count <= Limit.partBytes else { throw Damage.oversized }
        guard total < mostBytes else { throw Damage("it unpacks to over the limit of \(mostBytes >> 30) GiB") }
        try take(name, bytes)
      }
    } catch let fault as Archive.Fault {
      throw Damage(fault == .noLibrary ? "it needs the library libarchive" : "it cannot be unpacked as a zip file")
    }
  }
}
