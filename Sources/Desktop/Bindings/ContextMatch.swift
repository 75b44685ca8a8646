import PeekPopModel
import PeekPopProtocol
import PeekPopText

enum TargetKind: String, CaseIterable {
  case word, link, file

  init?(_ subject: Subject) {
    switch subject {
    case .word: self = .word
    case .link: self = .link
    case .file: self = .file
    case .value, .appIcon: return nil
    }
  }
}

/// A part of the pad. An edge includes its corners.
enum Region: String, CaseIterable {
  case top, bottom, left, right, center
  case topLeft = "top-left"
  case topRight = "top-right"
  case bottomLeft = "bottom-left"
  case bottomRight = "bottom-right"

  /// The share of the pad's width or height that an edge takes: about a fingertip on a laptop's pad.
  private static let edge = 0.2

  func contains(_ position: Pan) -> Bool {
    let isLeft = position.x < Self.edge
    let isRight = position.x > 1 - Self.edge
    let isTop = position.y < Self.edge
    let isBottom = position.y > 1 - Self.edge
    return switch self {
    case .top: isTop
    case .bottom: isBottom
    case .left: isLeft
    case .right: isRight
    case .center: !(isTop || isBottom || isLeft || isRight)
    case .topLeft: isTop && isLeft
    case .topRight: isTop && isRight
    case .bottomLeft: isBottom && isLeft
    case .bottomRight: isBottom && isRight
    }
  }
}

/// The `match-` keys that ask about the press rather than the device. What is not known does not match.
struct ContextMatch: Equatable {
  static let keys = ["match-app", "match-target", "match-modifiers", "match-region"]
  private static let modifierAliases = ["control": "ctrl", "meta": "super", "win": "super", "logo": "super"]

  private(set) var apps: [String]?
  private(set) var targets: [TargetKind]?
  private(set) var modifiers: Set<Modifier>?
  private var regions: [Region]?

  /// Takes an entry whose key is one of `keys`.
  mutating func read(_ entry: INIEntry) throws(Fault) {
    guard !entry.list.isEmpty else { throw entry.fault("an empty value would match no press") }
    switch entry.key {
    case "match-app": apps = entry.list
    case "match-target": targets = try entry.list.map { word throws(Fault) in try entry.choice(word) }
    case "match-modifiers": modifiers = try Self.modifiers(in: entry)
    default: regions = try Self.regions(in: entry)
    }
  }

  /// Nil while that hangs on what is not known yet.
  func matches(_ facts: PressFacts) -> Bool? {
    // People copy an id from the name of its file.
    let ids = facts.location.appID.map { [$0, $0 + ".desktop"] } ?? []
    let verdicts: [Bool?] = [
      apps?.contains { glob in ids.contains { $0.matches(glob: glob) } } != false,
      modifiers == nil || modifiers == facts.location.modifiers,
      targets.map { kinds in facts.subjects.map { $0.contains { TargetKind($0).map(kinds.contains) == true } } }
        ?? true,
      regions.map { regions in facts.positionAtPeek.map { position in regions.contains { $0.contains(position) } } }
        ?? true,
    ]
    return verdicts.contains(false) ? false : verdicts.contains(nil) ? nil : true
  }

  /// What each key that is set asks of the desktop.
  var needs: [(key: String, ability: Abilities)] {
    [
      apps.map { _ in ("match-app", .app) }, targets.map { _ in ("match-target", .pointer) },
      modifiers.map { _ in ("match-modifiers", .modifiers) },
    ]
    .compactMap { $0 }
  }

  /// 0 for all apps, 1 for a glob, and 2 for ids alone.
  var appParticularity: Int {
    guard let apps, !apps.contains("*") else { return 0 }
    return apps.joined().contains(where: "*?[".contains) ? 1 : 2
  }

  var otherKeyCount: Int { [targets != nil, modifiers != nil, regions != nil].count { $0 } }

  private static func modifiers(in entry: INIEntry) throws(Fault) -> Set<Modifier> {
    let names = entry.list.flatMap { $0.lowercased().split(separator: "+") }.map(String.init)
    if names == ["none"] { return [] }
    guard !names.isEmpty, !names.contains("none"), !entry.value.contains(",") else {
      throw entry.fault("expected none, or one set of keys such as ctrl+shift; give another set its own binding")
    }
    return Set(try names.map { name throws(Fault) in try entry.choice(modifierAliases[name] ?? name) })
  }

  private static func regions(in entry: INIEntry) throws(Fault) -> [Region] {
    for words in entry.value.lowercased().split(separator: ",").map(\.trimmed) where Region(rawValue: words) == nil {
      guard let corner = Region(rawValue: words.hyphenated), !words.contains("_") else { continue }
      throw entry.fault("\(words.quoted) could be a corner or two edges; write \(corner.rawValue), or add a comma")
    }
    return try entry.list.map { word throws(Fault) in
      try entry.choice(word.lowercased() == "centre" ? "center" : word.hyphenated)
    }
  }
}
