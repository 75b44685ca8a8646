import CGIO
import PeekPopGLib
import PeekPopModel
import PeekPopSystem
import PeekPopText
import PeekPopUnicode

struct ValuePreview: PreviewProvider {
  func draft(for request: CardRequest) -> Draft? {
    guard case .value(let value) = request.subject else { return nil }
    let now = Int(g_get_real_time() / 1_000_000)
    var card: Card
    switch value.meaning {
    case .day(let day): card = DateCard.card(forDay: day, now: now)
    case .moment(let moment): card = DateCard.card(forMoment: moment, now: now)
    case .time(let time, let offset): card = DateCard.card(forTime: time, offset: offset, now: now)
    case .measure(let amount, let unit):
      let decimals =
        unit.hasPrefix("°") ? 1 : abs(amount) >= 1000 ? 0 : abs(amount) >= 100 ? 1 : abs(amount) >= 1 ? 2 : 4
      card = Card(.measure, paragraphs: [.init(.body, "\(Double(amount.fixed(decimals))?.brief ?? "") \(unit)")])
    case .colour(let red, let green, let blue):
      let hex = "#" + [red, green, blue].map { $0.zeroPadded(to: 2, radix: 16) }.joined()
      card = Card(.colour, paragraphs: [.init(.code, "\(hex)\nrgb(\(red), \(green), \(blue))")])
      card.swatch = hex
    case .mail:
      card = Card(.mail, icon: "mail-unread-symbolic", action: .launch(.address("mailto:" + value.written)))
      card.subtitle = localized("Email")
    case .phone(let number):
      card = Card(.phone, icon: "call-start-symbolic", action: .launch(.address("tel:" + number)))
      card.subtitle = Self.region(of: number) ?? localized("Phone number")
    }
    card.title = value.written
    return Draft(card)
  }

  /// The calling codes that only one country has. No code is the start of another.
  private static let callingCodes = """
    20EG 27ZA 30GR 31NL 32BE 33FR 34ES 36HU 39IT 40RO 41CH 43AT 44GB 45DK 46SE 47NO 48PL 49DE 51PE 52MX 53CU 54AR 55BR
    56CL 57CO 58VE 60MY 61AU 62ID 63PH 64NZ 65SG 66TH 81JP 82KR 84VN 86CN 90TR 91IN 92PK 93AF 94LK 95MM 98IR 212MA 213DZ
    216TN 221SN 233GH 234NG 251ET 254KE 255TZ 351PT 352LU 353IE 354IS 355AL 356MT 357CY 358FI 359BG 370LT 371LV 372EE
    373MD 374AM 375BY 380UA 381RS 385HR 386SI 387BA 420CZ 421SK 502GT 506CR 507PA 591BO 593EC 595PY 598UY 852HK 880BD
    886TW 961LB 962JO 964IQ 966SA 971AE 972IL 974QA 977NP 994AZ 995GE 998UZ
    """

  private static func region(of number: String) -> String? {
    let row = callingCodes.split(whereSeparator: \.isWhitespace).first { number.dropFirst().hasPrefix($0.dropLast(2)) }
    return row.flatMap { ICU.shared?.name(ofRegion: String($0.suffix(2)), in: readersLanguage) }
  }
}
