import PeekPopConfiguration
import PeekPopProtocol
import PeekPopText

/// An SVG picture with a panel for each trace.
package func plot(_ traces: [Trace]) -> String {
  let height = (Panel.height * Double(traces.count)).brief
  let panels = traces.enumerated().map { index, trace in
    "<g transform=\"translate(0 \((Panel.height * Double(index)).brief))\">\n\(Panel(trace).svg)\n</g>"
  }
  return """
    <svg xmlns="http://www.w3.org/2000/svg" width="960" height="\(height)" viewBox="0 0 960 \(height)" \
    font-family="sans-serif" font-size="12" fill="\(Ink.text)">
    <rect width="100%" height="100%" fill="#fff"/>
    \(panels.joined(separator: "\n"))
    </svg>

    """
}

private enum Ink {
  static let text = "#333"
  static let faint = "#e4e4e4"
  static let force = "#1c71d8"
  static let button = "#9a9996"
  static let events: [EventType: String] = [.begin: "#77767b", .peek: "#1a8a55", .pop: "#9141ac", .end: "#c64600"]
}

private struct Panel {
  static let height = 360.0
  private static let left = 60.0
  private static let right = 860.0
  private static let top = 64.0
  private static let bottom = 296.0

  private let trace: Trace
  private let ceiling: Double
  private let seconds: Double

  init(_ trace: Trace) {
    self.trace = trace
    ceiling = trace.columns.reduce(trace.device.fullScale) { max($0, $1.highest, $1.levels?.pop ?? 0) }
    seconds = Double(trace.columns.count) * Double(trace.columnTime) / 1e6
  }

  var svg: String { (heading + axes + levels + button + [force] + events).joined(separator: "\n") }

  private var heading: [String] {
    func count(_ number: Int, _ noun: String) -> String { "\(number) \(noun)\(number == 1 ? "" : "s")" }
    let title = "\(trace.device.name): \(count(trace.peeks, "peek")), \(count(trace.pops, "pop"))"
    let legend = [EventType.begin, .peek, .pop, .end].enumerated().flatMap { index, type in
      let x = 636 + 60 * Double(index)
      return [dot(type, x: x, y: 24), label(type.rawValue, x: x + 9, y: 28)]
    }
    let isCut = trace.hasEstimate && trace.device.levels?.pop ?? 0 > 1
    let note = "The levels follow the pad's own click." + (isCut ? " The curve stops at the declared maximum." : "")
    let notes = trace.hasEstimate ? [label(note, x: Self.left, y: Self.height - 4)] : []
    return [label(title, x: Self.left, y: 28, style: "font-size=\"15\" font-weight=\"bold\"")] + legend + notes
  }

  private var axes: [String] {
    var decade = 0.001
    while seconds / decade > 60 { decade *= 10 }
    let step: Double = seconds / decade > 24 ? 5 * decade : seconds / decade > 12 ? 2 * decade : decade
    let times = stride(from: 0, through: seconds, by: step).flatMap { time in
      let x = x(time / seconds)
      return [
        line(x, Self.top, x, Self.bottom, ink: Ink.faint),
        label("\(time.brief) s", x: x, y: Self.bottom + 42, style: "text-anchor=\"middle\""),
      ]
    }
    let forces = stride(from: 0, through: 1, by: 0.25).map { $0 * ceiling }.flatMap { force in
      [
        line(Self.left, y(force), Self.right, y(force), ink: Ink.faint),
        label(trace.device.text(force: force), x: Self.left - 8, y: y(force) + 4, style: "text-anchor=\"end\""),
      ]
    }
    return times + forces
  }

  private var levels: [String] {
    guard let levels = trace.device.levels else { return [] }
    let columns = trace.columns
    let changes = columns.indices.filter { $0 == 0 || columns[$0].levels != columns[$0 - 1].levels }
    let steps: [(EventType, KeyPath<Levels, Double>)] = [(.begin, \.begin), (.peek, \.peek), (.pop, \.pop)]
    return steps.flatMap { type, step in
      let ink = Ink.events[type] ?? Ink.text
      let lines = zip(changes, changes.dropFirst() + [columns.count]).map { first, end in
        let y = y((columns[first].levels ?? levels)[keyPath: step])
        return line(x(column: first), y, x(column: end), y, ink: ink, style: "stroke-dasharray=\"5 4\"")
      }
      let name = "\(type.rawValue) \(trace.device.text(force: levels[keyPath: step]))"
      return lines + [label(name, x: Self.right + 8, y: y(levels[keyPath: step]) + 4, style: "fill=\"\(ink)\"")]
    }
  }

