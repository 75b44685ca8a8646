import PeekPopSystem

/// Parts Japanese into words, and knows their dictionary forms.
final class MeCab {
  struct Word {
    let range: Range<Int>
    let base: String?
    let part: PartOfSpeech?
    /// In katakana.
    let reading: String?
    /// Whether it inflects the word before it.
    var isEnding = false
  }

  private static let library = SharedLibrary(["libmecab.so.2"])
  /// IPADIC's names.
  private static let parts: [Substring: PartOfSpeech] = [
    "名詞": .noun, "動詞": .verb, "形容詞": .adjective, "副詞": .adverb, "助詞": .grammar, "助動詞": .grammar,
  ]
  /// Where distributions put IPADIC in UTF-8.
  private static let folders =
    BaseFolder.data.searchPaths(for: "mecab/dic/ipadic-utf8") + [
      "/var/lib/mecab/dic/ipadic-utf8", "/usr/lib64/mecab/dic/ipadic", "/usr/lib/mecab/dic/ipadic",
    ]

  private let library: SharedLibrary
  private let tagger: OpaquePointer

  static var folder: String? { folders.first { Files.exists($0 + "/sys.dic") && !$0.contains(" ") } }

  init?() {
    guard let folder = Self.folder, let library = Self.library,
      let tagger = (library.function("mecab_new2") as @convention(c) (UnsafePointer<CChar>) -> OpaquePointer?)(
        "-r /dev/null -d " + folder)
    else { return nil }
    (self.library, self.tagger) = (library, tagger)
  }

  deinit { (library.function("mecab_destroy") as @convention(c) (OpaquePointer) -> Void)(tagger) }

  func words(in text: [Unicode.Scalar]) -> [Word] {
    let parse: @convention(c) (OpaquePointer, UnsafePointer<CChar>) -> UnsafePointer<CChar>? = library.function(
      "mecab_sparse_tostr")
    guard let answer = parse(tagger, String(String.UnicodeScalarView(text))) else { return [] }
    var next = 0
    return String(cString: answer).split(separator: "\n").compactMap { line in
      guard let (surface, rest) = String(line).cut(at: "\t"),
        let start = text[next...].indices.first(where: { text[$0...].starts(with: surface.unicodeScalars) })
      else { return nil }
      next = start + surface.unicodeScalars.count
      let fields = rest.split(separator: ",")
      let field = { (index: Int) in fields.count > index && fields[index] != "*" ? String(fields[index]) : nil }
      return fields.first == "記号"
        ? nil
        : Word(
          range: start..<next, base: field(6), part: fields.first.flatMap { Self.parts[$0] }, reading: field(7),
          isEnding: fields.first == "助動詞" && field(6) != "だ" && field(6) != "です")
    }
  }
}
