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
  package let isFolder: Bool
  package let isText: Bool

  /// It waits for the disk.
  package init(path: String) throws(GLibError) {
    let file = g_file_new_for_path(path)
    defer { g_object_unref(file?.raw) }
    let wanted = "standard::*,thumbnail::path,thumbnail::is-valid"
    let info = try GLibError.check { g_file_query_info(file, wanted, .init(rawValue: 0), nil, &$0) }
    defer { g_object_unref(info.raw) }
    let type = g_file_info_get_attribute_string(info, "standard::content-type").map { String(cString: $0) } ?? ""
    let isCurrent = g_file_info_get_attribute_boolean(info, "thumbnail::is-valid") != 0
    name = String(cString: g_file_info_get_display_name(info))
    kind = String(taking: g_content_type_get_description(type)) ?? type
    size = String(taking: g_format_size(g_file_info_get_attribute_uint64(info, "standard::size"))) ?? ""
    icon = String(taking: g_content_type_get_generic_icon_name(type))
    thumbnail =
      isCurrent ? g_file_info_get_attribute_byte_string(info, "thumbnail::path").map { String(cString: $0) } : nil
    isFolder = g_file_info_get_file_type(info) == G_FILE_TYPE_DIRECTORY
    isText = g_file_info_get_file_type(info) == G_FILE_TYPE_REGULAR && g_content_type_is_a(type, "text/plain") != 0
  }
}
