import PeekPopGLib
import Testing

struct VariantTests {
  /// Replies come from other programs, which may answer with any type.
  @Test func readingTheWrongTypeGivesNil() {
    let entry = Variant.dictionary(["key": .int32(1)])[0]
    #expect(entry?[0]?.string == "key")
    #expect(entry?[0]?.uint32 == nil)
    #expect(entry?[0]?.children.count == 0)
    #expect(entry?[1]?.string == nil)
    #expect(entry?[2] == nil)
  }
}
