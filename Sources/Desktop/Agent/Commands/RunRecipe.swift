import Glibc
import PeekPopBindings
import PeekPopGLib
import PeekPopSystem
import PeekPopText

/// `--do`: what a recipe's binding runs.
func run(_ recipe: Recipe, argument: String?) throws {
  let argument = argument ?? recipe.argument?.standard ?? ""
  switch recipe {
  case .forceClick:
    try openTarget()
  case .lookUp:
    let lookUp = try LookUp(template: argument)
    if let word = try target("WORD") { try open(Address(lookUp.address(for: word))) }
  case .quickLook:
    try quickLook()
  case .middleClick:
    try click(.middle)
  case .rightClick:
    try click(.right)
  case .sendKey:
    try press(keys: argument)
  }
}

/// What the press was on. Nil if it was on nothing of that kind.
private func target(_ kind: String) throws(RecipeError) -> String? {
  guard getenv("PEEKPOP_" + kind) != nil else {
    throw RecipeError("works only from a binding, which tells it in PEEKPOP_\(kind) what the press is on")
  }
  return environment("PEEKPOP_" + kind)
}

/// The agent itself shows the popups of `force-click`, and runs this at the pop.
private func openTarget() throws(RecipeError) {
  if let file = try target("FILE") { return try open(Address(file: file)) }
  guard let link = try target("LINK").flatMap({ Address($0) }) else { return }
  guard PreviewContent.schemesToOpen.contains(link.scheme) else { throw RecipeError("opens only web and email links") }
  try open(link)
}

/// The message leaves the address out, since it goes to the log.
private func open(_ address: Address?) throws(RecipeError) {
  guard let address else { throw RecipeError("got a malformed address") }
  do { try address.open() } catch {
    throw RecipeError(
      "cannot open the \(address.scheme == "file" ? "file" : "address"): no app for it could be started")
  }
}

private func quickLook() throws {
  let isNemo = environment("PEEKPOP_APP_ID")?.lowercased() == "nemo"
  if !isNemo, let file = environment("PEEKPOP_FILE").flatMap(Address.init(file:)) { return try showInPreviewer(file) }
  // Then only the file manager knows the file, and Space is how it is asked. Other apps would type it.
  guard try AccessibleApps().hasFocus(anyOf: ["org.gnome.Nautilus", "nautilus", "nemo"]) else { return }
  // It selects the file a moment after the release.
  usleep(300_000)
  try press(keys: "space")
}

private func showInPreviewer(_ file: Address) throws {
  let previewer = MessageBus.Object(owner: "org.gnome.NautilusPreviewer", path: "/org/gnome/NautilusPreviewer")
  let bus = try MessageBus.session()
  let noParentWindow = Variant.string("")
  let staysIfShown = Variant.bool(false)
  func show(_ more: Variant...) throws(GLibError) {
    _ = try bus.call(
      previewer, previewer.owner + "2", "ShowFile", [.string(file.text), noParentWindow, staysIfShown] + more)
  }
  do throws(GLibError) {
    do { try show() } catch {
      guard error.remoteName == "org.freedesktop.DBus.Error.InvalidArgs" else { throw error }
      // Later versions want an activation token too.
      try show(.string(environment("XDG_ACTIVATION_TOKEN") ?? ""))
    }
  } catch {
    throw RecipeError("needs GNOME's previewer (from gnome-sushi): \(error)")
  }
}

private func click(_ button: SyntheticInput.Button) throws {
  if try !RecipeService.click(button) { try run(tools().click(button)) }
}

private func press(keys: String) throws {
  let chord = try KeyChord(keys)
  if try !RecipeService.press(keys: keys) { try run(tools().press(chord)) }
}

private func tools() throws(RecipeError) -> Tools {
  guard let desktop = Desktop.current() else { throw .noDesktop }
  return Tools(on: desktop)
}

/// For a key that it does not know, xdotool complains and still reports success.
private func run(_ words: [String]) throws {
  let (ending, errors) = try Subprocess(words, capturing: .errors).finish()
  let complaint = errors.split(separator: "\n").first
  guard ending.isSuccess, complaint == nil else {
    throw RecipeError("ran \(words[0]), which \(ending.isSuccess ? "complained" : "\(ending)"): \(complaint ?? "")")
  }
}
