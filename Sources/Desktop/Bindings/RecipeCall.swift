/// A `run` line that starts with `peekpop-agent --do RECIPE`.
package struct RecipeCall: Equatable, Sendable {
  package let recipe: Recipe
  package let argument: String?
  /// False if the line has more than that, such as a variable or a second command. Then only the shell can run it.
  package let isWholeLine: Bool

  package init(_ recipe: Recipe, argument: String? = nil) {
    self.recipe = recipe
    self.argument = argument
    isWholeLine = true
  }

  package init?(parsing line: String) {
    var (words, isComplete) = Self.literalWords(of: line)
    if words.count > 1, words[1].hasPrefix("--do=") {
      words[1...1] = ["--do", String(words[1].dropFirst("--do=".count))]
    }
    guard words.count >= 3, words[0].split(separator: "/").last == "peekpop-agent", words[1] == "--do",
      let recipe = Recipe(rawValue: words[2].lowercased())
    else { return nil }
    let arguments = words.dropFirst(3)
    self.recipe = recipe
    argument = arguments.first
    isWholeLine = isComplete && arguments.count <= (recipe.argument == nil ? 0 : 1) && argument?.hasPrefix("-") != true
  }

  /// The words at the start of a line that the shell would only unquote, and whether they are all of it.
  private static func literalWords(of line: String) -> (words: [String], isComplete: Bool) {
    var words: [String] = []
    var word: String?
    var quote: Character?
    var rest = line[...]
    while let character = rest.popFirst() {
      switch (quote, character) {
      case (character, _): quote = nil
      case ("'", _): word?.append(character)
      case (nil, "\\"): word = (word ?? "") + (rest.popFirst().map(String.init) ?? "")
      // Only the program's own folder may come from a variable, as in $HOME/bin/peekpop-agent.
      case (_, "$") where words.isEmpty: word = (word ?? "") + "$"
      case (_, "$"), (_, "`"), (_, "\\"): return (words, false)
      case (.some, _): word?.append(character)
      case (nil, "'"), (nil, "\""):
        quote = character
        word = word ?? ""
      case (nil, " "), (nil, "\t"): words += [word.take()].compactMap { $0 }
      case (nil, "#") where word == nil: return (words, true)
      case (nil, _) where ";&|<>()".contains(character): return (words + [word].compactMap { $0 }, false)
      case (nil, _): word = (word ?? "") + String(character)
      }
    }
    return (words + [word].compactMap { $0 }, quote == nil)
  }
}
