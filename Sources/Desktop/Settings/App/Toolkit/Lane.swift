/// The lanes for calls that may wait, so that the window never does.
enum Lane {
  static let daemon = "daemon"
  static let desktop = "desktop"
  static let dictionaries = "dictionaries"
}
