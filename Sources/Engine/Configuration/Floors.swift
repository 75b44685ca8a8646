import PeekPopDetection
import PeekPopProtocol
import PeekPopText

/// How far own settings may go. Any of the user's programs can send them, and a peek gives the finger's position away,
/// so no accepted setting may make a peek of a light touch, a tap or a swipe. `docs/security.md` lists these.
enum Floors {
  private static let shortest: [String: Microseconds] = ["dwell": 30_000, "click-time": 150_000, "hold": 300_000]
  private static let farthest = ["slop": 8.0, "drift": 1.0]
  private static let leastRise = 0.03
  private static let leastShare = 0.3
  /// Contact size uses little of its range, and the click already tells such a press from a touch.
  private static let leastShareOfClickedArea = 0.15

  /// The lowest peek level in the unit of `level`.
  /// - Parameter system: The device's settings without own ones. Nil gives the lowest on any device.
  static func peek(like level: Level, under system: Settings?) -> Level {
    switch level {
    case .grams: return .grams(200)
    case .clicks: return .clicks(1.5)
    case .share:
      guard let system, !(system.requireClick && system.sensing == .area) else {
        return .share(leastShareOfClickedArea)
      }
      return .share(min(leastShare, system.levels.peek))
    }
  }

  /// Refuses what no device may be set to.
  static func check(_ entry: INIEntry, inSection section: String) throws(Fault) {
    func refusal(_ limit: String) -> Fault {
      entry.fault("own settings allow \(limit), not \(entry.value.quoted), so that an ordinary touch never peeks")
    }
    if section == "daemon" || ["require-click", "calibration-matrix"].contains(entry.key) {
      throw entry.fault("only the administrator can set this, in /etc/peekpop/peekpop.conf")
    }
    if let least = shortest[entry.key], let time = entry.key == "hold" ? try entry.holdTime() : try entry.duration() {
      if time < least { throw refusal("\(least / 1000)ms or more") }
    } else if let most = farthest[entry.key] {
      if try entry.millimetres() > most { throw refusal("\(most.brief)mm or less") }
    } else if entry.key == "rise" {
      guard case .share(leastRise...) = try entry.rise() else { throw refusal("a share of \(leastRise.brief) or more") }
    } else if ["begin", "peek"].contains(entry.key) {
      let level = try entry.level()
      // From `begin` on a press tells its force, even where the force stream is off.
      let least = peek(like: level, under: nil).scaled(by: entry.key == "begin" ? 0.5 : 1)
      if level.amount < least.amount { throw refusal("\(least.text) or more") }
    }
  }

  /// What one device may not be set to.
  static func refusals(of own: Resolution, under system: Resolution) -> [Fault] {
    let name = own.hardware.description.name.quoted
    var faults = own.disorder.map { system.disorder == $0 ? [] : [$0] } ?? []
    func refuse(_ key: String, _ cause: String) {
      if let place = own.places[key] { faults.append(Fault("\(key): \(cause)", at: place)) }
    }
    if own.settings.enabled && !system.settings.enabled, let place = system.places["enabled"] {
      refuse("enabled", "the administrator has disabled \(name), at \(place)")
    }
    if own.settings.sensing == .force && system.settings.sensing != .force && !system.settings.requireClick {
      refuse("sensing", "only the administrator can switch the rise rule off on \(name), as it has no click")
    }
    if let level = own.ownPeek, case let least = peek(like: level, under: system.settings), level.amount < least.amount
    {
      refuse("peek", "own settings allow \(least.text) or more on \(name), so that an ordinary touch never peeks")
    }
    return faults
  }
}
