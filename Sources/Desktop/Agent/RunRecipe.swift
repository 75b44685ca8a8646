import Glibc
import PeekPopBindings
import PeekPopSystem
import PeekPopText

/// `--do`: what a recipe's binding runs.
func carryOut(_ recipe: Recipe, argument: String?) throws {
  guard let desktop = Desktop.current() else { throw RecipeError.noDesktop }
  let tools = Tools(on: desktop)
  let argument = argument ?? recipe.argument?.standard ?? ""
  switch recipe {
  case .lookUp:
    let lookUp = try LookUp(template: argument)
    try run(tools.open(lookUp.address(for: selection(from: tools.readSelection()))))
  case .quickLook:
    // Only the file manager knows the selected file, and Space is how it is asked. Other apps would type it.
    let space = try tools.press(KeyChord("space"))
    if try AccessibleApps().hasFocus(anyOf: ["org.gnome.Nautilus", "nautilus", "nemo"]) { try run(space) }
  case .middleClick:
    try run(tools.middleClick())
  case .sendKey:
    try press(tools.press(KeyChord(argument)))
  }
}

private func run(_ words: [String]) throws {
  let ending = try ChildProcess(words).wait()
  guard ending.isSuccess else { throw RecipeError("ran \(words[0]), which \(ending)") }
}

/// For a key that it does not know, xdotool complains and still reports success.
private func press(_ words: [String]) throws {
  let (text, ending) = try capture(STDERR_FILENO, of: words, limit: 4096)
  let complaint = String(decoding: text, as: UTF8.self).split(separator: "\n").first
  guard ending.isSuccess, complaint == nil else {
    throw RecipeError("ran \(words[0]), which \(ending.isSuccess ? "complained" : "\(ending)"): \(complaint ?? "")")
  }
}

private func selection(from words: [String]) throws -> [UInt8] {
  let (text, ending) = try capture(STDOUT_FILENO, of: words, limit: LookUp.maximumBytes)
  guard ending.isSuccess || text.count > LookUp.maximumBytes else {
    throw RecipeError("found no selected text: \(words[0]) \(ending)")
  }
  return text
}

/// Runs a program for one of its outputs, and stops it once that is over `limit` bytes or has been silent too long.
private func capture(_ output: Int32, of words: [String], limit: Int) throws -> ([UInt8], ChildProcess.Ending) {
  let (reading, writing) = try FileDescriptor.pipe()
  let process = try ChildProcess(words, captured: [output: writing])
  writing.close()
  var text = [UInt8]()
  var chunk = [UInt8](repeating: 0, count: limit + 1)
  // A frozen app never hands over its selection, and should not open a browser when it wakes an hour later.
  while text.count <= limit, reading.wait(for: POLLIN, timeoutMilliseconds: 10_000) {
    guard case .bytes(let count) = chunk.withUnsafeMutableBytes(reading.read(into:)), count > 0 else {
      return (text, try process.wait())
    }
    text += chunk[..<count]
  }
  process.stop()
  return (text, try process.wait())
}
