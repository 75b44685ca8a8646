package enum DeviceKind: String, CaseIterable, Sendable {
  case touchpad, touchscreen, pen
}

/// What a device's pressure axis measures.
package enum Sensing: String, CaseIterable, Sendable {
  case force, area
  case nothing = "none"
}

/// Shares of a device's pressure range.
package struct Levels: Equatable, Sendable {
  package var begin: Double
  package var peek: Double
  package var pop: Double

  package init(begin: Double, peek: Double, pop: Double) {
    self.begin = begin
    self.peek = peek
    self.pop = pop
  }
}

/// A device as clients see it. The interface description explains each field.
package struct Device: Equatable, Sendable {
  package var id: String
  package var name: String
  package var hardwareID: String
  package var seat: String
  package var kind: DeviceKind
  package var sensing: Sensing
  package var rawMinimum: Int?
  package var rawMaximum: Int?
  package var unitsPerGram: Int?
  package var widthMM: Double
  package var heightMM: Double
  package var enabled: Bool
  package var requireClick: Bool
  package var levels: Levels?
  /// Whether the pad ticks at the peek and the pop. Nil for a recording.
  package var ticks: Bool?

  package init(
    id: String, name: String, hardwareID: String, seat: String, kind: DeviceKind, sensing: Sensing,
    rawMinimum: Int? = nil, rawMaximum: Int? = nil, unitsPerGram: Int? = nil, widthMM: Double, heightMM: Double,
    enabled: Bool, requireClick: Bool, levels: Levels?, ticks: Bool? = nil
  ) {
    self.id = id
    self.name = name
    self.hardwareID = hardwareID
    self.seat = seat
    self.kind = kind
    self.sensing = sensing
    self.rawMinimum = rawMinimum
    self.rawMaximum = rawMaximum
    self.unitsPerGram = unitsPerGram
    self.widthMM = widthMM
    self.heightMM = heightMM
    self.enabled = enabled
    self.requireClick = requireClick
    self.levels = levels
    self.ticks = ticks
  }
}

extension Levels: JSONRepresentable {
  package var json: JSONValue { ["begin": begin, "peek": peek, "pop": pop] }

  init?(json: JSONValue) {
    guard let begin = json["begin"].double, let peek = json["peek"].double, let pop = json["pop"].double else {
      return nil
    }
    self.init(begin: begin, peek: peek, pop: pop)
  }
}

extension Device: JSONRepresentable {
  package var json: JSONValue {
    [
      "id": id, "name": name, "hardware_id": hardwareID, "seat": seat, "kind": kind.rawValue,
      "sensing": sensing.rawValue, "raw_minimum": rawMinimum, "raw_maximum": rawMaximum,
      "units_per_gram": unitsPerGram, "width_mm": widthMM, "height_mm": heightMM, "enabled": enabled,
      "require_click": requireClick, "levels": levels, "ticks": ticks,
    ]
  }

  /// Nil for a kind of device that this release does not know. Unknown sensing reads as area, which promises least.
  package init?(json: JSONValue) {
    guard let id = json["id"].string, let kind: DeviceKind = json["kind"].named() else { return nil }
    self.init(
      id: id, name: json["name"].string ?? "", hardwareID: json["hardware_id"].string ?? "",
      seat: json["seat"].string ?? "", kind: kind, sensing: json["sensing"].named() ?? .area,
      rawMinimum: json["raw_minimum"].int, rawMaximum: json["raw_maximum"].int,
      unitsPerGram: json["units_per_gram"].int, widthMM: json["width_mm"].double ?? 0,
      heightMM: json["height_mm"].double ?? 0, enabled: json["enabled"].bool ?? false,
      requireClick: json["require_click"].bool ?? false, levels: Levels(json: json["levels"]),
      ticks: json["ticks"].bool)
  }
}
