import PeekPopGLib
import PeekPopModel

/// A session with the RemoteDesktop portal. Once a binding needs it, it lasts as long as the agent.
final class RemoteDesktopPortal {
  enum Device: String {
    case keyboard = "NotifyKeyboardKeycode"
    case pointer = "NotifyPointerButton"
  }

  private enum State {
    case closed
    case opening
    case open(session: Variant)
    /// The user said no, and is not asked again at each press.
    case refused
  }

  private static let name = "org.freedesktop.portal.Desktop"
  private static let backendName = "org.freedesktop.impl.portal.desktop.kde"
  private static let object = MessageBus.Object(owner: name, path: "/org/freedesktop/portal/desktop")
  private static let interface = "org.freedesktop.portal.RemoteDesktop"
  /// How long the portal may take to start and to find an earlier answer, in microseconds.
  private static let startTime: Int64 = 5_000_000
  private static let delay = PlasmaError(
    "keys and clicks are not yet allowed; answer Plasma's question, then press again")
  private static let refusal = PlasmaError(
    "sending keys and clicks was not allowed; to be asked again, run `peekpopctl setup`")

  private let bus: MessageBus
  private var state = State.closed
  private var waiting: [Deadline<PlasmaError?>] = []
  private var subscriptions: [Registration] = []
  private var serial = 0
  private var isNeeded = false

  init(on bus: MessageBus) { self.bus = bus }

  func keepOpen() {
    isNeeded = true
    if case .closed = state { open() }
  }

  /// Has Plasma ask the user now, and not in the middle of a press. The reply is false while the question is open.
  func askForPermission(reply: @escaping (Result<Bool, RecipeError>) -> Void) {
    if case .refused = state { state = .closed }
    wait(atMost: Self.startTime) { failure in
      guard let failure, failure != Self.delay else { return reply(.success(failure == nil)) }
      reply(.failure(RecipeError("\(failure)")))
    }
  }

  /// Fails if the session takes long to open, as it does while Plasma asks the user. A late key could do harm.
  func whenReady(_ reply: @escaping (PlasmaError?) -> Void) {
    isNeeded = true
    wait(atMost: KWin.timeout, reply)
  }

  private func wait(atMost timeout: Int64, _ reply: @escaping (PlasmaError?) -> Void) {
    waiting.append(Deadline(timeout, otherwise: Self.delay, reply: reply))
    switch state {
    case .closed: open()
    case .opening: break
    case .open: settle(state, nil)
    case .refused: settle(state, Self.refusal)
    }
  }

  /// Presses the codes in order, and lets go in reverse.
  func tap(_ codes: [Int32], on device: Device, reply: @escaping (PlasmaError?) -> Void) {
    guard case .open(let session) = state else { return reply(PlasmaError("the portal has closed the session")) }
    var steps = (codes.map { ($0, true) } + codes.reversed().map { ($0, false) })[...]
    var failure: PlasmaError?
    // The portal serves calls in parallel, so each waits for the one before. After a failure, keys are still let go.
    func takeStep() {
      guard let (code, isDown) = steps.popFirst() else { return reply(failure) }
      if isDown && failure != nil { return takeStep() }
      let arguments = [session, .dictionary([:]), .int32(code), .uint32(isDown ? 1 : 0)]
      bus.call(Self.object, Self.interface, device.rawValue, arguments, timeoutMilliseconds: 2000) { result in
        if case .failure(let error) = result { failure = PlasmaError("the RemoteDesktop portal failed: \(error)") }
        takeStep()
      }
    }
    takeStep()
  }

  private func open() {
    state = .opening
    // Otherwise the question is about an unidentifiable application. Older portals lack this, and it works only once.
    let id = [Variant.string(KWin.agentID), .dictionary([:])]
    bus.call(Self.object, "org.freedesktop.host.portal.Registry", "Register", id, mayStart: true) { [self] _ in
      createSession()
    }
  }

  private func createSession() {
    request("CreateSession", [], ["session_handle_token": .string("peekpop\(serial)")]) { [self] results in
      guard let path = results["session_handle"]?.string, let session = Variant.parse("'\(path)'", as: "o") else {
        return settle(.closed, PlasmaError("the RemoteDesktop portal gave no session"))
      }
      followSession(at: path)
      let keyboardAndPointer = Variant.uint32(3)
      let untilRevoked = Variant.uint32(2)
      var options = ["types": keyboardAndPointer, "persist_mode": untilRevoked]
      options["restore_token"] = RestoreToken.read().map(Variant.string)
      request("SelectDevices", [session], options) { [self] _ in start(session) }
    }
  }

  private func start(_ session: Variant) {
    let parentWindow = Variant.string("")
    request("Start", [session, parentWindow], [:]) { [self] results in
      do {
        // Each session may give a new one.
        if let token = results["restore_token"]?.string { try RestoreToken.save(token) }
        settle(.open(session: session), nil)
      } catch {
        settle(.open(session: session), PlasmaError("Plasma will ask again at the next login: \(error)"))
      }
      if !isNeeded { close(session) }
    }
  }

  /// Plasma shows an icon for as long as a session is open, so one that only had to ask is ended.
  private func close(_ session: Variant) {
    bus.send(.init(owner: Self.name, path: session.string ?? "/"), "org.freedesktop.portal.Session", "Close", [])
    settle(.closed, nil)
  }

  /// The user can end the session from the tray, and either half of the portal can die.
  private func followSession(at path: String) {
    let session = MessageBus.Object(owner: Self.name, path: path)
    let end = { [unowned self] in settle(.closed, PlasmaError("the portal has closed the session")) }
    subscriptions.append(
      bus.subscribe(to: session, "org.freedesktop.portal.Session") { [unowned self] _, _ in
        if case .open = state { end() }
      })
    subscriptions += [Self.name, Self.backendName].map { name in bus.watch(name) { if $0 == nil { end() } } }
  }

  /// Calls a method whose result comes later, as a signal.
  private func request(
    _ method: String, _ arguments: [Variant], _ options: [String: Variant], then done: @escaping (Variant) -> Void
  ) {
    serial += 1
    let token = "peekpop\(serial)"
    let sender = String(bus.uniqueName.dropFirst().map { $0 == "." ? "_" : $0 })
    let handle = MessageBus.Object(owner: Self.name, path: "\(Self.object.path)/request/\(sender)/\(token)")
    subscriptions.append(
      bus.subscribe(to: handle, "org.freedesktop.portal.Request") { [unowned self] _, response in
        switch (response[0]?.uint32, response[1]) {
        case (0, let results?): done(results)
        case (1, _): settle(.refused, Self.refusal)
        default: settle(.closed, PlasmaError("the RemoteDesktop portal failed at \(method)"))
        }
      })
    let options = Variant.dictionary(options.merging(["handle_token": .string(token)]) { $1 })
    bus.call(Self.object, Self.interface, method, arguments + [options], mayStart: true) { [self] result in
      guard case .failure(let error) = result else { return }
      settle(.closed, PlasmaError("keys and clicks need xdg-desktop-portal-kde: \(error)"))
    }
  }

  private func settle(_ next: State, _ failure: PlasmaError?) {
    state = next
    if case .open = next {} else { subscriptions = [] }
    for deadline in waiting { runLater { deadline.meet(with: failure) } }
    waiting = []
  }
}
