import PeekPopModel
import PeekPopText

/// A web address with `%s` for the word that was pressed.
package struct LookUp: Sendable {
  private let prefix: String
  private let suffix: String

  package init(template: String) throws(RecipeError) {
    // With the scheme fixed, no word can become an option or choose the program that opens it.
    guard let mark = template.indices.first(where: { template[$0...].hasPrefix("%s") }),
      template.first?.isLetter == true, template[..<mark].contains(":")
    else { throw RecipeError("needs an address with %s in it, such as https://example.org/?q=%s") }
    prefix = String(template[..<mark])
    suffix = String(template[mark...].dropFirst(2))
  }

  package func address(for word: String) -> String { prefix + word.utf8.map(Self.escaped).joined() + suffix }

  private static func escaped(_ byte: UInt8) -> String {
    let character = Character(Unicode.Scalar(byte))
    let isPlain = character.isASCII && (character.isLetter || character.isNumber || "-._~".contains(character))
    return isPlain ? String(character) : "%" + byte.zeroPadded(to: 2, radix: 16).uppercased()
  }
}
