import PeekPopModel
import Testing

@testable import PeekPopPreviews

private func card(_ link: String) throws -> Card { try Previews().card(for: CardRequest(.link(link))) }

struct LinkTests {
  @Test(arguments: [
    (#"https://one.example\@two.example/"#, "one.example", "https://one.example/@two.example/"),
    (#"https:\\one.example\a?b=\c"#, "one.example", #"https://one.example/a?b=\c"#),
    ("https:///one.example", "one.example", "https://one.example"),
    ("HTTP:One.Example:/", "one.example", "http://one.example/"),
    ("https://bank.example@a@evil.example:8/", "evil.example", "https://bank.example%40a@evil.example:8/"),
    ("https://one.example#@two.example", "one.example", "https://one.example#@two.example"),
    ("https://one.example?@two.example", "one.example", "https://one.example?@two.example"),
    (" https://on\te.exam\nple/ ", "one.example", "https://one.example/"),
    ("https://%6Fne.example", "one.example", "https://one.example"),
    ("https://аррӏе.com/", "xn--80ak6aa92e.com", "https://xn--80ak6aa92e.com/"),
    ("https://faß.de/é", "xn--fa-hia.de", "https://xn--fa-hia.de/é"),
    ("https://ｏｎｅ。example/", "one.example", "https://one.example/"),
    ("https://o\u{AD}ne\u{200B}.example", "one.example", "https://one.example"),
    (
      "https://a_b.example/\u{202E}fdp.exe\u{200F} x", "a_b.example",
      "https://a_b.example/%E2%80%AEfdp.exe%E2%80%8F%20x"
    ),
    ("http://0x7f.1/", "127.0.0.1", "http://127.0.0.1/"), ("http://2130706433", "127.0.0.1", "http://127.0.0.1"),
    ("http://[0:0::1]:80/", "[::1]", "http://[::1]:80/"),
  ])
  func theHostShownIsTheOneThatIsOpened(link: String, host: String, address: String) throws {
    let card = try card(link)
    #expect(card.title == host)
    #expect(card.text == address)
    #expect(card.action == .launch(.address(address)))
    #expect(WebAddress(address).text == address)
  }

  @Test(arguments: [
    "https://", "https://a b/", "https://a%2Fb/", "https://a／b.example/", "https://one\u{202E}.example/",
    "https://a:b/",
    "https://a:99999/", "http://1.2.3.4.5/", "http://[::1", "https://a%00b/", "https://a%FF/",
    "https://" + String(repeating: "bank.example.", count: 30) + "evil.example/",
  ])
  func anAddressThatNoBrowserTakesShowsNoHostAndStaysClosed(link: String) throws {
    let card = try card(link)
    #expect(card.title == "Link" && card.action == nil)
  }

  @Test(arguments: ["javascript:go()", "file:///etc/passwd", "ssh://host", "data:text/html,a", "", "no scheme"])
  func onlyWebAndEmailLinksOpen(link: String) throws {
    #expect(try card(link).action == nil)
    #expect(try card("mailto:a@example.org").action == .launch(.address("mailto:a@example.org")))
  }
}
