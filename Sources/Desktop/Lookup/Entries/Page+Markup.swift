import PeekPopFormats
import PeekPopSystem

extension Page {
  enum Dialect {
    case html, pango, xdxf
  }

  /// An HTML parser reads any of these.
  mutating func add(markup: String, dialect: Dialect) {
    guard MarkupNode.isAvailable else { return add(plain: localized("This entry needs the library libxml2.")) }
    var text = dialect == .html ? markup : markup.replacing("\n", by: "<br>")
    // In HTML that name is a table's row.
    if dialect == .xdxf {
      text = text.replacing("<tr>", by: "<transcription>").replacing("</tr>", by: "</transcription>")
    }
    guard let document = MarkupNode(Array(("<body>" + text).utf8), as: .html) else { return }
    add(childrenOf: document)
    endLine()
  }

  private mutating func add(childrenOf parent: MarkupNode) {
    for node in parent.children {
      if let text = node.text { add(text: text) }
      guard let tag = node.tag else { continue }
      add(Element(tag: tag, classes: node["class"] ?? "", address: node["href"])) { $0.add(childrenOf: node) }
    }
  }
}
