import PeekPopGLib
import PeekPopLookup
import PeekPopModel
import PeekPopSystem

/// Asks the app under the pointer, through AT-SPI, what is there.
package final class AccessibilityTargets: TargetSource {
  private final class Preparation {
    let layout = WindowLayout()
    var work: Pending?
  }

  /// The first that knows an app reads it: apps come before toolkits.
  private static let readers: [any AppReader] = [
    PlasmaPanelReader(), NautilusReader(), DolphinReader(), NemoThunarReader(), LibreOfficeReader(), EvinceReader(),
    PapersReader(),
    GeckoReader(), ChromiumReader(), GTK4Reader(), QtReader(), ATKReader(),
  ]
  private static let timeoutMilliseconds: Int32 = 1000

  private let apps = AppDirectory()
  private let menus = OpenMenus()
  private let menuListener: MenuListener?
  private weak var preparation: Preparation?

  /// - Parameter mayListen: Only for a desktop whose windows `mayLieUnderMenu`: whether accessibility is wanted now.
  package init(mayListen: (() -> Bool)? = nil) {
    menuListener = mayListen.map { [menus] in MenuListener(for: menus, isAllowed: $0) }
    menuListener?.start()
  }

  package func hit(
    at pointer: Point, in window: AppWindow, isClicked: Bool, reply: @escaping (Result<Hit, Miss>) -> Void
  ) -> Pending {
    menuListener?.start()
    return BackgroundTask.run(in: "app \(window.process)", timeoutMilliseconds: Self.timeoutMilliseconds) {
      [apps, menus, layout = preparation.take()?.layout] task in
      Result { () throws(Miss) in
        layout?.isLearning = false
        let roots = try Self.roots(of: window, apps: apps, layout: layout, task: task)
        return try Self.read(at: pointer, in: window, isClicked: isClicked, roots: roots, apps: apps, menus: menus)
      }
    } reply: {
      reply($0 ?? .failure(.noAnswer))
    }
  }

  package func prepare(for window: AppWindow, whenSilent: @escaping () -> Void) -> Pending {
    let fresh = Preparation()
    preparation = fresh
    fresh.work = BackgroundTask.run(in: "app \(window.process)", timeoutMilliseconds: Self.timeoutMilliseconds) {
      [apps, layout = fresh.layout] task -> Miss? in
      do throws(Miss) {
        let roots = try Self.roots(of: window, apps: apps, layout: layout, task: task)
        let (reader, probe, _) = try Self.aim(at: window.frame.middle, in: window, roots: roots, apps: apps)
        reader.learnLayout(probe)
        return nil
      } catch { return error }
    } reply: {
      if $0??.recourse == .pixels { whenSilent() }
    }
    return fresh
  }

  /// Whether an app of one of these names has the focus. The bus tells that on X11 and every compositor alike.
  package func checkFocus(of names: [String], reply: @escaping (Result<Bool, Miss>) -> Void) -> Pending {
    BackgroundTask.run(in: "focus", timeoutMilliseconds: 5000) { [apps] task in
      Result { () throws(Miss) in
        try apps.all(for: task).contains { app in
          // One frozen app must not use up the time of the others.
          let app = app.limited(toMilliseconds: 1000)
          return names.contains(app.name ?? "") && app.children(atMost: 64).contains { $0.states.contains(.active) }
        }
      }
    } reply: {
      reply($0 ?? .failure(.noAnswer))
    }
  }

  /// One process may be on the bus twice, once for each toolkit that it has loaded. Never empty.
  private static func roots(of window: AppWindow, apps: AppDirectory, layout: WindowLayout?, task: BackgroundTask)
    throws(Miss) -> [Accessible]
  {
    guard !([window.appID] + window.standsFor).contains(where: PasswordManagers.includes) else {
      throw Miss("a password manager is never read")
    }
    guard window.standsFor.isEmpty else { throw Miss("the window's place is not known", recourse: .pixels) }
    let process = readers.lazy.compactMap { $0.process(behind: window, apps: apps, task: task) }.first
    let roots = try apps.apps(of: process ?? window.process, for: task)
    guard let client = roots.first?.client else {
      throw Miss(
        "the app is not on the accessibility bus; 'peekpopctl doctor' tells whether accessibility is on",
        recourse: .pixels)
    }
    client.layout = layout
    return roots
  }

  private static func aim(at pointer: Point, in window: AppWindow, roots: [Accessible], apps: AppDirectory)
    throws(Miss) -> (any AppReader, Probe, WindowFit)
  {
    for root in roots {
      let app = AppIdentity(
        id: window.appID, name: root.name ?? "", toolkit: root.toolkitName ?? "",
        toolkitVersion: root.toolkitVersion ?? "")
      guard let reader = readers.first(where: { $0.knows(app) }),
        let (frame, fit) = WindowFrame.find(window, in: root),
        let point = fit.convert(pointer)
      else { continue }
      return (reader, Probe(frame: frame, point: point, apps: apps, appID: app.id, tasks: window.tasks), fit)
    }
    throw Miss("none of the app's windows fits the one under the pointer", recourse: .pixels)
  }

  private static func read(
    at pointer: Point, in window: AppWindow, isClicked: Bool, roots: [Accessible], apps: AppDirectory, menus: OpenMenus
  )
    throws(Miss) -> Hit
  {
    let client = roots[0].client
    do throws(Miss) {
      if window.mayLieUnderMenu && roots.contains(where: menus.exist) { throw Miss("the app has a menu open") }
      var (reader, probe, fit) = try aim(at: pointer, in: window, roots: roots, apps: apps)
      probe.isClicked = isClicked
      let reading = try reader.read(probe)
      var hit = reading.hit
      hit.content = writtenPath(in: reading, of: window, task: client.task) ?? hit.content
      hit.rectangle = reading.box.map(fit.rectangle).flatMap { $0.contains(pointer, margin: 2) ? $0 : nil }
      return hit
    } catch {
      guard client.task.millisecondsLeft > 0 else { throw .noAnswer }
      throw client.lastFailure.map { Miss("\(error) (\($0))", recourse: error.recourse) } ?? error
    }
  }

  /// Outside a terminal a path has no folder to count from, so most text costs no look at the disk.
  private static func writtenPath(in reading: Reading, of window: AppWindow, task: BackgroundTask) -> Hit.Content? {
    guard case .text(let passage) = reading.hit.content, let token = Token(in: passage),
      reading.isInTerminal || token.text.hasPrefix("/") || token.text.hasPrefix("~/")
    else { return nil }
    let folder = reading.isInTerminal ? ShellFolder.of(window) : nil
    let path = try? Folders.search(in: "\(folder ?? "") \(Files.folder(of: token.text))", for: task) {
      WrittenPath(home: environment("HOME"), folder: folder, exists: $0.exists).file(in: passage)
    }
    return path.map(Hit.Content.path)
  }
}

extension Miss {
  fileprivate static let noAnswer = Miss("the app did not answer within a second", isTimeout: true)
}
