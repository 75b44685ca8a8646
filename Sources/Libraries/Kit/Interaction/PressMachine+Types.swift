import PeekPopProtocol

extension PressMachine {
  /// What the view and its item have chosen. It may change at any time.
  struct Settings {
    var viewWidth = 0.0
    /// Nil if a long press never peeks.
    var longPress: Microseconds? = 500_000
    /// A menu is pointed at, whereas a preview is panned.
    var isMenu = false
  }

  enum State: Equatable {
    /// The view is not on screen.
    case away
    case idle
    /// The toolkit has a press, and nothing shows.
    case held(longPressAt: Microseconds?)
    /// The view had nothing for this press.
    case declined(Press.ID)
    /// Paired and claimed, but it may still be an ordinary click.
    case quiet(Press, hintAt: Microseconds)
    case hinting(Press)
    /// A long press peeks without a press of the daemon's.
    case peeking(Press?)
    /// The toolkit's release came first, and a pop may still be on its way.
    case releasing(Press, until: Microseconds)
    /// The finger is down, but the preview will outlast it.
    case pinned(Press?)
    /// The preview shows with no finger down.
    case parked
  }

  enum Input: Equatable {
    case appeared, disappeared
    case pointerDown(Point)
    case pointerMoved(Point)
    case pointerUp, pointerCancelled
    case begin(Press)
    case progress(Press)
    case peek(Press)
    case pop(Press)
    case end(Press, Press.Ending)
    /// The deadline has come.
    case timeout
    case keyboardPeek(Point)
    case open, pin, unpin, cancel
  }

  enum Output: Equatable {
    case claim(Press)
    case hint
    case preview(Double)
    case peek(at: Point)
    case moved(Point)
    case commit(Double)
    case pop
    /// The finger left a pinned preview.
    case lifted
    case cancel
    case nothingToPeek(Press.ID)
  }
}
