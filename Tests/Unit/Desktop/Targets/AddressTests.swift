import Testing

@testable import PeekPopTargets

@Test func keepsOnlyAddressesThatStandAlone() {
  for address in ["https://example.org/a?b#c", "mailto:a@example.org"] {
    #expect(absoluteAddress(address) == address)
  }
  for address in ["", "#top", "../a", "JavaScript:go()", "https://example.org/\nb"] {
    #expect(absoluteAddress(address) == nil)
  }
}
