import CGIO
import PeekPopGLib
import PeekPopHelpers
import PeekPopModel
import PeekPopSystem

struct WordPreview: PreviewProvider {
  let words: any WordSource

  func draft(for request: CardRequest) throws(Miss) -> Draft? {
    guard case .word(let term) = request.subject else { return nil }
    var card = try words.card(for: term, inFull: request.inFull, page: request.page)
    if card.kind == .word {
      card.action = request.inFull ? nil : .showInFull(request.subject)
    } else if term.text == term.word, term.word.allSatisfy({ $0.isLetter || "'’".contains($0) }) {
      // Neither a selection nor what has digits in it, as a key has, is offered to the web.
      let query = String(taking: g_uri_escape_string(term.word, nil, 0)) ?? ""
      card.action = .launch(.address("https://en.wiktionary.org/w/index.php?search=" + query))
    }
    return Draft(card)
  }
}

/// The dictionaries, in a process of their own.
package struct WordHelper: WordSource {
  private let helper = HelperProcess([programFolder + "/peekpopctl", "dictionaries", "--serve"])

  package init() {}

  package func card(for term: Term, inFull: Bool, page: Int) throws(Miss) -> Card {
    guard let answer = helper.ask(["term": term, "full": inFull, "page": page]), let card = Card(json: answer) else {
      throw Miss("the helper that reads dictionaries did not answer")
    }
    return card
  }

  /// Indexes new dictionaries, so that no press has to wait for that.
  package static func indexAhead() {
    _ = try? Subprocess([programFolder + "/peekpopctl", "dictionaries", "--index"], capturing: .nowhere)
  }
}
