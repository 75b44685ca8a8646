import CLinux
import Glibc
import PeekPopGLib
import PeekPopProtocol
import PeekPopSystem

/// Notices when a path may have new content: written in place, renamed over, created, removed, or linked elsewhere.
///
/// It watches folders, since editors replace the file itself: the one that holds the file, those that hold a symlink
/// on the way to it, and for a missing file the last one that exists. The other folders on the way are watched only
/// for being moved themselves. `GFileMonitor` follows no symlink, and wakes every four seconds for a missing folder.
package final class PathWatcher {
  /// An editor saves in several steps, and the states between them are not what the user meant.
  private static let quietTime: Microseconds = 100_000
  private static let maximumLinks = 40
  private static let nameChanges = IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_DELETE_SELF | IN_MOVE_SELF

  /// Called once a change has settled.
  package var onChange: () -> Void = {}

  private let descriptor: FileDescriptor
  private var reading: Registration?
  private var settling: Registration?
  private let paths: [String]
  private let log: Log
  /// The names that matter in each watched folder.
  private var names: [Int32: Set<String>] = [:]

  package init(paths: [String], log: Log) throws(SystemError) {
    self.paths = paths
    self.log = log
    descriptor = FileDescriptor(owning: try systemCall("watch files") { inotify_init1(O_NONBLOCK | O_CLOEXEC) })
    reading = .whenReadable(descriptor.raw) { [unowned self] in
      if readChanges() { settling = .after(Self.quietTime) { [unowned self] in onChange() } }
    }
  }

  /// Follows the paths as they are now. Call it before reading them, so that no change falls between.
  package func renew() {
    let old = names.keys
    names = [:]
    for path in paths { follow(path) }
    for watch in old where names[watch] == nil { inotify_rm_watch(descriptor.raw, watch) }
  }

  private func follow(_ path: String) {
    var folder = path.hasPrefix("/") ? "" : "."
    var rest = path.split(separator: "/")[...]
    var links = 0
    while let name = rest.popFirst(), links < Self.maximumLinks {
      let entry = "\(folder)/\(name)"
      if rest.isEmpty || !Files.exists(entry) || Files.target(ofLink: entry) != nil {
        watch(String(name), in: folder + "/", isFile: rest.isEmpty)
      }
      // Looked at again, as it may have appeared just before the watch did.
      if let target = Files.target(ofLink: entry) {
        rest = target.split(separator: "/") + rest
        folder = target.hasPrefix("/") ? "" : folder
        links += 1
      } else if Files.exists(entry) {
        folder = entry
        if !rest.isEmpty { watchForMove(of: folder) }
      } else {
        return
      }
    }
  }

  private func watch(_ name: String, in folder: String, isFile: Bool) {
    let events = Self.nameChanges | IN_MASK_ADD | (isFile ? IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB : 0)
    let watch = inotify_add_watch(descriptor.raw, folder, UInt32(events))
    guard watch >= 0 else { return log(.warning, "\(SystemError("watch \(folder)")); SIGHUP reloads by hand") }
    names[watch, default: []].insert(name)
  }

  /// A folder that may not be read cannot be watched, and is not the user's to move.
  private func watchForMove(of folder: String) {
    let watch = inotify_add_watch(descriptor.raw, folder, UInt32(IN_MOVE_SELF | IN_DELETE_SELF | IN_MASK_ADD))
    if watch >= 0 && names[watch] == nil { names[watch] = [] }
  }

  private func readChanges() -> Bool {
    var hasChanged = false
    withUnsafeTemporaryAllocation(byteCount: 4096, alignment: MemoryLayout<inotify_event>.alignment) { buffer in
      while case .bytes(let count) = descriptor.read(into: buffer), count > 0 {
        var offset = 0
        while offset < count {
          let event = buffer.loadUnaligned(fromByteOffset: offset, as: inotify_event.self)
          let start = offset + MemoryLayout<inotify_event>.size
          offset = start + Int(event.len)
          let name = String(decoding: buffer[start..<offset].prefix { $0 != 0 }, as: UTF8.self)
          hasChanged = hasChanged || matters(event, name: name)
        }
      }
    }
    return hasChanged
  }

  /// An event without a name is about the folder itself.
  private func matters(_ event: inotify_event, name: String) -> Bool {
    event.mask & UInt32(IN_Q_OVERFLOW) != 0 || names[event.wd].map { name.isEmpty || $0.contains(name) } == true
  }
}
