import PeekPopCommandLine

/// Prints what the gallery does, for `--trace`.
struct Trace {
  let isOn: Bool

  func callAsFunction(_ line: String) {
    if isOn { try? output(line) }
  }
}
