/// GTK 3, and any toolkit that has no reader of its own.
struct ATKReader: TextReader {
  let name = "the GTK 3 reader"

  func knows(_ app: AppIdentity) -> Bool { true }

  func address(at offset: Int32, in node: Accessible) -> String? {
    node.implements("Hypertext") ? node.link(at: offset)?.address : nil
  }
}
