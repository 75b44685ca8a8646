import Glibc
import PeekPopModel

/// The OCR engine, which the package only recommends, so its library is opened when it is needed.
final class Tesseract {
  struct Word {
    let text: String
    let box: Patch.Box
    /// From 0 to 100.
    let confidence: Float
  }

  enum Layout: Int32 {
    case block = 6
    case line = 7
  }

  private typealias Object = OpaquePointer?
  private static let libraryName = "libtesseract.so.5"
  private static let wordLevel: Int32 = 3

  private let library: UnsafeMutableRawPointer
  private var engine: Object = nil

  /// - Parameter choose: Picks among the languages that are installed.
  init(choose: ([String]) -> [String]) throws(Miss) {
    // Its threads cost more than they save on so small a picture.
    setenv("OMP_THREAD_LIMIT", "1", 1)
    guard let library = dlopen(Self.libraryName, RTLD_NOW) else {
      throw Miss("reading pixels needs the package tesseract-ocr")
    }
    self.library = library
    engine = (function("TessBaseAPICreate") as @convention(c) () -> Object)()
    set("debug_file", "/dev/null")
    let start: @convention(c) (Object, UnsafePointer<CChar>?, UnsafePointer<CChar>?) -> Int32 = function(
      "TessBaseAPIInit3")
    // It finds its folder of languages only by starting, even if that fails.
    let hasEnglish = start(engine, nil, "eng") == 0
    let languages = choose(installedLanguages)
    guard
      languages == ["eng"]
        ? hasEnglish : !languages.isEmpty && start(engine, nil, languages.joined(separator: "+")) == 0
    else { throw Miss("reading pixels needs a language, such as the package tesseract-ocr-eng") }
    set("tessedit_do_invert", "0")
  }

  /// The picture in a PNG file, in grey, and enlarged by `factor`.
  func decode(_ png: [UInt8], enlargedBy factor: (_ width: Int) -> Double) -> Patch? {
    let destroy: @convention(c) (UnsafeMutablePointer<Object>) -> Void = function("pixDestroy")
    let measure = { (name: String, picture: Object) in
      Int((self.function(name) as @convention(c) (Object) -> Int32)(picture))
    }
    var colour = (function("pixReadMemPng") as @convention(c) (UnsafePointer<UInt8>, Int) -> Object)(png, png.count)
    defer { destroy(&colour) }
    guard colour != nil else { return nil }
    var grey = (function("pixConvertTo8") as @convention(c) (Object, Int32) -> Object)(colour, 0)
    defer { destroy(&grey) }
    let scale = Float(factor(measure("pixGetWidth", colour)))
    var large = (function("pixScaleGrayLI") as @convention(c) (Object, Float, Float) -> Object)(grey, scale, scale)
    defer { destroy(&large) }
    guard let words = (function("pixGetData") as @convention(c) (Object) -> UnsafePointer<UInt32>?)(large) else {
      return nil
    }
    let (width, height, stride) = (
      measure("pixGetWidth", large), measure("pixGetHeight", large), measure("pixGetWpl", large)
    )
    // Four pixels share a word, the first in its top byte.
    let shades = (0..<width * height).map { index in
      UInt8(truncatingIfNeeded: words[index / width * stride + index % width / 4] >> (24 - 8 * (index % width % 4)))
    }
    return Patch(width: width, height: height, shades: shades)
  }

  func words(in patch: Patch, as layout: Layout) -> [Word] {
    (function("TessBaseAPISetPageSegMode") as @convention(c) (Object, Int32) -> Void)(engine, layout.rawValue)
    let setImage: @convention(c) (Object, UnsafePointer<UInt8>, Int32, Int32, Int32, Int32) -> Void = function(
      "TessBaseAPISetImage")
    setImage(engine, patch.shades, Int32(patch.width), Int32(patch.height), 1, Int32(patch.width))
    defer { (function("TessBaseAPIClear") as @convention(c) (Object) -> Void)(engine) }
    guard (function("TessBaseAPIRecognize") as @convention(c) (Object, Object) -> Int32)(engine, nil) == 0,
      let cursor = (function("TessBaseAPIGetIterator") as @convention(c) (Object) -> Object)(engine)
    else { return [] }
    defer { (function("TessResultIteratorDelete") as @convention(c) (Object) -> Void)(cursor) }
    let next: @convention(c) (Object, Int32) -> Int32 = function("TessResultIteratorNext")
    var found: [Word?] = []
    repeat {
      found.append(word(at: cursor))
    } while next(cursor, Self.wordLevel) != 0
    return found.compactMap { $0 }
  }

  private func word(at cursor: Object) -> Word? {
    typealias Number = UnsafeMutablePointer<Int32>
    let read: @convention(c) (Object, Int32) -> UnsafeMutablePointer<CChar>? = function("TessResultIteratorGetUTF8Text")
    guard let text = read(cursor, Self.wordLevel) else { return nil }
    defer { (function("TessDeleteText") as @convention(c) (UnsafePointer<CChar>) -> Void)(text) }
    let page = (function("TessResultIteratorGetPageIterator") as @convention(c) (Object) -> Object)(cursor)
    let measure: @convention(c) (Object, Int32, Number, Number, Number, Number) -> Int32 = function(
      "TessPageIteratorBoundingBox")
    var (left, top, right, bottom) = (Int32(0), Int32(0), Int32(0), Int32(0))
    guard measure(page, Self.wordLevel, &left, &top, &right, &bottom) != 0, left < right, top < bottom else {
      return nil
    }
    return Word(
      text: String(cString: text),
      box: .init(
        left: Int(left), top: Int(top), right: Int(right),
        bottom: Int(bottom)),
      confidence: (function("TessResultIteratorConfidence") as @convention(c) (Object, Int32) -> Float)(
        cursor, Self.wordLevel))
  }

  private var installedLanguages: [String] {
    typealias List = UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>
    guard let list = (function("TessBaseAPIGetAvailableLanguagesAsVector") as @convention(c) (Object) -> List?)(engine)
    else { return [] }
    defer { (function("TessDeleteTextArray") as @convention(c) (List) -> Void)(list) }
    return (0...).prefix { list[$0] != nil }.compactMap { list[$0].map { String(cString: $0) } }
  }

  private func set(_ name: String, _ value: String) {
    _ =
      (function("TessBaseAPISetVariable")
      as @convention(c) (Object, UnsafePointer<CChar>, UnsafePointer<CChar>) -> Int32)(engine, name, value)
  }

  /// Also finds those of Leptonica, which the engine brings.
  private func function<Function>(_ name: String) -> Function { unsafeBitCast(dlsym(library, name), to: Function.self) }
}
