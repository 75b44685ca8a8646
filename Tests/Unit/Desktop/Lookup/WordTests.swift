import PeekPopModel
import Testing

@testable import PeekPopLookup

/// The pointer is on what follows the bar.
private func word(_ text: String) -> String? {
  let sides = text.unicodeScalars.split(separator: "|", omittingEmptySubsequences: false).map {
    String(String.UnicodeScalarView($0))
  }
  return WordDetector().subject(of: Hit(.text(Passage(before: sides[0], after: sides[1])), reader: "a test"))?.word
}

@Test(arguments: [
  ("a |mouse.", "mouse"), ("(mous|e)", "mouse"), ("well-b|eing", "being"), ("'d|on’t'", "don’t"),
  ("the d|ogs' bowl", "dogs"),
  ("re|\u{301}sume\u{301},", "re\u{301}sume\u{301}"), ("👍🏽o|tter🎉", "otter"), ("hy\u{AD}ph|en", "hyphen"),
  ("m|p3", "mp3"),
  ("\u{FFFC}n|ext", "next"), ("при|вет!", "привет"), ("한|국어 말", "한국어"), ("हि|न्दी भाषा", "हिन्दी"), ("用L|inux的", "Linux"),
  ("これは日|本語です", "日本語"), ("我去北|京看书", "北京"), ("re|mark-\n  able", "remarkable"), ("the Anglo-\n|Saxons", "Saxons"),
  ("e.|g. this", "g"),
])
func findsTheWord(text: String, expected: String) { #expect(word(text) == expected) }

@Test(arguments: [
  "|", "end|", "a| b", "a|, b", "|🎉", "20|24", "●●|●●", "|\u{FFFC}", "a|" + String(repeating: "b", count: 70),
])
func findsNoWord(text: String) { #expect(word(text) == nil) }
