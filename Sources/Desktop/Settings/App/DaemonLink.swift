import PeekPopClient
import PeekPopConfiguration
import PeekPopGLib
import PeekPopPreferences
import PeekPopProtocol
import PeekPopSystem
import PeekPopText

/// All that the app asks of the daemon. Nothing here waits in the main loop.
final class DaemonLink {
  struct State: Equatable {
    var devices: [DeviceReport]
    var allowsOwnSettings: Bool
  }

  /// Nil while no daemon answers.
  var onState: (State?) -> Void = { _ in }
  var onEvent: (Event) -> Void = { _ in }
  /// While this is true, presses are claimed, so that they fire no binding.
  var isPracticing: () -> Bool = { false }
  /// While this is set, presses are claimed wherever they are, and make no tick: the hand would stop at it.
  var calibration: ((Subscription.Update) -> Void)?
  private(set) var hasForceStream = true

  private let subscription: Subscription
  private var reading: Registration?
  private var isRefreshing = false
  private var needsRefresh = false

  init() throws(SystemError) {
    subscription = try Subscription(to: .pressesAndForce, longestWait: 2_000_000)
    reading = .whenReadable(subscription.descriptor.raw) { [unowned self] in
      while let update = subscription.next() { take(update) }
    }
  }

  /// Hands the user's file over, as there may be no agent to do that, and asks for the devices.
  func refresh() {
    needsRefresh = isRefreshing
    guard !isRefreshing else { return }
    isRefreshing = true
    BackgroundTask.start(in: Lane.daemon, Self.survey) { [self] result in
      isRefreshing = false
      // An answer from before the user's latest change would move their control back.
      if needsRefresh { refresh() } else { onState(try? result.get()) }
    }
  }

  func save(_ edit: @escaping (inout INIEditor) -> Void, then done: @escaping (Result<Bool, any Error>) -> Void) {
    BackgroundTask.start(in: Lane.daemon, { try OwnSettingsFile.save(edit)?.isActive == true }, then: done)
    refresh()
  }

  func forgetHand(on device: Device, orElse complain: @escaping (any Error) -> Void) {
    BackgroundTask.start(in: Lane.daemon) {
      try DaemonConnection().forgetHand(on: device.id)
    } then: {
      if case .failure(let error) = $0 { complain(error) }
    }
    refresh()
  }

  func tick(on device: Device) {
    BackgroundTask.start(in: Lane.daemon) { try DaemonConnection().play(.pop, device: device.id) }
  }

  private func take(_ update: Subscription.Update) {
    calibration?(update)
    switch update {
    case .event(let event):
      if event.type == .begin, let press = event.press, calibration != nil || isPracticing() {
        subscription.claim(press: press, silent: calibration != nil)
      }
      if [.ready, .deviceAdded, .deviceRemoved].contains(event.type) { refresh() }
      onEvent(event)
    case .disconnected:
      hasForceStream = true
      refresh()
    case .forceRefused: hasForceStream = false
    case .tick, .nodes: break
    }
  }

  private static func survey() throws -> State {
    let daemon = try DaemonConnection()
    // A bad file is for the doctor to explain.
    let offer = (try? OwnSettingsFile().settings().offer()) ?? OwnSettingsOffer(file: "", text: "", isDryRun: true)
    var isAllowed = true
    do { _ = try daemon.hand(over: offer) } catch { isAllowed = !error.isNotAllowed }
    return State(devices: try daemon.devices().devices, allowsOwnSettings: isAllowed)
  }
}
