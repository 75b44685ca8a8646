import CGIO
import PeekPopGLib
import PeekPopModel

/// Dates and times that can be read in one way only.
enum DateNotation {
  /// English, German, French, Spanish, Italian, Portuguese, Dutch and Russian, as they stand in a date.
  private static let months = [
    "january jan januar jänner janvier janv enero gennaio janeiro januari января",
    "february feb februar février févr febrero febbraio fevereiro februari февраля",
    "march mar märz mars marzo março maart марта", "april apr avril avr abril aprile апреля",
    "may mai mayo maggio maio mei мая", "june jun juni juin junio giugno junho июня",
    "july jul juli juillet juil julio luglio julho июля", "august aug août agosto augustus августа",
    "september sep sept septembre septiembre settembre setembro сентября",
    "october oct oktober okt octobre octubre ottobre outubro октября",
    "november nov novembre noviembre novembro ноября",
    "december dec dezember dez décembre déc diciembre dicembre dezembro декабря",
  ].map { $0.split(separator: " ") }

  /// Hours ahead of UTC. CST, IST and BST each stand for several zones.
  private static let zones = [
    "Z": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "CET": 1, "MEZ": 1, "CEST": 2, "MESZ": 2, "EET": 2, "EEST": 3,
    "MSK": 3, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13, "EST": -5, "EDT": -4, "CDT": -5,
    "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
  ]

  /// Six groups: hour, minute, second, a or p, the zone's name, and its offset.
  private static let clock =
    #"([0-9]{1,2})(?=:|\s?[aApP]\.?[mM])(?::([0-9]{2})(?::([0-9]{2})(?:\.[0-9]+)?)?)?(?:\s?([aApP])\.?[mM]\b\.?)?"#
    + #"(?:\s?(Z|[A-Z]{3,4})\b)?(?:\s?([+−-][0-9]{2}:?[0-9]{2}|(?<=UTC|GMT)[+−-][0-9]{1,2}))?"#

  static let all = [
    date(#"([0-9]{4})[-/]([0-9]{2})[-/]([0-9]{2})"#, year: 1, month: 2, day: 3),
    date(#"([0-9]{4})年([0-9]{1,2})月([0-9]{1,2})日"#, year: 1, month: 2, day: 3),
    date(#"([0-9]{1,2})\.([0-9]{1,2})\.((?:19|20)[0-9]{2})"#, year: 3, month: 2, day: 1),
    date(
      #"([0-9]{1,2})(?:st|nd|rd|th|er|\.)?\s(?:of\s|de\s)?(\p{L}{3,10})\.?,?\s(?:de\s)?([0-9]{4})"#, year: 3, month: 2,
      day: 1),
    date(#"(\p{L}{3,10})\.?\s([0-9]{1,2})(?:st|nd|rd|th)?,?\s([0-9]{4})"#, year: 3, month: 1, day: 2),
    // With slashes, only a number over twelve tells the day from the month.
    date(#"(1[3-9]|[23][0-9])/([0-9]{1,2})/([0-9]{4})"#, year: 3, month: 2, day: 1),
    date(#"([0-9]{1,2})/(1[3-9]|[23][0-9])/([0-9]{4})"#, year: 3, month: 1, day: 2),
    Notation(clock) { match in
      guard let time = time(in: match, from: 1), let offset = offset(in: match, from: 5) else { return nil }
      return .time(time, offset: offset)
    },
    // From 2001 to 2033, in seconds or milliseconds.
    Notation(#"(1[0-9]{9})(?:[0-9]{3}|\.[0-9]{1,9})?"#) { Int($0[1]).map(Value.Meaning.moment) },
  ]

  private static func date(_ source: String, year: Int, month: Int, day: Int) -> Notation {
    Notation(source + #"(?:(?:T|,?\s(?:at\s|um\s|à\s)?)"# + clock + ")?") { match in
      let name = match[month].lowercased()[...]
      guard let year = Int32(match[year]), let day = Int32(match[day]),
        let month = Int32(name) ?? months.firstIndex(where: { $0.contains(name) }).map({ Int32($0) + 1 }),
        (1000...2999).contains(year), let midnight = g_date_time_new_utc(year, month, day, 0, 0, 0)
      else { return nil }
      defer { g_date_time_unref(midnight) }
      let start = Int(g_date_time_to_unix(midnight))
      guard let time = time(in: match, from: 4), let offset = offset(in: match, from: 8) else {
        return .day(start / 86400)
      }
      return .moment(start + time - offset)
    }
  }

  private static func time(in match: Pattern.Match, from group: Int) -> Int? {
    let (minute, second, half) = (Int(match[group + 1]) ?? 0, Int(match[group + 2]) ?? 0, match[group + 3].lowercased())
    guard let hour = Int(match[group]), (half.isEmpty ? 0...23 : 1...12).contains(hour), minute < 60, second < 61
    else { return nil }
    return ((half.isEmpty ? hour : hour % 12 + (half == "p" ? 12 : 0)) * 60 + minute) * 60 + second
  }

  private static func offset(in match: Pattern.Match, from group: Int) -> Int? {
    let (name, shift) = (match[group], match[group + 1])
    // Alone, 10:00-11:00 is a stretch of time.
    guard let number = Int(shift.filter(\.isNumber)), !name.isEmpty || group > 5 else {
      return zones[name].map { $0 * 3600 }
    }
    let minutes = shift.count > 3 ? number / 100 * 60 + number % 100 : number * 60
    let isStretch = name.isEmpty && shift.first != "+" && match[group - 2].isEmpty && !match[0].contains("T")
    guard minutes <= 14 * 60, name.isEmpty || zones[name] == 0, !isStretch else { return nil }
    return (shift.first == "+" ? 60 : -60) * minutes
  }
}
