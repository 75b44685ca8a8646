import Dispatch
import PeekPopGLib
import Testing

@Test func aLaneThatIsStuckHoldsUpNoOtherAndRunsNothingStaleAfterwards() {
  let deadServer = DispatchSemaphore(value: 0)
  let started = DispatchSemaphore(value: 0)
  BackgroundTask.start(in: "dead") { deadServer.wait() }
  for _ in 0..<20 { #expect(BackgroundTask.wait(in: "dead", timeoutMilliseconds: 1) { started.signal() } == nil) }
  #expect(BackgroundTask.wait(in: "alive") { 7 } == 7)
  deadServer.signal()
  #expect(BackgroundTask.wait(in: "dead") { 8 } == 8)
  #expect(started.wait(timeout: .now()) == .timedOut)
}
