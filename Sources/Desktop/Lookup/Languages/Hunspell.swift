import CGIO
import PeekPopGLib
import PeekPopSystem

/// The stems that a spelling dictionary knows for a word.
final class Hunspell {
  private typealias List = UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?

  private static let library = SharedLibrary(["libhunspell-1.7.so.0"])

  private let library: SharedLibrary
  private let handle: OpaquePointer
  private let encoding: String

  /// The files of a language, without their ending. Those of its home country are preferred.
  static func path(for language: String) -> String? {
    let paths = BaseFolder.data.searchPaths(for: "hunspell").flatMap { folder in
      let names = ((try? Files.names(in: folder)) ?? []).filter { $0.hasSuffix(".aff") }.map { String($0.dropLast(4)) }
      let own = names.filter { $0.prefix(while: \.isLetter) == language }
      return (own.filter { $0 == language || $0 == "\(language)_\(language.uppercased())" } + own).map {
        "\(folder)/\($0)"
      }
    }
    return paths.first { Files.exists($0 + ".dic") }
  }

  init?(path: String) {
    guard let library = Self.library,
      let handle =
        (library.function("Hunspell_create")
        as @convention(c) (UnsafePointer<CChar>, UnsafePointer<CChar>) -> OpaquePointer?)(path + ".aff", path + ".dic")
    else { return nil }
    (self.library, self.handle) = (library, handle)
    encoding = String(
      cString: (library.function("Hunspell_get_dic_encoding") as @convention(c) (OpaquePointer) -> UnsafePointer<CChar>)(
        handle))
  }

  deinit { (library.function("Hunspell_destroy") as @convention(c) (OpaquePointer) -> Void)(handle) }

  func stems(of word: String) -> [String] {
    guard let written = g_convert(word, -1, encoding, "UTF-8", nil, nil, nil) else { return [] }
    var list: List = nil
    let count =
      (library.function("Hunspell_stem")
      as @convention(c) (OpaquePointer, UnsafeMutablePointer<List>, UnsafePointer<CChar>) -> Int32)(
        handle, &list, written)
    defer {
      (library.function("Hunspell_free_list")
        as @convention(c) (OpaquePointer, UnsafeMutablePointer<List>, Int32) -> Void)(handle, &list, count)
      g_free(written)
    }
    return (0..<Int(count)).compactMap { String(taking: g_convert(list?[$0], -1, "UTF-8", encoding, nil, nil, nil)) }
  }
}
