import Glibc
import PeekPopSystem
import PeekPopText

/// How hard each user clicks on each model of pad: one number, which outlasts the daemon.
final class HandStore {
  struct Key: Hashable {
    let user: uid_t
    let pad: String
  }

  private static let mostHands = 1024

  /// Nil where systemd has given the daemon no folder.
  private let path: String?
  private let log: Log
  /// The one that has changed last is last.
  private var hands: [(key: Key, force: Double)] = []

  init(folder: String?, log: Log) {
    path = folder.map { $0 + "/hands" }
    self.log = log
    guard let path, Files.isPresent(path) else { return }
    do {
      let lines = String(decoding: try Files.read(path, limit: Self.mostHands * 256), as: UTF8.self).split(
        separator: "\n")
      hands = lines.compactMap(Self.hand)
      if hands.count < lines.count { log(.warning, "\(path) has damaged lines; those hands are learned again") }
    } catch {
      log(.warning, "\(error); hands are learned again")
    }
  }

  subscript(key: Key) -> Double? {
    get { hands.last { $0.key == key }?.force }
    set {
      guard newValue != self[key] else { return }
      hands.removeAll { $0.key == key }
      if let newValue { hands = hands.suffix(Self.mostHands - 1) + [(key, newValue)] }
      guard let path else { return }
      let lines = hands.map { "\($0.key.user) \($0.key.pad) \($0.force)\n" }
      do { try Files.replace(path, with: lines.joined(), mode: 0o600) } catch { log(.warning, "\(error)") }
    }
  }

  private static func hand(in line: Substring) -> (key: Key, force: Double)? {
    let fields = line.split(separator: " ")
    guard fields.count == 3, let user = uid_t(fields[0]), let force = Double(fields[2]), force.isFinite, force > 0
    else { return nil }
    return (Key(user: user, pad: String(fields[1])), force)
  }
}
