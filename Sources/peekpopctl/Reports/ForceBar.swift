import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol
import PeekPopText

extension Device {
  /// One line for a terminal: the force as a bar of `width` cells, with the levels marked in it.
  package func bar(force: Double, width: Int) -> String {
    func cell(_ force: Double) -> Int { Int(((force / fullScale).clamped(to: 0...1) * Double(width)).rounded()) }
    var cells = (0..<width).map { _ in Character("·") }
    let marks = levels.map { [($0.begin, "|begin"), ($0.peek, "|peek"), ($0.pop, "|pop")] } ?? []
    for (level, label) in marks {
      for (index, character) in zip(min(cell(level), width - 1)..<width, label) { cells[index] = character }
    }
    let filled = cells[..<cell(force)].map { $0 == "·" ? " " : $0 }
    let colour = levels.map { force >= $0.pop ? "35" : force >= $0.peek ? "32" : "36" } ?? "36"
    let number = levels == nil ? "no pressure" : text(force: force)
    return "[\u{1b}[7;\(colour)m\(String(filled))\u{1b}[0m\(String(cells[cell(force)...]))] \(number)"
  }
}
