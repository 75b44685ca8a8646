import PeekPopText

/// An amount of pressure as people write it.
package enum Level: Equatable, Sendable {
  case share(Double)
  case grams(Double)
  /// A multiple of the force at which the pad clicks.
  case clicks(Double)

  /// Stands in for a pad's click, as a share of its range, until it has clicked.
  package static let assumedClick = 0.25

  /// Nil if the device lacks what the unit needs: grams, or a button. A level beyond its range gives more than 1.
  package func share(on hardware: TouchHardware) -> Double? {
    switch self {
    case .share(let share): return share
    case .clicks(let multiple): return hardware.hasButton ? multiple * Self.assumedClick : nil
    case .grams(let grams):
      guard let unitsPerGram = hardware.unitsPerGram, let axis = hardware.pressure else { return nil }
      return grams * Double(unitsPerGram) / axis.span
    }
  }

  /// The number without its unit.
  package var amount: Double {
    switch self {
    case .share(let amount), .grams(let amount), .clicks(let amount): amount
    }
  }

  package var multiple: Double? { if case .clicks(let multiple) = self { multiple } else { nil } }

  /// Another amount in the same unit.
  package func with(amount: Double) -> Level {
    switch self {
    case .share: .share(amount)
    case .grams: .grams(amount)
    case .clicks: .clicks(amount)
    }
  }

  package func scaled(by factor: Double) -> Level { with(amount: amount * factor) }

  package func hasUnit(of other: Level) -> Bool { with(amount: other.amount) == other }

  /// As it would be written in a file.
  package var text: String {
    switch self {
    case .share(let share): share.brief
    case .grams(let grams): grams.fixed(0) + "g"
    case .clicks(let multiple): ((multiple * 100).rounded() / 100).brief + "x"
    }
  }
}

/// A peek level and a pop level.
package struct LevelPair: Equatable, Sendable {
  package static let shares = LevelPair(peek: .share(0.66), pop: .share(0.90))
  package static let grams = LevelPair(peek: .grams(450), pop: .grams(750))
  /// Held clicks and drags stay under twice the click, and hard presses pass four times.
  package static let clicks = LevelPair(peek: .clicks(2.5), pop: .clicks(3.3))

  package var peek: Level
  package var pop: Level

  /// The usual pair in the unit of `level`.
  package static func usual(like level: Level) -> LevelPair {
    switch level {
    case .share: .shares
    case .grams: .grams
    case .clicks: .clicks
    }
  }
}
