import Glibc
import PeekPopCommandLine
import PeekPopDictionaries
import PeekPopHelpers
import PeekPopModel
import PeekPopProtocol
import PeekPopSystem
import PeekPopText

extension Command {
  static let dictionaries = Command(
    "dictionaries", summary: "List the dictionaries in their order, or add one",
    options: [
      .init("add", value: "FILE", help: "Copy this .index, .ifo, .mdx or .zip file, and its others, into your folder"),
      .init("first", value: "NAME", help: "Let the dictionary with this file name lead"),
      .init("index", help: "For the agent: index new dictionaries, at low priority"),
      .init("serve", help: "For the agent: answer its look-ups on standard input"),
    ]
  ) { arguments in
    if arguments.has("serve") { return try serveLookUps() }
    if arguments.has("index") { _ = nice(10) }
    if let path = arguments.value("add") { try Shelf.add(path) }
    let shelf = Shelf()
    if let name = arguments.value("first") {
      let names = shelf.listings().map(\.file)
      guard names.contains(name) else { throw UsageError(unknown("dictionary", name, known: names.map(\.printable))) }
      try Shelf.save(order: [name] + names.filter { $0 != name })
    }
    let listings = shelf.listings()
    if listings.isEmpty { message("No dictionary is installed.") }
    let width = listings.map(\.file.count).max() ?? 0
    for listing in listings where !arguments.has("index") {
      let about =
        listing.damage.map { "cannot be used: \($0)" }
        ?? "\((listing.language ?? "?").padded(to: 3)) \(listing.title), \(listing.headwords) headwords"
      try output("\(listing.file.padded(to: width))  \(about)".printable)
    }
  }
}

private func serveLookUps() throws {
  useTranslations()
  let shelf = Shelf()
  let dictionaries = Dictionaries(shelf, patience: HelperProcess.timeoutMilliseconds / 2)
  try HelperProcess.serve { request in
    let inFull = request["full"].bool == true
    return dictionaries.card(for: Term(json: request["term"]), inFull: inFull, page: request["page"].int ?? 0).limited(
      inFull: inFull
    ).json
  }
  // A request that came now would get no answer until the index is made.
  FileDescriptor.standardOutput.close()
  shelf.finishIndexing()
}
