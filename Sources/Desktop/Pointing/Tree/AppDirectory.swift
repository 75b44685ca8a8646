import PeekPopGLib
import PeekPopSystem
import Synchronization

/// The accessibility bus, and which process is behind each app on it. Any thread may use it, as it may a `MessageBus`.
final class AppDirectory: @unchecked Sendable {
  private struct App {
    let process: Int32
    var gathered: Set<BrowserReader.Facts> = []
    /// By the path of their window.
    var landmarks: [String: MessageBus.Object] = [:]
  }

  private struct State: @unchecked Sendable {
    var bus: MessageBus?
    /// By unique name, which a bus never uses twice.
    var apps: [String: App] = [:]
  }

  let session: MessageBus
  private let state = Mutex(State())

  init(session: MessageBus) { self.session = session }

  /// Asks only the bus and the registry, so an app that hangs costs the others nothing.
  func apps(of process: Int32, for errand: Errand) -> [Accessible] {
    guard let bus = connection() else { return [] }
    let roots = Accessible(Accessible.registry, on: bus, for: errand).listedChildren(atMost: 1024)
    let names = Set(roots.map(\.object.owner))
    if !names.isEmpty { state.withLock { $0.apps = $0.apps.filter { names.contains($0.key) } } }
    let owned = roots.compactMap { root in self.process(behind: root).map { (root: root, process: $0) } }
    let direct = owned.filter { $0.process == process }
    guard direct.isEmpty, let sandbox = Self.sandbox(of: process) else { return direct.map(\.root) }
    return owned.filter { Self.sandbox(of: $0.process) == sandbox }.map(\.root)
  }

  func hasGathered(_ facts: BrowserReader.Facts, _ browser: Accessible) -> Bool {
    state.withLock { $0.apps[browser.object.owner]?.gathered.contains(facts) == true }
  }

  func note(_ facts: BrowserReader.Facts, gatheredBy browser: Accessible) {
    state.withLock { _ = $0.apps[browser.object.owner]?.gathered.insert(facts) }
  }

  /// An object that is costly to find, and lasts as long as its window. Only its address on the bus is kept.
  func landmark(in frame: Accessible, search: () -> Accessible?) -> Accessible? {
    let window = frame.object
    if let known = state.withLock({ $0.apps[window.owner]?.landmarks[window.path] }) { return frame.reaching(known) }
    guard let found = search() else { return nil }
    let address = found.object
    state.withLock {
      if $0.apps[window.owner]?.landmarks.count == 32 { $0.apps[window.owner]?.landmarks = [:] }
      $0.apps[window.owner]?.landmarks[window.path] = address
    }
    return found
  }

  /// A Flatpak app reaches the bus through a proxy, which Flatpak starts in the app's own systemd scope.
  static func flatpakScope(inControlGroups text: String) -> String? {
    text.split { $0 == "/" || $0 == "\n" }.first { $0.hasPrefix("app-flatpak-") && $0.hasSuffix(".scope") }
      .map(String.init)
  }

  private static func sandbox(of process: Int32) -> String? {
    guard let bytes = try? Files.read("/proc/\(process)/cgroup", limit: 16384) else { return nil }
    return flatpakScope(inControlGroups: String(decoding: bytes, as: UTF8.self))
  }

  private func connection() -> MessageBus? {
    if let bus = state.withLock({ $0 }).bus, !bus.isClosed { return bus }
    let fresh = State(bus: try? Accessibility(session: session).connect())
    state.withLock { $0 = fresh }
    return fresh.bus
  }

  private func process(behind root: Accessible) -> Int32? {
    let name = root.object.owner
    if let known = state.withLock({ $0.apps[name] }) { return known.process }
    guard let process = root.process else { return nil }
    state.withLock { $0.apps[name] = App(process: process) }
    return process
  }
}
