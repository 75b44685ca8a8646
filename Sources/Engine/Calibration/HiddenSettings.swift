import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol
import PeekPopText

extension TouchHardware {
  /// A sentence for each line that has no effect on this device, because another file sets the same key.
  /// - Parameter files: In the order in which they are read.
  package func hiddenSettings(in files: [INIFile]) -> [String] {
    func settings(_ files: some Sequence<INIFile>) -> [DeviceReport.Setting]? {
      guard let configuration = try? Configuration(Array(files)) else { return nil }
      return Resolution(for: self, in: configuration).report(id: "", node: nil).settings.filter(\.isFromFile)
    }
    let inForce = settings(files) ?? []
    var sentences: [String] = []
    for index in files.indices {
      // A file that adds to another's section does not load alone.
      for own in settings(files[index...index]) ?? settings(files[...index]) ?? [] {
        guard let winner = inForce.first(where: { $0.key == own.key }), winner.origin != own.origin,
          winner.value != own.value
        else { continue }
        let sentence = "\(winner.origin) hides '\(own.key) = \(own.value)' at \(own.origin)."
        if !sentences.contains(sentence) { sentences.append(sentence) }
      }
    }
    return sentences
  }
}
