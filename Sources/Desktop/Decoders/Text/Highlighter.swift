import CGIO
import PeekPopGLib
import PeekPopPreviews
import PeekPopSystem

/// Finds keywords, strings, comments and constants, through GtkSourceView.
enum Highlighter {
  private typealias Handle = OpaquePointer?
  private typealias Name = UnsafePointer<CChar>
  private typealias Place = UnsafeMutableRawPointer

  /// The card has its own colours. So the scheme gives each role a size, by which its text is known again.
  private static let styles: [(role: Character, names: String)] = [
    ("k", "statement keyword preprocessor type builtin heading"), ("s", "string character special-char inline-code"),
    ("c", "comment shebang"), ("n", "constant number boolean special-constant"),
  ]

  /// One for each scalar. Nil if the language is not known, or the library not installed.
  static func roles(in text: String, of task: DecoderTask) -> [Character]? {
    guard let library = SharedLibrary(["libgtksourceview-5.so.0", "libgtksourceview-4.so.0"]) else { return nil }
    func make(_ name: String) -> Handle { (library.function("gtk_source_" + name) as @convention(c) () -> Handle)() }
    let guess: @convention(c) (Handle, Name, Name) -> Handle = library.function(
      "gtk_source_language_manager_guess_language")
    let addFolder: @convention(c) (Handle, Name) -> Void = library.function(
      "gtk_source_style_scheme_manager_append_search_path")
    let scheme: @convention(c) (Handle, Name) -> Handle = library.function("gtk_source_style_scheme_manager_get_scheme")
    let makeBuffer: @convention(c) (Handle) -> Handle = library.function("gtk_source_buffer_new_with_language")
    let setScheme: @convention(c) (Handle, Handle) -> Void = library.function("gtk_source_buffer_set_style_scheme")
    let setText: @convention(c) (Handle, Name, Int32) -> Void = library.function("gtk_text_buffer_set_text")
    let bounds: @convention(c) (Handle, Place, Place) -> Void = library.function("gtk_text_buffer_get_bounds")
    let highlight: @convention(c) (Handle, Place, Place) -> Void = library.function(
      "gtk_source_buffer_ensure_highlight")
    let tags: @convention(c) (Place) -> UnsafeMutablePointer<GSList>? = library.function("gtk_text_iter_get_tags")
    let advance: @convention(c) (Place) -> Int32 = library.function("gtk_text_iter_forward_char")

    (library.function("gtk_source_init") as @convention(c) () -> Void)()
    guard let language = guess(make("language_manager_get_default"), task.name, task.type),
      (try? Files.replace("/tmp/roles.xml", with: schemeText)) != nil
    else { return nil }
    let (schemes, buffer) = (make("style_scheme_manager_new"), makeBuffer(language))
    addFolder(schemes, "/tmp")
    setScheme(buffer, scheme(schemes, "roles"))
    setText(buffer, text, -1)
    let (place, end) = (Place.allocate(byteCount: 128, alignment: 8), Place.allocate(byteCount: 128, alignment: 8))
    bounds(buffer, place, end)
    highlight(buffer, place, end)
    bounds(buffer, place, end)
    return text.unicodeScalars.map { _ in
      defer { _ = advance(place) }
      let all = tags(place).map { Array(sequence(first: $0) { $0.pointee.next }) } ?? []
      return all.reversed().lazy.compactMap { role(of: $0.pointee.data) }.first ?? " "
    }
  }

  private static func role(of tag: gpointer) -> Character? {
    var value = GValue()
    g_object_get_property(tag.assumingMemoryBound(to: GObject.self), "scale", &value)
    let index = Int(g_value_get_double(&value).rounded()) - 2
    return styles.indices.contains(index) ? styles[index].role : nil
  }

  private static var schemeText: String {
    let lines = styles.enumerated().flatMap { index, style in
      style.names.split(separator: " ").map { #"<style name="def:\#($0)" scale="\#(index + 2)"/>"# }
    }
    return #"<style-scheme id="roles" name="roles" version="1.0">\#(lines.joined())</style-scheme>"#
  }
}
