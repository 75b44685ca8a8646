/// One entry of the menu that a firm press on an app's icon opens.
public struct QuickAction: Hashable, Identifiable, Sendable {
  /// Where an action is declared.
  public enum Source: String, Sendable {
    /// In the app's desktop entry.
    case `static`
    /// By the app at run time, with ``QuickActions/setDynamic(_:)``.
    case dynamic
  }

  /// What a launcher runs it by, and no other action of the app has: ASCII letters, digits, `-`, `_` and `.`.
  public var id: String
  /// The action that the app is asked to activate, if that is not ``id``. Entries with different payloads may share one.
  public var actionName: String?
  /// The text of the entry, in the user's language.
  public var title: String
  /// A second line of text.
  public var subtitle: String?
  /// The name of a themed icon, or an absolute path.
  public var icon: String?
  /// Handed to the app when the action runs. Static actions have none.
  public var payload: String?
  /// Where the action is declared.
  public internal(set) var source = Source.dynamic

  var activatedName: String { actionName ?? id }

  /// Makes a dynamic action.
  public init(id: String, title: String, subtitle: String? = nil, icon: String? = nil, payload: String? = nil) {
    self.id = id
    self.title = title
    self.subtitle = subtitle
    self.icon = icon
    self.payload = payload
  }
}

/// Why quick actions could not be listed, stored or run.
public struct QuickActionError: Error, Equatable, CustomStringConvertible {
  /// What went wrong. Later releases may add kinds.
  public struct Kind: Hashable, Sendable {
    private let name: String

    /// No such app is installed.
    public static let unknownApp = Kind(name: "unknownApp")
    /// The app does not offer the action, or no longer does.
    public static let unknownAction = Kind(name: "unknownAction")
    /// An action cannot be stored as it is.
    public static let invalidAction = Kind(name: "invalidAction")
    /// Dynamic actions are stored, but no menu shows them. This is only ever a warning.
    public static let hidden = Kind(name: "hidden")
    /// The file of dynamic actions cannot be read or written.
    public static let storage = Kind(name: "storage")
    /// The app could not be started, or did not answer.
    public static let launch = Kind(name: "launch")
  }

  /// What went wrong, for code.
  public let kind: Kind
  /// What went wrong, for people.
  public let description: String

  package init(_ kind: Kind, _ description: String) {
    self.kind = kind
    self.description = description
  }
}
