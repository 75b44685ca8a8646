import CSQLite

/// The headwords of one dictionary, by their bare letters, in an SQLite file.
final class Index {
  private let database: OpaquePointer?
  private var statements: [String: OpaquePointer] = [:]

  /// An empty path makes one that goes when it is closed.
  init(path: String, isNew: Bool) throws(Damage) {
    var database: OpaquePointer?
    let status = sqlite3_open_v2(
      path, &database,
      SQLITE_OPEN_NOMUTEX | (isNew ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY), nil)
    self.database = database
    guard status == SQLITE_OK else { throw failure }
    // It never changes once it has its name, so nothing need be locked or checked again.
    try run("PRAGMA locking_mode = EXCLUSIVE")
    guard isNew else { return }
    for command in [
      "PRAGMA journal_mode = OFF", "PRAGMA synchronous = OFF", "BEGIN", "CREATE TABLE words (key, headword, place)",
      "CREATE TABLE facts (name, value)",
    ] {
      try run(command)
    }
  }

  deinit {
    for statement in statements.values { sqlite3_finalize(statement) }
    sqlite3_close(database)
  }

  /// A place of nil is that of the row before.
  func add(key: String, headword: String, place: [UInt8]?) throws(Damage) {
    try run("INSERT INTO words VALUES (?, ?, ?)", [Array(key.utf8), Array(headword.utf8), place])
  }

  func sort() throws(Damage) { try run("CREATE INDEX keys ON words (key)") }

  func finish(facts: [String: String?]) throws(Damage) {
    for case (let name, let value?) in facts {
      try run("INSERT INTO facts VALUES (?, ?)", [Array(name.utf8), Array(value.utf8)])
    }
    try run("COMMIT")
  }

  func facts() throws(Damage) -> [String: String] {
    Dictionary(try run("SELECT name, value FROM facts").map { (Self.text($0[0]), Self.text($0[1])) }) { $1 }
  }

  func lists(_ key: String) -> Bool {
    (try? run("SELECT 1 FROM words WHERE key = ? LIMIT 1", [Array(key.utf8)]))?.isEmpty == false
  }

  func places(under key: String) -> [(headword: String, place: [UInt8])] {
    let query =
      "SELECT headword, coalesce(place, (SELECT place FROM words WHERE rowid = own.rowid - 1)) FROM words own WHERE key = ? LIMIT 500"
    return ((try? run(query, [Array(key.utf8)])) ?? []).map { (Self.text($0[0]), $0[1]) }
  }

  /// Those that begin with `start`, and have about that many bytes.
  func keys(from start: String, near length: Int) -> [String] {
    let query =
      "SELECT DISTINCT key FROM words WHERE key >= ? AND key < ? AND abs(length(key) - length(?)) <= 3 LIMIT 5000"
    let bounds = [Array(start.utf8), Array(start.utf8) + [255], [UInt8](repeating: 1, count: length)]
    return ((try? run(query, bounds)) ?? []).map { Self.text($0[0]) }
  }

  private var failure: Damage { Damage("its index cannot be kept: " + String(cString: sqlite3_errmsg(database))) }

  private static func text(_ bytes: [UInt8]) -> String { String(decoding: bytes, as: UTF8.self) }

  @discardableResult
  private func run(_ command: String, _ values: [[UInt8]?] = []) throws(Damage) -> [[[UInt8]]] {
    var statement = statements[command]
    if statement == nil {
      guard sqlite3_prepare_v2(database, command, -1, &statement, nil) == SQLITE_OK else { throw failure }
      statements[command] = statement
    }
    defer { sqlite3_reset(statement) }
    for (number, value) in zip(Int32(1)..., values) {
      if let value {
        sqlite3_bind_blob(statement, number, value, Int32(value.count), peekpop_sqlite_copy)
      } else {
        sqlite3_bind_null(statement, number)
      }
    }
    var rows: [[[UInt8]]] = []
    while case let status = sqlite3_step(statement), status != SQLITE_DONE {
      guard status == SQLITE_ROW else { throw failure }
      rows.append(
        (0..<sqlite3_column_count(statement)).map {
          Array(
            UnsafeRawBufferPointer(
              start: sqlite3_column_blob(statement, $0), count: Int(sqlite3_column_bytes(statement, $0))))
        })
    }
    return rows
  }
}
