import PeekPopCommandLine
import PeekPopDecoders
import PeekPopGLib
import PeekPopProtocol
import PeekPopSystem
import PeekPopText
import PeekPopWeb

/// What the agent has other processes do.
extension Command {
  static let open = Command(
    "open", summary: "Hand an address to your app for it, as a pop does", operands: ["ADDRESS"],
    options: [
      .init("type", value: "TYPE", help: "Use the app for this content type, not the one for the scheme"),
      .init("app", value: "ID", help: "Use this app"),
      .init("from", value: "ID", help: "Use this app if it is a browser, and the address a web page's"),
      .init("private", help: "In a private window of the browser"),
      .init("in-folder", help: "Show the file in the file manager"),
      .init("list", help: "Open nothing, and print the apps that could, as JSON lines"),
    ]
  ) { arguments in
    let address = arguments.operands[0]
    if arguments.has("in-folder") { return try showInFolder(address) }
    let type = arguments.value("type") ?? AddressHandler.type(ofScheme: address)
    let isPage = ["http", "https"].contains { type == "x-scheme-handler/" + $0 }
    let browser = arguments.value("from").flatMap(AddressHandler.init(id:)).flatMap {
      isPage && $0.isBrowser ? $0 : nil
    }
    if arguments.has("list") {
      for app in browser.map({ [$0] }) ?? AddressHandler.all(for: type) {
        let isPrivate = isPage && app.inPrivate != nil
        try output(
          (["id": app.id, "name": app.name, "icon": app.icon, "hasPrivateWindows": isPrivate] as JSONValue).text)
      }
      return
    }
    guard let app = arguments.value("app").map(AddressHandler.init(id:)) ?? browser ?? AddressHandler(for: type) else {
      throw Failure(arguments.value("app").map { "there is no app \($0.quoted)" } ?? "no app is set to open \(type)")
    }
    guard let chosen = arguments.has("private") ? app.inPrivate : app else {
      throw Failure("it is not known how \(app.name.printable) opens a private window")
    }
    try chosen.open(address)
  }

  static let decode = Command("decode", summary: "For the agent: decode one file, inside its sandbox") { _ in
    try serveDecoder()
  }

  static let fetch = Command("fetch", summary: "For the agent: fetch one web page") { _ in try Fetcher.serve() }
}

private func showInFolder(_ address: String) throws {
  let manager = MessageBus.Object(owner: "org.freedesktop.FileManager1", path: "/org/freedesktop/FileManager1")
  let token = Variant.string(environment("XDG_ACTIVATION_TOKEN") ?? "")
  do { _ = try MessageBus.session().call(manager, manager.owner, "ShowItems", [.strings([address]), token]) } catch {
    // Not every file manager is on the bus.
    try openInDefaultApp(Files.folder(of: address) + "/", type: "inode/directory")
  }
}
