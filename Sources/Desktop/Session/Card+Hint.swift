import PeekPopModel
import PeekPopSystem

extension Card {
  /// How to set off its action.
  func hint(stays: Bool) -> String? {
    switch (action, stays) {
    case (.launch, false) where kind == .none: localized("Press harder to search Wiktionary on the web")
    case (.launch, true) where kind == .none: localized("Press Enter to search Wiktionary on the web")
    case (.launch(.event), false): localized("Press harder to make an event")
    case (.launch(.event), true): localized("Press Enter to make an event")
    case (.launch, false): localized("Press harder to open it")
    case (.launch, true): localized("Press Enter to open it")
    case (.showInFull, true): localized("Press Enter for the full entry")
    case (.showInFull, false), (nil, _): nil
    }
  }
}
