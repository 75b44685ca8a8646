import PeekPopModel

/// Reads the word at a point of a picture. It says nothing rather than guess.
package final class PatchReader {
  private static let leastConfidence: Float = 75
  /// A line that reads this well is not tried in another language.
  private static let convincing: Float = 88
  private static let mostLanguages = 6
  private static let unsure = Miss("the reading of the pixels is unsure")

  private let library: OCRLibrary
  /// The one that has last given a word comes first.
  private var engines: [Tesseract]

  /// People install the languages that they read.
  package var languages: [String] { engines.map(\.language) }

  package init() throws(Miss) {
    let library = try OCRLibrary()
    let english = Tesseract("eng", library: library)
    let installed = english.installedLanguages
    let others = installed.filter {
      !["osd", "eng", "equ"].contains($0) && !$0.hasSuffix("_vert") && $0.first?.isLowercase == true
    }
    self.library = library
    engines = (installed.contains("eng") ? [english] : []) + others.prefix(Self.mostLanguages - 1).map { Tesseract($0, library: library) }
    guard !engines.isEmpty else { throw Miss("reading pixels needs a language, such as the package tesseract-ocr-eng") }
  }

  package func read(_ picture: Picture, at pointer: Point) throws(Miss) -> (Passage, Rectangle) {
    guard let patch = library.decode(picture.file) else { throw Miss("the desktop's picture cannot be decoded") }
    let area = picture.area
    let unit = Double(patch.width) / area.width
    let point = SIMD2<Int>((pointer - Point(area.x, area.y)) * unit, rounding: .down)
    let near = Patch.Box(left: point.x - Int(12 * unit), top: point.y, right: point.x + Int(12 * unit), bottom: point.y)
      .grown(by: Int(12 * unit))
    // A terminal's first letter touches the window's edge, and no more of that word is to be seen.
    let startsAtWindow = pointer.x - area.x < Picture.reach.x - 1
    var miss: Miss?
    for view in [{ patch.blackOnWhite(in: near) }, { patch.brightParts }] {
      guard let line = view().flatMap({ TextLine(in: $0, at: point, unit: unit) }) else { continue }
      do throws(Miss) {
        let reading = try read(line)
        guard let word = reading.word, let passage = reading.passage(at: point.x) else { continue }
        guard startsAtWindow || word.box.left > line.height / 2, word.box.right < patch.width - line.height / 2,
          line.rows.lowerBound > 0, line.rows.upperBound < patch.height
        else { throw Miss("the word reaches beyond the patch") }
        guard !patch.isFramed(word.box) else { throw Miss("the word is in a frame, as on a button or in a field") }
        let box = Patch.Box(left: word.box.left, top: line.rows.lowerBound, right: word.box.right, bottom: line.rows.upperBound)
          .grown(by: Int(unit))
        return (
          passage,
          Rectangle(
            x: area.x + Double(box.left) / unit, y: area.y + Double(box.top) / unit, width: Double(box.width) / unit,
            height: Double(box.height) / unit)
        )
      } catch {
        guard error == Self.unsure else { throw error }
        miss = error
      }
    }
    throw miss ?? Miss("there is no word in the pixels at the pointer")
  }

  /// In the language that reads the line best.
  private func read(_ line: TextLine) throws(Miss) -> LineReading {
    var doubtful: [(engine: Tesseract, reading: LineReading)] = []
    var best: Float = 0
    for engine in engines {
      let reading = firstLook(at: line, with: engine)
      best = max(best, reading.confidence)
      guard reading.confidence >= Self.convincing else {
        doubtful.append((engine, reading))
        continue
      }
      if let sure = try confirmed(reading, of: line, with: engine) { return sure }
    }
    for (engine, reading) in doubtful.sorted(by: { $0.reading.confidence > $1.reading.confidence })
    where reading.confidence >= max(best - 8, 60) {
      if let sure = try confirmed(reading, of: line, with: engine) { return sure }
    }
    throw Self.unsure
  }

  private func firstLook(at line: TextLine, with engine: Tesseract) -> LineReading {
    let stretch = line.stretch(within: 3...6)
    let reading = look(at: stretch, of: line, with: engine, lineHeight: 28)
    // A long word may go on beyond the stretch.
    guard let box = reading.word?.box, min(box.left - stretch.left, stretch.right - box.right) * 8 <= line.height else {
      return reading
    }
    return look(at: line.stretch(within: 9...14), of: line, with: engine, lineHeight: 28)
  }

  /// Another look, at another size and without the neighbours, has to agree.
  private func confirmed(_ reading: LineReading, of line: TextLine, with engine: Tesseract) throws(Miss) -> LineReading? {
    guard let word = reading.word else { return nil }
    guard !reading.isPartOfName else { throw Miss("the word seems part of a name or an address") }
    var alone = line.stretch(within: 0...1)
    (alone.left, alone.right) = (word.box.left - 1, word.box.right + 1)
    func agrees(_ again: LineReading, atLeast least: Float) -> Bool {
      again.word.map { Self.letters(of: $0.text) == Self.letters(of: word.text) && max($0.confidence, word.confidence) >= least } == true
    }
    guard
      agrees(look(at: alone, of: line, with: engine, lineHeight: 40), atLeast: Self.leastConfidence)
        || agrees(look(at: line.stretch(within: 5...9), of: line, with: engine, lineHeight: 48), atLeast: 90),
      !Self.hasLostAccent(word, on: line)
    else { return nil }
    engines = [engine] + engines.filter { $0 !== engine }
    return reading
  }

  private func look(at box: Patch.Box, of line: TextLine, with engine: Tesseract, lineHeight: Int) -> LineReading {
    let margin = line.height / 2
    let words = engine.words(in: line.patch.isolating(box, margin: margin), scale: Double(lineHeight) / Double(line.height))
    return LineReading(words.map { $0.moved(by: [box.left - margin, box.top - margin]) }, pointer: line.pointer.x)
  }

  /// An engine drops the accents that its language lacks, and schön is not schon.
  private static func hasLostAccent(_ word: Tesseract.Word, on line: TextLine) -> Bool {
    line.markedLetters(in: word.box) > word.text.count { !$0.isASCII || "ij!?:;\"'".contains($0) }
  }

  /// Without the punctuation around it.
  private static func letters(of text: String) -> String {
    String(text.drop(while: \.isPunctuation).reversed().drop(while: \.isPunctuation).reversed())
  }
}
