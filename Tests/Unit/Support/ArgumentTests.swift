import Testing

@testable import PeekPopCommandLine

struct ArgumentTests {
  private let command = Command(
    "plot", summary: "", operands: ["FILE"],
    options: [.init("json", help: ""), .init("output", letter: "o", value: "PATH", help: "")]
  ) { _ in }

  @Test func optionsMayStandAnywhere() throws {
    let arguments = try Arguments(["-o", "a", "--json", "--output=b", "--", "--c"], for: command)
    #expect(arguments.values("output") == ["a", "b"] && arguments.has("json") && arguments.operands == ["--c"])
  }

  @Test(arguments: [
    ([], "FILE is missing"), (["a", "b"], "unexpected argument 'b'"), (["a", "-o"], "-o needs a PATH"),
    (["--jsno"], "unknown option '--jsno'; did you mean '--json'?"), (["--json=1"], "--json takes no value"),
  ])
  func aMistakeIsNamed(words: [String], message: String) {
    #expect(throws: UsageError(message)) { try Arguments(words, for: command) }
  }
}
