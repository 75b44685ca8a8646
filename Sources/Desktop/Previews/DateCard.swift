import CGIO
import PeekPopGLib
import PeekPopModel
import PeekPopSystem

/// The card of a date or a time. Times are in seconds since 1970.
enum DateCard {
  private static let day = 86400

  static func card(forDay number: Int, now: Int) -> Card {
    let start = number * day
    let lines = [text(start, dateFormat, inUTC: true), distance(days: number - localDay(of: now))]
    let dates = [start, start + day].map { text($0, "%Y%m%d", inUTC: true) }
    return card(lines, event: ["DTSTART;VALUE=DATE:" + dates[0], "DTEND;VALUE=DATE:" + dates[1]], now: now)
  }

  static func card(forMoment moment: Int, now: Int) -> Card {
    let lines = [text(moment, dateFormat), localTime(moment), distance(days: localDay(of: moment) - localDay(of: now))]
    return card(lines, event: ["DTSTART:" + stamp(moment), "DTEND:" + stamp(moment + 3600)], now: now)
  }

  /// The text names no day, so the card names none.
  static func card(forTime time: Int, offset: Int, now: Int) -> Card {
    let dayThere = (now + offset) / day
    let moment = dayThere * day + time - offset
    let shift = localDay(of: moment) - dayThere
    let note = shift == 0 ? [] : [shift > 0 ? localized("On the next day") : localized("On the day before")]
    let next = moment < now ? moment + day : moment
    return card([localTime(moment)] + note, event: ["DTSTART:" + stamp(next), "DTEND:" + stamp(next + 3600)], now: now)
  }

  private static var dateFormat: String { localizedDateFormat("%A, %-d %B %Y") }

  private static func card(_ lines: [String], event: [String], now: Int) -> Card {
    let head = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:peekpop", "BEGIN:VEVENT"]
    let names = [
      "UID:" + (String(taking: g_uuid_string_random()) ?? ""), "DTSTAMP:" + stamp(now),
      "SUMMARY:" + localized("New event"),
    ]
    let file = (head + names + event + ["END:VEVENT", "END:VCALENDAR", ""]).joined(separator: "\r\n")
    return Card(
      .date, icon: "x-office-calendar-symbolic", paragraphs: lines.map { .init(.body, $0) },
      action: .launch(.event(file)))
  }

  private static func localTime(_ moment: Int) -> String { localized("%s in your time zone", text(moment, "%H:%M")) }
  private static func stamp(_ moment: Int) -> String { text(moment, "%Y%m%dT%H%M%SZ", inUTC: true) }

  private static func distance(days: Int) -> String {
    switch days {
    case 0: localized("Today")
    case 1: localized("Tomorrow")
    case -1: localized("Yesterday")
    case 730...: localizedPlural("In %s year", "In %s years", count: Int(Double(days) / 365.24))
    case ...(-730): localizedPlural("%s year ago", "%s years ago", count: Int(Double(-days) / 365.24))
    case 2...: localizedPlural("In %s day", "In %s days", count: days)
    default: localizedPlural("%s day ago", "%s days ago", count: -days)
    }
  }

  private static func localDay(of moment: Int) -> Int {
    guard let date = g_date_time_new_from_unix_local(gint64(moment)) else { return 0 }
    defer { g_date_time_unref(date) }
    return Int((Double(moment + Int(g_date_time_get_utc_offset(date)) / 1_000_000) / Double(day)).rounded(.down))
  }

  private static func text(_ moment: Int, _ format: String, inUTC: Bool = false) -> String {
    let date = inUTC ? g_date_time_new_from_unix_utc(gint64(moment)) : g_date_time_new_from_unix_local(gint64(moment))
    guard let date else { return "" }
    defer { g_date_time_unref(date) }
    return String(taking: g_date_time_format(date, format)) ?? ""
  }
}
