import PeekPopProtocol
import Testing

struct RequestTests {
  private func call(_ method: String, _ parameters: String, extra: String = "") throws(VarlinkError) -> Call {
    try Call(
      Request(parsing: Array(#"{"method":"io.peekpop.Daemon.\#(method)","parameters":\#(parameters)\#(extra)}"#.utf8)))
  }

  @Test(arguments: [
    "NaN", "-Infinity", "1e999", "1.", "-.5", "-01", "00", "\"a\tb\"", #""\ud83d""#, #""\udc46\ud83d\n""#, "{'a':1}",
    String(repeating: "[", count: 31) + String(repeating: "]", count: 31),
  ])
  func whatTheFirstReleaseAcceptedIsAccepted(value: String) throws {
    #expect(try call("GetStatus", "{}", extra: ",\"x\":\(value)") == .getStatus)
  }

  @Test(arguments: [
    "nan", "True", "+1", ".5", "01", "1e", "-", "0x1", "'a'", #""\x""#, #""\u12""#, "[1,]", "/**/1",
    String(repeating: "[", count: 32) + String(repeating: "]", count: 32),
  ])
  func whatItRefusedIsRefused(value: String) {
    #expect(throws: VarlinkError.invalidParameter("request")) { try call("GetStatus", "{}", extra: ",\"x\":\(value)") }
  }

  @Test func aHugeNumberIsClampedAndTheLastOfTwoKeysCounts() throws {
    #expect(try call("Claim", #"{"press":1,"press":-99999999999999999999}"#) == .claim(press: .min, silent: false))
  }

  @Test(arguments: [
    (#"{"pulse":"f253","press":1}"#, "pulse"), (#"{"pulse":"peek"}"#, "press"),
    (#"{"pulse":"peek","press":1,"device":"d1"}"#, "press"), (#"{"pulse":"peek","press":1,"strength":9}"#, "strength"),
  ])
  func aPulseIsOnlyNamed(parameters: String, culprit: String) {
    #expect(throws: VarlinkError.invalidParameter(culprit)) { try call("PlayPulse", parameters) }
  }

  @Test func actuatorsArriveAsTheServiceListedThem() throws {
    let list = [Actuator(node: "a", obstacle: nil), Actuator(node: "b", obstacle: "no permission")]
    #expect(try call("ServeTicks", "{\"actuators\":\(list.json.text)}", extra: ",\"more\":true") == .serveTicks(list))
    #expect(throws: VarlinkError.invalidParameter("actuators")) { try call("ServeTicks", #"{"actuators":[{}]}"#) }
  }
}
