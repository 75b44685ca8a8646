import PeekPopProtocol

/// Pairs one view's own press with the daemon's, and follows it to its end. It gets the time, and does no I/O.
struct PressMachine {
  /// Sharp ordinary clicks begin a press too, and are over by then.
  static let hintDelay: Microseconds = 80_000
  /// How far apart the toolkit and the daemon may report the same thing.
  static let grace: Microseconds = 100_000
  /// How many pixels a long press may stray.
  static let slop = 8.0
  /// On a touchpad, this many millimetres cross the view.
  static let millimetresPerWidth = 60.0
  static let pixelsPerMillimetreDown = 6.0

  private(set) var state: State
  var settings = Settings()
  private var pressedPoint = Point(x: 0, y: 0)
  private var pointer = Point(x: 0, y: 0)
  /// Where the pointer was at the daemon's peek. A touchpad's travel counts from here.
  private var anchor = Point(x: 0, y: 0)
  /// How far the finger had travelled when the pointer last moved.
  private var travelAtPointer = Point(x: 0, y: 0)

  init(state: State = .idle) { self.state = state }

  var deadline: Microseconds? {
    switch state {
    case .held(let time): time
    case .quiet(_, let time), .releasing(_, let time): time
    case .away, .idle, .declined, .hinting, .peeking, .pinned, .parked: nil
    }
  }

  /// Whether the view has accepted, and is yet to hear of a pop or a cancellation.
  var isActive: Bool {
    switch state {
    case .away, .idle, .held, .declined: false
    case .quiet, .hinting, .peeking, .releasing, .pinned, .parked: true
    }
  }

  var isPeeking: Bool {
    switch state {
    case .away, .idle, .held, .declined, .quiet, .hinting: false
    case .peeking, .releasing, .pinned, .parked: true
    }
  }

  var pairedPress: Press? {
    switch state {
    case .quiet(let press, _), .hinting(let press), .releasing(let press, _): press
    case .peeking(let press), .pinned(let press): press
    case .away, .idle, .held, .declined, .parked: nil
    }
  }

  /// Whether `point` is too far from where the press went down for a long press.
  func isStraying(_ point: Point) -> Bool {
    let dx = point.x - pressedPoint.x
    let dy = point.y - pressedPoint.y
    return dx * dx + dy * dy > Self.slop * Self.slop
  }

  private var isPointerDown: Bool {
    switch state {
    case .away, .idle, .releasing, .parked: false
    case .held, .declined, .quiet, .hinting, .peeking, .pinned: true
    }
  }

  /// - Parameter accepts: Asks the view whether it has anything to peek at.
  mutating func step(_ input: Input, at now: Microseconds, accepts: (PreviewRequest) -> Bool) -> [Output] {
    guard state != .away else { return input == .appeared ? enter(.idle) : [] }
    switch input {
    case .appeared:
      return []
    case .disappeared:
      return abandon(for: .away)
    case .pointerDown(let point):
      pressedPoint = point
      pointer = point
      return abandon(for: .held(longPressAt: settings.longPress.map { now + $0 }))
    case .pointerMoved(let point):
      return move(to: point)
    case .pointerUp:
      return release(at: now)
    case .pointerCancelled:
      return isPointerDown ? abandon(for: .idle) : []
    case .begin(let press):
      return pair(with: press, at: now, accepts: accepts)
    case .progress(let press):
      return press.id == pairedPress?.id ? follow(press) : []
    case .peek(let press):
      if state == .declined(press.id) { return enter(.held(longPressAt: nil), .nothingToPeek(press.id)) }
      return press.id == pairedPress?.id ? peek(press) : []
    case .pop(let press):
      if case .pinned = state { return [] }
      return press.id == pairedPress?.id && isPeeking ? enter(rest, .pop) : []
    case .end(let press, let ending):
      if state == .declined(press.id) { return enter(rest) }
      return press.id == pairedPress?.id ? end(press, ending) : []
    case .timeout:
      return expire(accepts: accepts)
    case .keyboardPeek(let point):
      guard !isActive, accepts(PreviewRequest(point: point, trigger: .keyboard)) else { return [] }
      return enter(.parked, .peek(at: point))
    case .open:
      return isPeeking ? enter(rest, .pop) : []
    case .pin:
      if case .peeking(let press) = state { return enter(.pinned(press)) }
      return isPeeking && !isPointerDown ? enter(.parked) : []
    case .unpin:
      if case .pinned(let press) = state { return enter(.peeking(press)) }
      return []
    case .cancel:
      return abandon(for: rest)
    }
  }

  /// Where an interaction ends up. A press that is still held must not turn into a long press.
  private var rest: State { isPointerDown ? .held(longPressAt: nil) : .idle }

