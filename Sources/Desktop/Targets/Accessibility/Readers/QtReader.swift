/// Qt Widgets.
struct QtReader: TextReader {
  let name = "the Qt reader"
  /// The innermost object is the viewport of the one that has the text.
  let textDepth = 2

  func knows(_ app: AppIdentity) -> Bool { app.toolkit.lowercased() == "qt" }
}
