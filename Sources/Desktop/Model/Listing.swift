/// What a folder or an archive holds.
package struct Listing: Sendable {
  /// More are not read, so that no folder takes longer than this many.
  package static let mostItems = 20_000

  package var folders: [String] = []
  package var files: [String] = []
  package var isWhole = true

  package init() {}

  package var count: Int { folders.count + files.count }
}
