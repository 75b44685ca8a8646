import CAdwaita
import PeekPopGLib
import PeekPopGTK
import PeekPopProtocol
import PeekPopSettingsModel
import PeekPopSystem

/// Plays the demo once, in a panel that is there for as long as this is kept.
final class DemoPlayer {
  private static let lastLook: Microseconds = 3_000_000

  private let place: Widget
  private let panel: DevicePanel
  private let start = monotonicTime()
  private let finish: () -> Void
  private var events: ArraySlice<Event>
  private var timer: Registration?

  init?(in place: Widget, finish: @escaping () -> Void) {
    guard let demo = Demo() else { return nil }
    self.place = place
    self.finish = finish
    events = demo.events[...]
    panel = DevicePanel(demo.report) { _ in }
    panel.update(demo.report, isEditable: false, hasForceStream: true)
    panel.hideControls()
    panel.group.set("title", localized("Demo").asMarkup)
    panel.group.set("description", localized("A simulated finger clicks, drags, peeks and pops.").asMarkup)
    adw_preferences_group_add(place.cast(), panel.group)
    place.set("visible", true)
    play()
  }

  deinit {
    adw_preferences_group_remove(place.cast(), panel.group)
    place.set("visible", false)
  }

  private func play() {
    let now = monotonicTime() - start
    while let event = events.first, event.time <= now {
      panel.follow(event)
      events.removeFirst()
    }
    timer = events.first.map { .after($0.time - now) { [unowned self] in play() } } ?? .after(Self.lastLook, finish)
  }
}
