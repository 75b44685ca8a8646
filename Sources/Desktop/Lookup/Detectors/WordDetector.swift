import PeekPopModel

/// The word at the pointer. Toolkits disagree on where one ends, so none is asked.
struct WordDetector: Detector {
  func subject(of hit: Hit) -> Subject? {
    guard let passage = hit.passage, Token(in: passage)?.isTechnical != true else { return nil }
    let term = Term(PressedText(passage)?.word ?? "", in: passage)
    return term.text.contains(where: \.isLetter) ? .word(term) : nil
  }
}
