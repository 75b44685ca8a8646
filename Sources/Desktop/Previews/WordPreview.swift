import PeekPopLookup
import PeekPopModel
import PeekPopSystem

struct WordPreview: PreviewProvider {
  func card(for subject: Subject, inFull: Bool) -> Card? {
    guard case .word(let term) = subject else { return nil }
    let word = term.text
    // They are opened for each press, so one that was installed a moment ago counts and none stays in memory.
    let dictionaries = Dictionaries()
    guard var card = dictionaries.card(for: word, inFull: inFull) else {
      let advice = localized("No dictionary is installed. For English, install the package dict-wn.")
      return Card(
        .none, title: word,
        paragraphs: [.init(.body, dictionaries.isEmpty ? advice : localized("No definition found."))])
    }
    card.action = inFull ? nil : .showInFull(subject)
    return card
  }
}
