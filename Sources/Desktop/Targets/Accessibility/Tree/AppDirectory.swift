import PeekPopGLib
import PeekPopModel
import PeekPopSystem
import Synchronization

/// The accessibility bus, and which process is behind each app on it. Any thread may use it, as it may a `MessageBus`.
final class AppDirectory: Sendable {
  private struct App {
    let process: Int32
    /// What a reader has learned about the app.
    var notes: Set<String> = []
    /// By their kind and the path of their window.
    var landmarks: [String: MessageBus.Object] = [:]
  }

  private struct State: @unchecked Sendable {
    var buses: (session: MessageBus, accessibility: MessageBus)?
    /// By unique name, which a bus never uses twice.
    var apps: [String: App] = [:]
  }

  private let state = Mutex(State())

  /// For what an app tells outside AT-SPI.
  func session(for task: BackgroundTask) -> BusClient? { (try? connect()).map { BusClient($0.session, for: task) } }

  func all(for task: BackgroundTask) throws(Miss) -> [Accessible] {
    Accessible(Accessible.registry, client: BusClient(try connect().accessibility, for: task)).listedChildren(
      atMost: 1024)
  }

  /// Asks only the bus and the registry, so an app that hangs costs the others nothing.
  func apps(of process: Int32, for task: BackgroundTask) throws(Miss) -> [Accessible] {
    let roots = try all(for: task)
    let names = Set(roots.map(\.object.owner))
    if !names.isEmpty { state.withLock { $0.apps = $0.apps.filter { names.contains($0.key) } } }
    let owned = roots.compactMap { root in self.process(behind: root).map { (root: root, process: $0) } }
    let direct = owned.filter { $0.process == process }
    guard direct.isEmpty, let sandbox = Self.sandbox(of: process) else { return direct.map(\.root) }
    return owned.filter { Self.sandbox(of: $0.process) == sandbox }.map(\.root)
  }

  func hasNoted(_ note: String, of app: Accessible) -> Bool {
    state.withLock { $0.apps[app.object.owner]?.notes.contains(note) == true }
  }

  func note(_ note: String, of app: Accessible) { state.withLock { _ = $0.apps[app.object.owner]?.notes.insert(note) } }

  /// An object that is costly to find, and lasts as long as its window. Only its address on the bus is kept.
  func landmark(_ kind: Role, in frame: Accessible, search: () -> Accessible?) -> Accessible? {
    let window = frame.object
    let key = "\(kind.rawValue) \(window.path)"
    if let known = state.withLock({ $0.apps[window.owner]?.landmarks[key] }) { return frame.reaching(known) }
    guard let found = search() else { return nil }
    let address = found.object
    state.withLock {
      if $0.apps[window.owner]?.landmarks.count == 32 { $0.apps[window.owner]?.landmarks = [:] }
      $0.apps[window.owner]?.landmarks[key] = address
    }
    return found
  }

  /// A Flatpak app reaches the bus through a proxy, which Flatpak gives the same description as the app.
  private static func sandbox(of process: Int32) -> Substring? {
    guard let bytes = try? Files.read("/proc/\(process)/root/.flatpak-info", limit: 1 << 18) else { return nil }
    return String(decoding: bytes, as: UTF8.self).split(separator: "\n").first { $0.hasPrefix("instance-id=") }
  }

  private func connect() throws(Miss) -> (session: MessageBus, accessibility: MessageBus) {
    if let buses = state.withLock({ $0 }).buses, !buses.accessibility.isClosed { return buses }
    do {
      let session = try MessageBus.session()
      let buses = (session, try Accessibility(session: session).connect())
      let fresh = State(buses: buses)
      state.withLock { $0 = fresh }
      return buses
    } catch {
      throw Miss("there is no accessibility bus, which comes with at-spi2-core: \(error)")
    }
  }

  private func process(behind root: Accessible) -> Int32? {
    let name = root.object.owner
    if let known = state.withLock({ $0.apps[name] }) { return known.process }
    guard let process = root.client.process(behind: name) else { return nil }
    state.withLock { $0.apps[name] = App(process: process) }
    return process
  }
}
