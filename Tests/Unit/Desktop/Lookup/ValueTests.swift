import PeekPopLookup
import PeekPopModel
import Testing

@testable import PeekPopPreviews

/// The pointer is on what follows the bar.
private func meaning(_ text: String, isFromPixels: Bool = false) -> Value.Meaning? {
  let sides = text.split(separator: "|", omittingEmptySubsequences: false).map(String.init)
  var hit = Hit(.text(Passage(before: sides[0], after: sides[1])), reader: "a test")
  hit.isFromPixels = isFromPixels
  guard case .value(let value) = detectors.lazy.compactMap({ $0.subject(of: hit) }).first else { return nil }
  return value.meaning
}

private let fifthOfMarch = 20882

@Test(arguments: [
  "on 2027-|03-05.", "am |5. März 2027 um", "le 5 |mars 2027", "(March 5th, |2027)", "el 5 de marzo de |2027",
  "|5.3.2027",
  "は2027年|3月5日に", "|5 марта 2027 года",
])
func aDateIsReadInManyLanguages(text: String) { #expect(meaning(text) == .day(fifthOfMarch)) }

@Test(
  arguments: [
    ("|2027-03-05T14:30:00Z", .moment(fifthOfMarch * 86400 + 52200)),
    ("2027-03-05 |14:30:00 -0500", .moment(fifthOfMarch * 86400 + 70200)),
    ("March 5, 2027 at |3 pm CET", .moment(fifthOfMarch * 86400 + 50400)),
    ("at |12:15 am PST", .time(900, offset: -28800)),
    ("|9:00 UTC+2", .time(32400, offset: 7200)), ("t=|1700000000,", .moment(1_700_000_000)),
    ("|1700000000123", .moment(1_700_000_000)),
    ("|25/12/1970", .day(358)), ("12/|25/1970", .day(358)), ("|#f80;", .colour(red: 255, green: 136, blue: 0)),
    ("rgb(1, |2, 3)", .colour(red: 1, green: 2, blue: 3)), ("<|a.b+c@example.org>", .mail),
    ("+44 (0)20 |7946 0958.", .phone("+442079460958")),
    ("(212) |555-0123", .phone("+12125550123")), ("|1,000 miles", .measure(1609.344, unit: "km")),
    ("is -40 |°F", .measure(-40, unit: "°C")),
  ] as [(String, Value.Meaning)])
func aValueIsRead(text: String, expected: Value.Meaning) {
  if case .measure(let amount, let unit) = meaning(text), case .measure(let wanted, unit) = expected {
    #expect(abs(amount - wanted) < 1e-9)
  } else {
    #expect(meaning(text) == expected)
  }
  #expect(meaning(text, isFromPixels: true) == nil)
}

@Test(arguments: [
  "|03/04/2027", "|2027-02-30", "|5 March", "|3 pm CST", "|14:30", "|10:00-11:00", "|25:00 UTC", "issue |#123",
  "|1,500 km", "|5 gallons",
  "|10 pounds", "|5 ft 10 in", "5 km|²", "|10 000 miles", "10 |000 miles", "v1.|5.3.2027", "|git@example.org:a/b",
  "|icon@2x.png", "|+1 234", "|12345678901",
  "|0301234567",
])
func whatIsAmbiguousIsNoValue(text: String) { #expect(meaning(text) == nil) }

@Test func aDaysCardTellsItsDistanceAndMakesAnEvent() {
  let card = DateCard.card(forDay: fifthOfMarch, now: (fifthOfMarch - 64) * 86400 + 43200)
  #expect(card.text == "Friday, 5 March 2027\nIn 64 days")
  guard case .launch(.event(let file)) = card.action else { return #expect(Bool(false), "it makes no event") }
  #expect(
    file.split(whereSeparator: \.isNewline).suffix(4).prefix(2) == [
      "DTSTART;VALUE=DATE:20270305", "DTEND;VALUE=DATE:20270306",
    ])
}
