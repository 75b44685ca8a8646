import PeekPopProtocol

/// Stands in for the daemon, a finger and the clock, so that an app can test its peeks without hardware.
///
/// Make the views under test from ``router``. Each call has had its whole effect when it returns, and time passes
/// only in ``wait(_:)``.
///
/// ```swift
/// let daemon = ScriptedDaemon()
/// let controller = makeController(router: daemon.router)
/// controller.input.pointerDown(at: Point(x: 20, y: 20))
/// daemon.pop()
/// #expect(opened == [photo])
/// ```
public final class ScriptedDaemon {
  /// The router that gets this daemon's events.
  public let router: PressRouter

  /// Whether the app has claimed the latest press.
  public var isClaimed: Bool { link.claimed == lastID }

  /// How many times the pad has ticked, for peeks, pops and the app's haptic feedback.
  public var tickCount: Int { link.tickCount }

  private let link = ScriptedLink()
  private let device: TouchDevice
  private var press: Press?
  private var lastID = 0
  private var isConnected = false

  /// Makes a daemon with one device that senses force up to 1000.
  public convenience init(kind: TouchDevice.Kind = .touchpad) { self.init(kind: kind, ticks: false) }

  /// Makes a daemon whose device can also tick under the finger, if `ticks` says so.
  public init(kind: TouchDevice.Kind = .touchpad, ticks: Bool) {
    router = PressRouter(link: link)
    device = TouchDevice(
      id: "scripted", name: "Scripted device", kind: kind, sensing: .force, maximumForce: 1000, unitsPerGram: nil,
      isEnabled: true, ticks: ticks)
  }

  /// Begins a press, unless one is open.
  public func begin() {
    guard press == nil else { return }
    lastID += 1
    press = Press(id: lastID, device: device)
    send(DaemonEvent.begin)
  }

  /// Presses to `progress`, 0...1, within the present phase. It begins a press if need be.
  public func press(to progress: Double) {
    begin()
    if press?.phase != .done { press?.progress = progress.clamped(0, 1) }
    send(DaemonEvent.progress)
  }

  /// Presses on to the peek. It begins a press if need be.
  public func peek() {
    begin()
    guard press?.phase == .preview else { return }
    press?.phase = .commit
    press?.progress = 0
    press?.travel = Point(x: 0, y: 0)
    press?.position = Point(x: 0.5, y: 0.5)
    tick()
    send(DaemonEvent.peek)
  }

  /// Moves the finger to `dx` and `dy` millimetres from where it peeked. It peeks first if need be.
  public func pan(dx: Double = 0, dy: Double = 0) {
    peek()
    press?.travel = Point(x: dx, y: dy)
    send(DaemonEvent.progress)
  }

  /// Presses on to the pop. It peeks first if need be.
  public func pop() {
    peek()
    guard press?.phase == .commit else { return }
    press?.phase = .done
    press?.progress = 1
    tick()
    send(DaemonEvent.pop)
  }

  /// Ends the open press, by default as the user letting go.
  public func end(_ ending: Press.Ending = .released) {
    send { .end($0, ending) }
    press = nil
  }

  /// Reports raw force, 0...1, to those who observe it. Zero lifts the finger.
  public func touch(force: Double) {
    guard link.streamsForce else { return }
    let force = force.clamped(0, 1)
    let sample = ForceSample(
      device: device, time: .microseconds(link.now), force: force, fingers: force > 0 ? 1 : 0, isButtonDown: false)
    deliver([.force(sample)])
  }

  /// Goes away as a killed daemon does. The next press reconnects.
  public func disconnect() {
    end(.cancelled(reason: "disconnected"))
    deliver([.deviceRemoved(device), .disconnected(cause: "the script stopped the daemon")])
    isConnected = false
  }

  /// Lets time pass, without really waiting. Half a second makes a long press.
  public func wait(_ duration: Duration) {
    let end = link.now + Microseconds((duration / .microseconds(1)).clamped(0, 1e13).rounded())
    while let deadline = link.deadline, deadline <= end {
      link.now = max(link.now, deadline)
      router.dispatch()
    }
    link.now = end
  }

  private func tick() {
    if device.ticks, link.silenced != lastID { link.tickCount += 1 }
  }

  private func send(_ make: (Press) -> DaemonEvent) {
    guard var current = press else { return }
    current.time = .microseconds(link.now)
    current.force =
      switch current.phase {
      case .preview: 0.46 + 0.2 * current.progress
      case .commit: 0.66 + 0.24 * current.progress
      case .done: 0.9
      }
    press = current
    let event = make(current)
    deliver([event])
    if case .end = event { return }
    guard isClaimed, press?.isClaimed == false else { return }
    press?.isClaimed = true
    send(DaemonEvent.claimed)
  }

  private func deliver(_ events: [DaemonEvent]) {
    link.pending += (isConnected ? [] : [.connected, .deviceAdded(device)]) + events
    isConnected = true
    router.dispatch()
  }
}

private final class ScriptedLink: RouterLink {
  let descriptor: Int32 = -1
  var now: Microseconds = 0
  var deadline: Microseconds?
  var pending: [DaemonEvent] = []
  var claimed: Press.ID?
  var silenced: Press.ID?
  var tickCount = 0
  var streamsForce = false

  func readEvents() -> [DaemonEvent] {
    defer { pending = [] }
    return pending
  }

  func claim(_ press: Press, silent: Bool) {
    claimed = press.id
    if silent { silenced = press.id }
  }

  func playDetent(during press: Press) { tickCount += 1 }
  func wake(at deadline: Microseconds?) { self.deadline = deadline }
  func setForceStream(_ isWanted: Bool) { streamsForce = isWanted }
}
