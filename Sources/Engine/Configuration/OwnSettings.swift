import PeekPopText

/// One user's `peekpop.conf`. It counts above the system's, within the `Floors`.
package struct OwnSettings: Equatable, Sendable {
  /// The daemon keeps these for strangers too, and reads them between other users' calls.
  private static let maximumBytes = 16 << 10
  private static let maximumLineBytes = 256
  private static let maximumDevices = 32

  package let file: String
  /// What the daemon is sent. The lines keep their numbers.
  package let text: String
  let configuration: Configuration

  /// Reads a file as it is on disk. Its comments stay with the user.
  package init(_ file: INIFile) throws(Faults) {
    _ = try Configuration([file])
    try self.init(text: file.withoutComments, file: file.name)
  }

  /// Reads what a client has sent.
  package init(text: String, file: String) throws(Faults) {
    try Self.checkSize(of: Array(text.utf8), file: file)
    let parsed = INIFile(Array(text.utf8), file: file)
    self.file = file
    self.text = text
    configuration = try Configuration([parsed])
    var faults = parsed.faults { section in
      section.faults { entry throws(Fault) in try Floors.check(entry, inSection: section.name) }
    }
    if let extra = parsed.sections.filter({ $0.name == "device" }).dropFirst(Self.maximumDevices).first {
      faults.append(Fault("own settings may have \(Self.maximumDevices) [device] sections", at: extra.place))
    }
    guard faults.isEmpty else { throw Faults(faults) }
  }

  package var isEmpty: Bool { configuration.defaults.isEmpty && configuration.devices.isEmpty }
  package var warnings: [Fault] { configuration.warnings }
  /// Of the devices that have none of their own.
  package var sensitivity: Sensitivity? { configuration.defaults.sensitivity?.value }

  package static func == (first: OwnSettings, second: OwnSettings) -> Bool {
    first.text.utf8.elementsEqual(second.text.utf8) && first.file.utf8.elementsEqual(second.file.utf8)
  }

  private static func checkSize(of bytes: [UInt8], file: String) throws(Faults) {
    guard bytes.count <= maximumBytes else {
      let cause = "own settings may have \(maximumBytes >> 10) KiB, not counting comments"
      throw Faults([Fault(cause, at: Place(file: file))])
    }
    let lines = bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    guard let long = lines.firstIndex(where: { $0.count > maximumLineBytes }) else { return }
    let cause = "a line of own settings may have \(maximumLineBytes) bytes, not counting its comment"
    throw Faults([Fault(cause, at: Place(file: file, line: long + 1))])
  }
}
