import CXML
import PeekPopSystem

/// An element or a text of an HTML or XML document, as libxml2 has read it.
package struct MarkupNode {
  package enum Syntax: String {
    case html, xml
  }

  private final class Document {
    let handle: OpaquePointer

    init(_ handle: OpaquePointer) { self.handle = handle }

    deinit { library.map { ($0.function("xmlFreeDoc") as @convention(c) (OpaquePointer) -> Void)(handle) } }
  }

  /// Its number changed with release 2.14, but these calls and its nodes did not.
  private static let library = SharedLibrary(["libxml2.so.2", "libxml2.so.16"])

  private let document: Document
  private let node: UnsafeMutablePointer<xml_node>

  package static var isAvailable: Bool { library != nil }

  /// It reads what it can of a broken text, fetches nothing, and nests no deeper than 256. HTML is taken as UTF-8.
  package init?(_ bytes: [UInt8], as syntax: Syntax) {
    typealias Text = UnsafePointer<CChar>?
    typealias Read = @convention(c) (UnsafeRawPointer, Int32, Text, Text, Int32) -> OpaquePointer?
    guard let library = Self.library else { return nil }
    let read: Read = library.function(syntax.rawValue + "ReadMemory")
    let found = "UTF-8".withCString {
      read(bytes, Int32(clamping: bytes.count), nil, syntax == .html ? $0 : nil, xml_quiet_and_offline)
    }
    guard let found else { return nil }
    self.init(UnsafeMutablePointer(found), in: Document(found))
  }

  private init(_ node: UnsafeMutablePointer<xml_node>, in document: Document) {
    self.node = node
    self.document = document
  }

  /// Without its namespace. Nil unless it is an element.
  package var tag: String? { node.pointee.type == XML_ELEMENT ? node.pointee.name.map { String(cString: $0) } : nil }
  /// Nil unless it is a text.
  package var text: String? { node.pointee.type == XML_TEXT ? node.pointee.content.map { String(cString: $0) } : nil }

  package var children: [MarkupNode] {
    Self.siblings(from: node.pointee.children).filter { [XML_ELEMENT, XML_TEXT].contains(Int($0.pointee.type)) }.map {
      MarkupNode($0, in: document)
    }
  }

  package subscript(attribute: String) -> String? {
    guard tag != nil else { return nil }
    let found = Self.siblings(from: node.pointee.attributes).first { String(cString: $0.pointee.name) == attribute }
    return found?.pointee.children?.pointee.content.map { String(cString: $0) }
  }

  /// The outermost elements below it with one of these tags.
  package func all(_ tags: String...) -> [MarkupNode] {
    func search(_ node: MarkupNode) -> [MarkupNode] {
      node.children.flatMap { $0.tag.map(tags.contains) == true ? [$0] : search($0) }
    }
    return search(self)
  }

  private static func siblings(from first: UnsafeMutablePointer<xml_node>?) -> [UnsafeMutablePointer<xml_node>] {
    first.map { Array(sequence(first: $0) { $0.pointee.next }) } ?? []
  }
}