  private var button: [String] {
    let y = Self.bottom + 15
    let clicks = trace.columns.indices.split { !trace.columns[$0].wasClicked }.map { run in
      line(x(column: run.startIndex), y, x(column: run.endIndex), y, ink: Ink.button, style: "stroke-width=\"10\"")
    }
    return clicks + [label("button", x: Self.left - 8, y: y + 4, style: "text-anchor=\"end\"")]
  }

  private var force: String {
    let columns = trace.columns
    let corners = columns.indices.filter { index in
      [index - 1, index + 1].contains { !columns.indices.contains($0) || columns[$0].highest != columns[index].highest }
    }
    let points = corners.map { "\(x(column: $0).fixed(1)),\(y(columns[$0].highest).fixed(1))" }.joined(separator: " ")
    return """
      <polygon points="\(Self.left.brief),\(Self.bottom.brief) \(points) \(Self.right.brief),\(Self.bottom.brief)" \
      fill="\(Ink.force)" fill-opacity="0.1"/>
      <polyline points="\(points)" fill="none" stroke="\(Ink.force)" stroke-width="1.5" stroke-linejoin="round"/>
      """
  }

  /// Each event is a dot on the curve. Peeks, pops and cancellations are also named above it, where there is room.
  private var events: [String] {
    var free = [0.0, 0.0]
    return trace.columns.flatMap(\.events).flatMap { event -> [String] in
      let x = x(Double(event.time - trace.start) / 1e6 / seconds)
      let y = y(event.force ?? 0)
      let name = event.type == .end ? event.reason?.rawValue ?? "" : event.type.rawValue
      let halfWidth = Double(name.count) * 3.6
      let ink = Ink.events[event.type] ?? Ink.text
      guard event.type != .begin, event.reason != .released, let row = free.firstIndex(where: { $0 < x - halfWidth })
      else { return [dot(event.type, x: x, y: y)] }
      free[row] = x + halfWidth + 2
      let baseline = Self.top - 8 - 12 * Double(row)
      return [
        line(x, baseline + 3, x, y, ink: ink, style: "stroke-opacity=\"0.5\""), dot(event.type, x: x, y: y),
        label(name, x: x, y: baseline, style: "text-anchor=\"middle\" fill=\"\(ink)\""),
      ]
    }
  }

  private func x(_ share: Double) -> Double { Self.left + share * (Self.right - Self.left) }
  private func x(column: Int) -> Double { x(Double(column) / Double(trace.columns.count)) }
  private func y(_ force: Double) -> Double { Self.bottom - min(force / ceiling, 1) * (Self.bottom - Self.top) }

  private func line(_ x1: Double, _ y1: Double, _ x2: Double, _ y2: Double, ink: String, style: String = "") -> String {
    "<path d=\"M\(x1.fixed(1)) \(y1.fixed(1))L\(x2.fixed(1)) \(y2.fixed(1))\" stroke=\"\(ink)\" \(style)/>"
  }

  private func dot(_ type: EventType, x: Double, y: Double) -> String {
    "<circle cx=\"\(x.fixed(1))\" cy=\"\(y.fixed(1))\" r=\"4\" fill=\"\(Ink.events[type] ?? Ink.text)\" stroke=\"#fff\"/>"
  }

  private func label(_ text: String, x: Double, y: Double, style: String = "") -> String {
    let entities: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;"]
    let escaped = text.printable.unicodeScalars.map { scalar in
      entities[scalar] ?? (scalar < " " || scalar.properties.isNoncharacterCodePoint ? " " : String(scalar))
    }
    return "<text x=\"\(x.fixed(1))\" y=\"\(y.fixed(1))\" \(style)>\(escaped.joined())</text>"
  }
}
