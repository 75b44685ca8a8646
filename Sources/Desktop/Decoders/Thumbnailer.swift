import CGIO
import PeekPopGLib
import PeekPopPreviews
import PeekPopSystem

/// Any other file for which the system has a thumbnailer.
enum Thumbnailer: FileDecoder {
  static func reads(_ task: DecoderTask) -> Bool { command(for: task) != nil }

  static func decode(_ task: DecoderTask) throws(Refusal) -> Decoded {
    let output = "/tmp/thumbnail.png"
    let fields = ["%i": task.path, "%u": "file://" + task.path, "%o": output, "%s": "\(task.room.width)"]
    let line = fields.reduce(command(for: task) ?? "") { Pattern($1.key).replace(in: $0, by: $1.value) }
    g_spawn_command_line_sync(line, nil, nil, nil, nil)
    guard let pixels = try? PictureDecoder.decode(output, for: task).pixels else { throw .damaged }
    return Decoded(pixels: pixels)
  }

  private static func command(for task: DecoderTask) -> String? {
    let paths = BaseFolder.data.searchPaths(for: "thumbnailers").flatMap { folder in
      ((try? Files.names(in: folder)) ?? []).map { "\(folder)/\($0)" }
    }
    return paths.lazy.compactMap { path -> String? in
      let file = g_key_file_new()
      defer { g_key_file_free(file) }
      g_key_file_load_from_file(file, path, .init(rawValue: 0), nil)
      func value(_ key: String) -> String? {
        String(taking: g_key_file_get_string(file, "Thumbnailer Entry", key, nil))
      }
      return value("MimeType")?.split(separator: ";").contains(task.type[...]) == true ? value("Exec") : nil
    }.first
  }
}
