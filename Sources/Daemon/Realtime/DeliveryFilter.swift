import PeekPopProtocol

/// What an event is, as far as delivering it goes.
enum MessageKind {
  case announcement, estimate, begin, progress, step, end, force, endOfTouch

  init(_ event: borrowing Event) {
    self =
      switch event.type {
      case .ready, .deviceRemoved: .announcement
      case .deviceAdded: event.isNewEstimate ? .estimate : .announcement
      case .begin: .begin
      case .progress: .progress
      case .claimed, .peek, .pop: .step
      case .end: .end
      case .force: event.fingers == 0 ? .endOfTouch : .force
      }
  }

  /// Whether a later message of the same kind and device says all that this one does.
  var canBeMerged: Bool { self == .progress || self == .force }
}

/// What one subscriber gets of one device. It sends a press whole or not at all, and never the rest of a touch that
/// began before this user had access.
struct DeliveryFilter {
  private enum Touch {
    case none, shown, hidden
  }

  private(set) var getsPresses: Bool
  private(set) var getsForce: Bool
  private var isInPress = false
  private var touch = Touch.none

  init(getsPresses: Bool, getsForce: Bool) {
    self.getsPresses = getsPresses
    self.getsForce = getsForce
  }

  mutating func admits(_ kind: MessageKind) -> Bool {
    switch kind {
    case .announcement:
      return true
    case .estimate:
      // It tells that someone has just clicked.
      return getsPresses
    case .begin:
      isInPress = getsPresses
      return isInPress
    case .progress, .step:
      return isInPress
    case .end:
      defer { isInPress = false }
      return isInPress
    case .force:
      if getsForce && touch == .none { touch = .shown }
      return touch == .shown
    case .endOfTouch:
      defer { touch = .none }
      return getsForce && touch != .hidden
    }
  }

  /// Takes on new rights. True if that cuts a touch short, so that the caller must tell the subscriber it has ended.
  mutating func change(to other: DeliveryFilter, isTouched: Bool) -> Bool {
    let isOwedEnd = touch == .shown && !other.getsForce
    if getsForce != other.getsForce { touch = other.getsForce && isTouched ? .hidden : .none }
    getsPresses = other.getsPresses
    getsForce = other.getsForce
    return isOwedEnd
  }
}
