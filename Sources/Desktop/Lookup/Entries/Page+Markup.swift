import CXML
import PeekPopSystem

extension Page {
  enum Dialect {
    case html, pango, xdxf
  }

  private typealias Node = UnsafeMutablePointer<xml_node>

  /// Its number changed with release 2.14, but these calls and its nodes did not.
  private static let library = SharedLibrary(["libxml2.so.2", "libxml2.so.16"])

  /// libxml2's HTML parser reads any of these, however broken, and nests no deeper than 256.
  mutating func add(markup: String, dialect: Dialect) {
    typealias Read =
      @convention(c) (UnsafePointer<CChar>, Int32, UnsafePointer<CChar>?, UnsafePointer<CChar>, Int32) -> OpaquePointer?
    guard let library = Self.library else { return add(plain: localized("This entry needs the library libxml2.")) }
    var text = dialect == .html ? markup : markup.replacing("\n", by: "<br>")
    // In HTML that name is a table's row.
    if dialect == .xdxf {
      text = text.replacing("<tr>", by: "<transcription>").replacing("</tr>", by: "</transcription>")
    }
    text = "<body>" + text
    guard
      let document = (library.function("htmlReadMemory") as Read)(
        text, Int32(text.utf8.count), nil, "UTF-8", xml_quiet_and_offline)
    else { return }
    defer { (library.function("xmlFreeDoc") as @convention(c) (OpaquePointer) -> Void)(document) }
    add(siblings: Node(document).pointee.children)
    endLine()
  }

  private mutating func add(siblings first: Node?) {
    guard let first else { return }
    for node in sequence(first: first, next: { $0.pointee.next }) {
      if node.pointee.type == XML_TEXT, let text = node.pointee.content { add(text: String(cString: text)) }
      guard node.pointee.type == XML_ELEMENT, let name = node.pointee.name else { continue }
      func attribute(_ wanted: String) -> String? {
        let all = node.pointee.attributes.map { Array(sequence(first: $0, next: { $0.pointee.next })) } ?? []
        let found = all.first { String(cString: $0.pointee.name) == wanted }
        return found?.pointee.children?.pointee.content.map { String(cString: $0) }
      }
      let element = Element(tag: String(cString: name), classes: attribute("class") ?? "", address: attribute("href"))
      add(element) { $0.add(siblings: node.pointee.children) }
    }
  }
}
