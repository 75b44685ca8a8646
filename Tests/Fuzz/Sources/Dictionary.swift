import Glibc
import PeekPopDictionaries
import PeekPopLookup
import PeekPopModel
import PeekPopSystem

private let folder: String = {
  atexit {
    for name in (try? Files.names(in: folder)) ?? [] { unlink(folder + "/" + name) }
    rmdir(folder)
  }
  var template = Array("/tmp/peekpop-fuzz.XXXXXX".utf8CString)
  return String(cString: mkdtemp(&template))
}()

private let layouts = [
  ["a.index", "a.dict"], ["a.index", "a.dict.dz"], ["freedict-deu-eng.index", "freedict-deu-eng.dict"],
  ["a.ifo", "a.idx", "a.syn", "a.dict"], ["a.mdx"], ["a.zip"],
]

/// The first byte chooses the files, and a byte of 0x1C parts them. The rest is also pressed on as a text.
func read(dictionary bytes: [UInt8]) throws {
  guard let first = bytes.first else { return }
  let names = layouts[Int(first) % layouts.count]
  let parts = bytes.dropFirst().split(separator: 0x1C, maxSplits: names.count - 1, omittingEmptySubsequences: false)
  defer { for name in names { unlink(folder + "/" + name) } }
  for (name, part) in zip(names, parts) {
    try FileDescriptor(path: folder + "/" + name, flags: O_WRONLY | O_CREAT | O_TRUNC).writeAll(Array(part), name: name)
  }
  let dictionaries = Dictionaries(Shelf(folders: [folder], cache: nil))
  let text = String(decoding: bytes.suffix(60), as: UTF8.self)
  let hits = [Passage("words", at: 0), Passage(text, at: Int(first) / layouts.count)].compactMap {
    $0.map { Hit(.text($0), reader: "") }
  }
  for case .word(let term) in hits.flatMap({ hit in detectors.compactMap { $0.subject(of: hit) } }) {
    _ = dictionaries.card(for: term, inFull: first > 127)
  }
}