  private mutating func enter(_ next: State, _ outputs: Output...) -> [Output] {
    state = next
    return outputs
  }

  private mutating func abandon(for next: State) -> [Output] { isActive ? enter(next, .cancel) : enter(next) }

  private mutating func move(to point: Point) -> [Output] {
    // GTK repeats the pointer's position whenever the layout changes. That must not look like a pointer that moves.
    guard point != pointer else { return [] }
    pointer = point
    switch state {
    case .held: return isStraying(point) ? enter(.held(longPressAt: nil)) : []
    case .peeking(let press), .pinned(let press):
      guard let travel = press?.touchpadTravel else { return [.moved(point)] }
      travelAtPointer = travel
      return settings.isMenu ? [.moved(point)] : []
    case .away, .idle, .declined, .quiet, .hinting, .releasing, .parked: return []
    }
  }

  private mutating func release(at now: Microseconds) -> [Output] {
    switch state {
    case .peeking(let press?): enter(.releasing(press, until: now + Self.grace))
    case .pinned: enter(.parked, .lifted)
    case .held, .declined, .quiet, .hinting, .peeking(nil): abandon(for: .idle)
    case .away, .idle, .releasing, .parked: []
    }
  }

  private mutating func pair(with press: Press, at now: Microseconds, accepts: (PreviewRequest) -> Bool) -> [Output] {
    switch state {
    case .held, .declined:
      guard accepts(PreviewRequest(point: pressedPoint, trigger: .force)) else { return enter(.declined(press.id)) }
      return enter(.quiet(press, hintAt: now + Self.hintDelay), .claim(press))
    case .peeking(nil): return enter(.peeking(press), .claim(press))
    case .pinned(nil): return enter(.pinned(press), .claim(press))
    case .away, .idle, .quiet, .hinting, .peeking, .releasing, .pinned, .parked: return []
    }
  }

  private mutating func follow(_ press: Press) -> [Output] {
    switch state {
    case .quiet(_, let hintAt): return enter(.quiet(press, hintAt: hintAt))
    case .hinting: return enter(.hinting(press), .preview(press.progress))
    case .peeking:
      state = .peeking(press)
      return (press.phase == .commit ? [.commit(press.progress)] : []) + fingerMove(of: press)
    case .pinned:
      state = .pinned(press)
      return fingerMove(of: press)
    case .away, .idle, .held, .declined, .releasing, .parked: return []
    }
  }

  private func fingerMove(of press: Press) -> [Output] {
    guard let travel = press.touchpadTravel else { return [] }
    let scale = Self.pixelsPerMillimetreDown
    guard settings.isMenu else {
      let x = anchor.x + travel.x * settings.viewWidth / Self.millimetresPerWidth
      return [.moved(Point(x: x, y: anchor.y + travel.y * scale))]
    }
    // A menu follows the pointer. But libinput freezes that when it takes a firm finger for a thumb or a palm, so
    // add what the finger has done since.
    let x = pointer.x + (travel.x - travelAtPointer.x) * scale
    return [.moved(Point(x: x, y: pointer.y + (travel.y - travelAtPointer.y) * scale))]
  }

  private mutating func peek(_ press: Press) -> [Output] {
    anchor = pointer
    travelAtPointer = Point(x: 0, y: 0)
    switch state {
    case .quiet, .hinting: return enter(.peeking(press), .peek(at: pointer))
    case .peeking: return enter(.peeking(press))
    case .away, .idle, .held, .declined, .releasing, .pinned, .parked: return []
    }
  }

  private mutating func end(_ press: Press, _ ending: Press.Ending) -> [Output] {
    // A press that ends before its own peek leaves the preview to the long press that opened it.
    let wasBystander = press.phase == .preview
    if case .peeking = state, wasBystander { return enter(.peeking(nil)) }
    if case .pinned = state, wasBystander || ending == .released { return enter(.pinned(nil)) }
    return abandon(for: rest)
  }

  private mutating func expire(accepts: (PreviewRequest) -> Bool) -> [Output] {
    switch state {
    case .held(.some):
      guard accepts(PreviewRequest(point: pressedPoint, trigger: .longPress)) else { return enter(rest) }
      return enter(.peeking(nil), .peek(at: pointer))
    case .quiet(let press, _): return enter(.hinting(press), .hint, .preview(press.progress))
    case .releasing: return abandon(for: .idle)
    case .away, .idle, .held(nil), .declined, .hinting, .peeking, .pinned, .parked: return []
    }
  }
}

extension Press {
  /// On a touchpad the pointer is accelerated and stops at the screen's edge, so a pan follows the finger instead.
  fileprivate var touchpadTravel: Point? { device.kind == .touchpad ? travel : nil }
}
