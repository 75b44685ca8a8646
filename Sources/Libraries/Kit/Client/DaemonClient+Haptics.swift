import PeekPopProtocol

extension DaemonClient {
  /// Claims `press` as ``claim(_:)`` does, and keeps its pad from ticking at the peek and the pop.
  public func claimSilently(_ press: Press) {
    // A daemon from before haptics would refuse a silent claim, and none of its devices ticks.
    claim(press, silent: press.device.ticks)
  }

  /// Has the pad under `press` play a light tick, such as a detent of a scrub.
  ///
  /// Nothing happens if the press has ended, if its device does not tick, or within 20 ms of another tick.
  public func tick(during press: Press) {
    if press.device.ticks { play(.detent, during: press) }
  }
}
