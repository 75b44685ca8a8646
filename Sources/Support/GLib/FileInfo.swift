import CGIO

/// What a file manager would say about a file.
package struct FileInfo: Sendable {
  package let name: String
  /// Such as "PDF document", in the user's language.
  package let kind: String
  /// Such as "1.2 MB".
  package let size: String
  package let icon: String?
  /// One that a file manager has made, unless the file has changed since.
  package let thumbnail: String?
  /// Such as `application/pdf`.
  package let type: String
  package let isFolder: Bool
  package let isEmpty: Bool
  package let isRegular: Bool
  package let isExecutable: Bool

  /// It waits for the disk.
  ///
  /// - Parameter mayRead: Otherwise its name alone tells its type.
  package init(path: String, mayRead: Bool) throws(GLibError) {
    let file = g_file_new_for_path(path)
    defer { g_object_unref(file?.raw) }
    // Not `standard::is-hidden`: GIO reads a folder's list of hidden files under a lock that all threads share.
    let typeKey = mayRead ? "standard::content-type" : "standard::fast-content-type"
    let wanted = [
      "standard::type,standard::display-name,standard::size,unix::mode", typeKey,
      "thumbnail::path,thumbnail::is-valid",
    ].joined(separator: ",")
    let info = try GLibError.check { g_file_query_info(file, wanted, .init(rawValue: 0), nil, &$0) }
    defer { g_object_unref(info.raw) }
    type = g_file_info_get_attribute_string(info, typeKey).map { String(cString: $0) } ?? ""
    let isCurrent = g_file_info_get_attribute_boolean(info, "thumbnail::is-valid") != 0
    name = String(cString: g_file_info_get_display_name(info))
    kind = Self.kind(ofType: type)
    isEmpty = g_file_info_get_attribute_uint64(info, "standard::size") == 0
    size = String(taking: g_format_size(g_file_info_get_attribute_uint64(info, "standard::size"))) ?? ""
    icon = String(taking: g_content_type_get_generic_icon_name(type))
    thumbnail =
      isCurrent ? g_file_info_get_attribute_byte_string(info, "thumbnail::path").map { String(cString: $0) } : nil
    isFolder = g_file_info_get_file_type(info) == G_FILE_TYPE_DIRECTORY
    isRegular = g_file_info_get_file_type(info) == G_FILE_TYPE_REGULAR
    isExecutable = g_file_info_get_attribute_uint32(info, "unix::mode") & 0o111 != 0
  }

  package static func kind(ofType type: String) -> String {
    String(taking: g_content_type_get_description(type)) ?? type
  }

  package var isText: Bool { isRegular && isOfType("text/plain") }

  /// Also true for a kind of that type, as a shell script is of `text/plain`.
  package func isOfType(_ other: String) -> Bool { g_content_type_is_a(type, other) != 0 }
}
