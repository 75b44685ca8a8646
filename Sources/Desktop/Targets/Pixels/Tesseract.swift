import PeekPopModel

/// The OCR engine for one language. Its model is loaded when it is first needed.
final class Tesseract {
  struct Word {
    let text: String
    var box: Patch.Box
    /// From 0 to 100.
    let confidence: Float
    /// Whether the language's own list of words has it.
    var isListed = true

    func moved(by shift: SIMD2<Int>) -> Word {
      var moved = self
      moved.box = Patch.Box(
        left: box.left + shift.x, top: box.top + shift.y, right: box.right + shift.x, bottom: box.bottom + shift.y)
      return moved
    }
  }

  private typealias Object = OCRLibrary.Object
  private typealias Text = UnsafePointer<CChar>
  private static let wordLevel: Int32 = 3

  private let language: String
  private let library: OCRLibrary
  private let engine: Object
  private lazy var hasModel = loadModel()

  init(_ language: String, library: OCRLibrary) {
    self.language = language
    self.library = library
    engine = (library.function("TessBaseAPICreate") as @convention(c) () -> Object)()
  }

  var installedLanguages: [String] {
    // It finds its folder of languages only by starting, even if that fails.
    _ = hasModel
    typealias List = UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>
    let ask: @convention(c) (Object) -> List? = library.function("TessBaseAPIGetAvailableLanguagesAsVector")
    guard let list = ask(engine) else { return [] }
    defer { (library.function("TessDeleteTextArray") as @convention(c) (List) -> Void)(list) }
    return (0...).prefix { list[$0] != nil }.compactMap { list[$0].map { String(cString: $0) } }
  }

  /// Reads one line at `scale` times its size. The boxes are in the patch's own pixels.
  func words(in line: Patch, scale: Double) -> [Word] {
    guard hasModel else { return [] }
    let file = Picture.greyFile(width: line.width, height: line.height, shades: line.shades)
    return library.withPicture(file, scale: scale) { picture in
      (library.function("TessBaseAPISetImage2") as @convention(c) (Object, Object) -> Void)(engine, picture)
      defer { (library.function("TessBaseAPIClear") as @convention(c) (Object) -> Void)(engine) }
      guard (library.function("TessBaseAPIRecognize") as @convention(c) (Object, Object) -> Int32)(engine, nil) == 0,
        let cursor = (library.function("TessBaseAPIGetIterator") as @convention(c) (Object) -> Object)(engine)
      else { return nil }
      defer { (library.function("TessResultIteratorDelete") as @convention(c) (Object) -> Void)(cursor) }
      let next: @convention(c) (Object, Int32) -> Int32 = library.function("TessResultIteratorNext")
      var found: [Word?] = []
      repeat {
        found.append(word(at: cursor, scale: scale))
      } while next(cursor, Self.wordLevel) != 0
      return found.compactMap { $0 }
    } ?? []
  }

  private func loadModel() -> Bool {
    let set: @convention(c) (Object, Text, Text) -> Int32 = library.function("TessBaseAPISetVariable")
    _ = set(engine, "debug_file", "/dev/null")
    let start: @convention(c) (Object, Text?, Text) -> Int32 = library.function("TessBaseAPIInit3")
    guard start(engine, nil, language) == 0 else { return false }
    _ = set(engine, "tessedit_do_invert", "0")
    // One line of text.
    _ = set(engine, "tessedit_pageseg_mode", "7")
    return true
  }

  private func word(at cursor: Object, scale: Double) -> Word? {
    typealias Number = UnsafeMutablePointer<Int32>
    let read: @convention(c) (Object, Int32) -> UnsafeMutablePointer<CChar>? = library.function(
      "TessResultIteratorGetUTF8Text")
    guard let text = read(cursor, Self.wordLevel) else { return nil }
    defer { (library.function("TessDeleteText") as @convention(c) (Text) -> Void)(text) }
    let page = (library.function("TessResultIteratorGetPageIterator") as @convention(c) (Object) -> Object)(cursor)
    let measure: @convention(c) (Object, Int32, Number, Number, Number, Number) -> Int32 = library.function(
      "TessPageIteratorBoundingBox")
    var (left, top, right, bottom) = (Int32(0), Int32(0), Int32(0), Int32(0))
    guard measure(page, Self.wordLevel, &left, &top, &right, &bottom) != 0, left < right, top < bottom else {
      return nil
    }
    let low = SIMD2<Int>(SIMD2(Double(left), Double(top)) / scale, rounding: .down)
    let high = SIMD2<Int>(SIMD2(Double(right), Double(bottom)) / scale, rounding: .up)
    let isListed: @convention(c) (Object) -> Int32 = library.function("TessResultIteratorWordIsFromDictionary")
    let rate: @convention(c) (Object, Int32) -> Float = library.function("TessResultIteratorConfidence")
    return Word(
      text: String(cString: text), box: .init(left: low.x, top: low.y, right: high.x, bottom: high.y),
      confidence: rate(cursor, Self.wordLevel), isListed: isListed(cursor) != 0)
  }
}
