import CGIO
import PeekPopGLib
import PeekPopModel
import PeekPopProtocol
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
    case .link(let address, let app, let isPrivate):
      let options = (app.map { ["--from", $0] } ?? []) + (isPrivate ? ["--private"] : [])
      (words, what) = (["open"] + options + ["--", address], "open the address")
    case .fileInApp(let path, let app):
      (words, what) = (["open", "--app", app, "--", fileAddress(of: path) ?? ""], "open the file")
    case .showInFolder(let path):
      (words, what) = (["open", "--in-folder", "--", fileAddress(of: path) ?? ""], "show the file")
    case .speech(let text, let language): return speak(text, in: language, reply: reply)
    case .flashcard(let word, let meanings, let sentence):
      return BackgroundTask.start(in: "flashcards") {
        let path = try BaseFolder.data.home() + "/peekpop/saved-words.txt"
        try Flashcards.append(word: word, meanings: meanings, sentence: sentence, to: path)
      } then: {
        if case .failure(let error) = $0 { reply(RecipeError("cannot save the word: \(error)")) } else { reply(nil) }
      }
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

  package func openers(for action: Card.Action?, pressedIn app: String?, reply: @escaping ([Opener]) -> Void) -> Pending
  {
    let question: [String]
    switch action {
    case .launch(.file(_, let type)): question = ["--type", type, "file:"]
    case .launch(.address(let address)) where address.hasPrefix("http"):
      question = (app.map { ["--from", $0] } ?? []) + [address.prefix { $0 != ":" } + ":"]
    default: return Registration.after(0) { reply([]) }
    }
    return BackgroundTask.run(in: "openers", timeoutMilliseconds: 1000) { _ in
      let words = [programFolder + "/peekpopctl", "open", "--list"] + question
      let lines = (try? Subprocess(words, capturing: .output))?.finish().captured ?? ""
      return lines.split(separator: "\n").compactMap { try? JSONValue(parsing: $0.utf8) }.map {
        Opener(
          id: $0["id"].string ?? "", name: $0["name"].string ?? "", icon: $0["icon"].string,
          hasPrivateWindows: $0["hasPrivateWindows"].bool == true)
      }
    } reply: {
      reply($0 ?? [])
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

  private func speak(_ text: String, in language: String?, reply: @escaping (RecipeError?) -> Void) {
    // Speech Dispatcher reads a text that starts with a bracket as markup.
    let words = ["spd-say"] + (language.map { ["--language", $0] } ?? []) + ["--", text.filter { !"<>".contains($0) }]
    guard let voice = try? Subprocess(words) else {
      return runLater { reply(RecipeError("cannot speak without spd-say, from the package speech-dispatcher")) }
    }
    voice.whenEnded { ending, _ in reply(ending.isSuccess ? nil : RecipeError("cannot speak: spd-say \(ending)")) }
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
