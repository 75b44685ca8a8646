import CGIO
import PeekPopGLib
import PeekPopModel
import PeekPopSession
import PeekPopSystem
import PeekPopTargets

/// Starts other apps through `peekpopctl`, which keeps GIO's watch on desktop entries out of the agent.
package final class AppLauncher: Launcher {
  private static let previewer = MessageBus.Object(
    owner: "org.gnome.NautilusPreviewer", path: "/org/gnome/NautilusPreviewer")

  private let targets: AccessibilityTargets
  private var focusCheck: Pending?

  package init(targets: AccessibilityTargets) { self.targets = targets }

  package func launch(_ launch: Launch, token: String?, reply: @escaping (RecipeError?) -> Void) {
    let words: [String]
    let what: String
    switch launch {
    case .address(let address): (words, what) = (["open", "--", address], "open the address")
    case .file(let path, let type):
      (words, what) = (["open", "--type", type, "--", fileAddress(of: path) ?? ""], "open the file")
    case .quickAction(let app, let id): (words, what) = (["actions", "run", "--", app, id], "run the quick action")
    case .event(let text): return open(event: text, token: token, reply: reply)
    }
    // A browser would hand the word, link or file on to all that it ever starts.
    var variables = Dictionary(uniqueKeysWithValues: Self.pressVariables.map { ($0, String?.none) })
    variables["XDG_ACTIVATION_TOKEN"] = .some(token)
    do {
      // Its own message goes to the log. A pipe would stay open for as long as the app runs.
      try Subprocess([programFolder + "/peekpopctl"] + words, variables: variables).whenEnded { ending, _ in
        reply(ending.isSuccess ? nil : RecipeError("cannot \(what): no app for it could be started"))
      }
    } catch {
      runLater { reply(RecipeError("cannot \(what): \(error)")) }
    }
  }

  package func showInPreviewer(_ path: String, reply: @escaping (RecipeError?) -> Void) {
    let address = fileAddress(of: path) ?? ""
    BackgroundTask.start(in: "previewer") {
      try Self.askPreviewer(toShow: address)
    } then: {
      if case .failure(let error) = $0 {
        reply(RecipeError("needs GNOME's previewer (from gnome-sushi): \(error)"))
      } else {
        reply(nil)
      }
    }
  }

  package func checkFileManagerFocus(reply: @escaping (Result<Bool, RecipeError>) -> Void) {
    focusCheck = targets.checkFocus(of: ["org.gnome.Nautilus", "nautilus", "nemo"]) {
      reply($0.mapError { RecipeError("cannot find the app with the focus: \($0)") })
    }
  }

  /// The file is in memory, and goes with the login.
  private func open(event text: String, token: String?, reply: @escaping (RecipeError?) -> Void) {
    let path = String(cString: g_get_user_runtime_dir()) + "/peekpop-event.ics"
    do { try Files.replace(path, with: text, mode: 0o600) } catch {
      return runLater { reply(RecipeError("cannot make the event: \(error)")) }
    }
    launch(.file(path, type: "text/calendar"), token: token, reply: reply)
  }

  /// Those that a binding's command has, if this is its `--do`. An app that knows peekpop still needs the socket.
  private static var pressVariables: [String] {
    let names = g_listenv()
    defer { g_strfreev(names) }
    return strings(at: names).filter { $0.hasPrefix("PEEKPOP_") && $0 != "PEEKPOP_SOCKET" }
  }

  private static func askPreviewer(toShow address: String) throws(GLibError) {
    let bus = try MessageBus.session()
    let noParentWindow = Variant.string("")
    let staysIfShown = Variant.bool(false)
    let arguments = [.string(address), noParentWindow, staysIfShown]
    do { _ = try bus.call(previewer, previewer.owner + "2", "ShowFile", arguments) } catch {
      guard error.remoteName == "org.freedesktop.DBus.Error.InvalidArgs" else { throw error }
      // Later versions want an activation token too.
      let token = Variant.string(environment("XDG_ACTIVATION_TOKEN") ?? "")
      _ = try bus.call(previewer, previewer.owner + "2", "ShowFile", arguments + [token])
    }
  }
}
