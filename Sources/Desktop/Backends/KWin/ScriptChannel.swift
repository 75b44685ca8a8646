import PeekPopGLib
import PeekPopModel
import PeekPopProtocol

/// Carries commands to the KWin script, and its answers back. `AgentLink.qml` is the other end.
///
/// A script cannot be called. This side rings, the script calls `Next`, and the reply is held until there is a command.
/// When a reply says that no more will come, or when the agent dies, the script puts everything away.
final class ScriptChannel {
  private static let introspection = """
    <node><interface name="io.peekpop.KWin1">
      <method name="Next">
        <arg name="commands" type="s" direction="out"/><arg name="has_more" type="b" direction="out"/>
      </method>
      <method name="Report"><arg name="message" type="s" direction="in"/></method>
    </interface></node>
    """
  /// Qt gives up on a call after 25 seconds.
  private static let longestHold: Int64 = 20_000_000

  private(set) var isConnected = false
  /// Called when the script has come or gone. Either way it shows nothing.
  var onReset: () -> Void = {}
  var onCardClosed: (_ serial: Int) -> Void = { _ in }
  var onCardEvent: (SurfaceEvent) -> Void = { _ in }
  /// Whether the script has to go on listening, though no answer is due.
  var isInUse = false { didSet { deliver() } }

  private let bus: MessageBus
  private var registrations: [Registration] = []
  private var kwin: String?
  private var commands: [JSONValue] = []
  private var questions: [Int: Deadline<JSONValue?>] = [:]
  private var serial = 0
  private var held: (call: MethodCall, timer: Registration)?
  /// Whether a `Next` will come without another ring.
  private var expectsCall = false

  init(on bus: MessageBus) {
    self.bus = bus
    let object = try? bus.export(Self.introspection, at: "/io/peekpop/KWin") { [unowned self] in serve($0) }
    let kwinWatch = bus.watch(KWin.busName) { [unowned self] owner in
      kwin = owner
      reset(connected: false)
      ring()
    }
    // The script calls the agent by name, which this process may get only later.
    let agentWatch = bus.watch(KWin.agentID) { [unowned self] owner in
      if owner == bus.uniqueName { ring() } else { reset(connected: false) }
    }
    registrations = [object, kwinWatch, agentWatch].compactMap { $0 }
  }

  func send(_ command: JSONValue) {
    guard isConnected else { return }
    // Only the latest progress is worth drawing.
    if command["name"] == "progress".json && commands.last?["name"] == command["name"] { commands.removeLast() }
    commands.append(command)
    deliver()
  }

  /// Returns the serial that the script is to answer with. The reply is nil if no answer comes.
  @discardableResult
  func ask(
    _ name: String, _ values: JSONValue = [:], within timeout: Int64 = KWin.timeout,
    reply: @escaping (JSONValue?) -> Void
  ) -> Int {
    serial += 1
    guard isConnected else {
      runLater { reply(nil) }
      return serial
    }
    questions[serial] = Deadline(timeout, otherwise: nil) { [weak self, serial] answer in
      self?.questions[serial] = nil
      // A KWin that hangs must not act on old presses when it comes back.
      if answer == nil && self?.commands.contains(where: { $0["serial"].int == serial }) == true {
        self?.commands = [["name": "hide"]]
        self?.expectsCall = false
      }
      reply(answer)
      self?.deliver()
    }
    send(["name": name, "serial": serial, "values": values])
    return serial
  }

  /// Gives up on every answer that is due.
  func abandonQuestions() {
    for question in questions.values { runLater { question.meet(with: nil) } }
  }

  private var hasMore: Bool { isInUse || !questions.isEmpty }

  private func ring() {
    guard kwin != nil else { return }
    let shortcuts = MessageBus.Object(owner: KWin.shortcutService, path: "/component/kwin")
    bus.call(shortcuts, "org.kde.kglobalaccel.Component", "invokeShortcut", [.string(KWin.scriptID)]) { _ in }
  }

  private func deliver() {
    if held != nil {
      if !commands.isEmpty || !hasMore { replyToHeldCall() }
    } else if !commands.isEmpty && !expectsCall {
      expectsCall = true
      ring()
    }
  }

  private func replyToHeldCall() {
    guard let call = held.take()?.call else { return }
    expectsCall = hasMore
    call.reply([.string(JSONValue.array(commands).text), .bool(hasMore)])
    commands = []
  }

  private func serve(_ call: MethodCall) {
    guard call.sender == kwin else { return call.fail("only KWin may call this") }
    guard call.method == "Report" else {
      if !isConnected { reset(connected: true) }
      held = (call, .after(Self.longestHold) { [unowned self] in replyToHeldCall() })
      return deliver()
    }
    call.reply()
    guard let text = call.arguments[0]?.string, let message = try? JSONValue(parsing: text.utf8) else { return }
    switch (message["event"].string, message["serial"].int) {
    case ("loaded", _): reset(connected: true)
    case ("unloaded", _): reset(connected: false)
    case ("answer", let serial?): questions[serial]?.meet(with: message["value"])
    case ("closed", let serial?): onCardClosed(serial)
    default: SurfaceEvent(json: message).map(onCardEvent)
    }
  }

  private func reset(connected: Bool) {
    isConnected = connected
    commands = []
    held = nil
    expectsCall = false
    abandonQuestions()
    onReset()
  }
}
