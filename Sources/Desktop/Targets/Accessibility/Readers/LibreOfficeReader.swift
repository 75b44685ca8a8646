/// Writer, Calc and the rest, whichever toolkit draws them.
struct LibreOfficeReader: TextReader {
  /// A cell's characters are asked for one by one.
  private static let longestCell: Int32 = 512

  let name = "the LibreOffice reader"
  let tellsLanguage = true

  func knows(_ app: AppIdentity) -> Bool { app.name.hasPrefix("soffice") }

  func offset(in node: Accessible, role: Role, at probe: Probe) -> Int32? {
    guard role == .tableCell else {
      return node.offset(at: probe.textPoint).flatMap { confirmed($0, in: node, at: probe) }
    }
    // Calc has no answer for a point.
    return (0..<min(max(node.characterCount ?? 0, 0), Self.longestCell)).first {
      node.extents(ofCharacter: $0)?.contains(probe.textPoint) == true
    }
  }
}
