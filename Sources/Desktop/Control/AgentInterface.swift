import PeekPopGLib
import PeekPopSystem

/// The agent's object on the session bus, for peekpop's own programs.
package enum AgentInterface {
  /// The desktop's part serves whoever owns this name.
  package static let busName = "io.peekpop.Agent"
  package static let object = MessageBus.Object(owner: busName, path: "/io/peekpop/Agent")
  package static let name = "io.peekpop.Agent1"
  /// Each command gets a ticket, without which no program can type through the agent.
  package static let ticketVariable = "PEEKPOP_TICKET"

  /// `Click` and `PressKeys` answer false to a ticket that is not this agent's.
  package static let introspection = """
    <node><interface name="\(name)">
      <method name="Peek"/>
      <method name="Explain"><arg name="steps" type="as" direction="out"/></method>
      <method name="AskForInput"><arg name="isAllowed" type="b" direction="out"/></method>
      <method name="Click"><arg name="ticket" type="s"/><arg type="i"/><arg type="b" direction="out"/></method>
      <method name="PressKeys"><arg name="ticket" type="s"/><arg type="s"/><arg type="b" direction="out"/></method>
      <method name="ExplainFailure"><arg name="ticket" type="s"/><arg name="cause" type="s"/></method>
    </interface></node>
    """
}

/// A connection to the running agent.
package struct AgentClient {
  package struct Unreachable: Error, CustomStringConvertible {
    package let description: String
  }

  package let bus: MessageBus

  package init() throws(Unreachable) {
    do { bus = try MessageBus.session() } catch {
      throw Unreachable(description: "this needs a desktop session, and there is no session bus: \(error)")
    }
    guard bus.owner(of: AgentInterface.busName) != nil else {
      throw Unreachable(description: "no agent is running in this session; 'peekpopctl setup' starts it")
    }
  }

  @discardableResult
  package func call(_ method: String, _ arguments: [Variant] = [], timeoutMilliseconds: Int32 = 25_000)
    throws(GLibError) -> Variant
  {
    try bus.call(
      AgentInterface.object, AgentInterface.name, method, arguments, timeoutMilliseconds: timeoutMilliseconds)
  }

  /// Nil unless a binding of a running agent has started this process.
  package static func callWithTicket(_ method: String, _ argument: Variant) throws(GLibError) -> Variant? {
    guard let ticket = environment(AgentInterface.ticketVariable), let agent = try? AgentClient() else { return nil }
    return try agent.call(method, [.string(ticket), argument], timeoutMilliseconds: 90_000)
  }
}
