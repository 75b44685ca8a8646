import PeekPopBindings
import PeekPopGLib
import PeekPopSystem

/// How `--do`, which is a process of its own, reaches the agent that started it.
///
/// Each call carries the ticket that the agent gave to that command, so no other program can type through it.
enum RecipeService {
  static let object = MessageBus.Object(owner: agentBusName, path: "/io/peekpop/Agent")
  static let ticketVariable = "PEEKPOP_TICKET"
  private static let interface = "io.peekpop.Agent.Recipes"

  static let introspection = """
    <node><interface name="\(interface)">
      <method name="Click"><arg type="s"/><arg type="i"/><arg type="b" direction="out"/></method>
      <method name="PressKeys"><arg type="s"/><arg type="s"/><arg type="b" direction="out"/></method>
      <method name="ExplainFailure"><arg type="s"/><arg type="s"/></method>
    </interface></node>
    """

  /// What `Click` or `PressKeys` asks for.
  static func input(of call: MethodCall) -> SyntheticInput? {
    let argument = call.arguments[1]
    return argument?.int32.flatMap(SyntheticInput.Button.init).map(SyntheticInput.click)
      ?? argument?.string.flatMap { try? KeyChord($0) }?.input
  }

  /// False if no agent has started this process, or the desktop has no part of ours.
  static func click(_ button: SyntheticInput.Button) throws(RecipeError) -> Bool {
    try call("Click", .int32(button.rawValue))?[0]?.bool ?? false
  }

  /// Like `click`.
  static func press(keys: String) throws(RecipeError) -> Bool {
    try call("PressKeys", .string(keys))?[0]?.bool ?? false
  }

  /// Gives the agent the cause for its notification.
  static func explainFailure(_ cause: String) { _ = try? call("ExplainFailure", .string(cause)) }

  private static func call(_ method: String, _ argument: Variant) throws(RecipeError) -> Variant? {
    guard let ticket = environment(ticketVariable), let bus = try? MessageBus.session(),
      bus.owner(of: object.owner) != nil
    else { return nil }
    do { return try bus.call(object, interface, method, [.string(ticket), argument]) } catch {
      throw RecipeError("was refused by the desktop: \(error)")
    }
  }
}
