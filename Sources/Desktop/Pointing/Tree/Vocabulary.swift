/// An `AtspiRole`.
struct Role: RawRepresentable, Hashable {
  let rawValue: UInt32

  /// Also stands for an answer that did not come.
  static let invalid = Role(rawValue: 0)
  static let checkBox = Role(rawValue: 7)
  static let checkMenuItem = Role(rawValue: 8)
  static let comboBox = Role(rawValue: 11)
  static let label = Role(rawValue: 29)
  static let list = Role(rawValue: 31)
  static let listItem = Role(rawValue: 32)
  static let menu = Role(rawValue: 33)
  static let menuItem = Role(rawValue: 35)
  static let pageTab = Role(rawValue: 37)
  static let panel = Role(rawValue: 39)
  static let passwordText = Role(rawValue: 40)
  static let button = Role(rawValue: 43)
  static let radioButton = Role(rawValue: 44)
  static let radioMenuItem = Role(rawValue: 45)
  static let scrollPane = Role(rawValue: 49)
  static let slider = Role(rawValue: 51)
  static let spinButton = Role(rawValue: 52)
  static let table = Role(rawValue: 55)
  static let tableCell = Role(rawValue: 56)
  static let toggleButton = Role(rawValue: 62)
  static let toolBar = Role(rawValue: 63)
  static let treeTable = Role(rawValue: 66)
  static let link = Role(rawValue: 88)
  static let grouping = Role(rawValue: 99)
  static let menuButton = Role(rawValue: 129)
  static let `switch` = Role(rawValue: 130)

  /// What is there to be clicked. Its label is no word, so that a firm click on it stays a click.
  static let controls: Set<Role> = [
    .button, .checkBox, .checkMenuItem, .comboBox, .menu, .menuButton, .menuItem, .pageTab, .radioButton,
    .radioMenuItem, .slider, .spinButton, .switch, .toggleButton,
  ]
}

/// The first word of an `AtspiStateSet`.
struct States: OptionSet {
  let rawValue: UInt32

  static let active = States(rawValue: 1 << 1)
  static let editable = States(rawValue: 1 << 7)
  static let expanded = States(rawValue: 1 << 10)
  static let selected = States(rawValue: 1 << 23)
  static let showing = States(rawValue: 1 << 25)
  static let singleLine = States(rawValue: 1 << 26)
}

/// The toolkits whose answers need a treatment of their own.
enum Toolkit {
  case gtk4, qt, browser, other

  init(name: String?, version: String?) {
    switch name?.lowercased() {
    case "gtk" where version?.hasPrefix("3.") == false: self = .gtk4
    case "qt": self = .qt
    case "gecko", "chromium": self = .browser
    default: self = .other
    }
  }
}
