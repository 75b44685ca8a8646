import PeekPopBindings
import PeekPopCommandLine
import PeekPopText

let recipeRows = Recipe.allCases.map { recipe in
  let argument = recipe == .nothing ? "APP" : recipe.argument?.name
  return "  " + (recipe.rawValue + (argument.map { " [\($0)]" } ?? "")).padded(to: 19) + recipe.summary
}

Command(
  "peekpop-agent", summary: "Make a force click do something, in any app", operands: ["[ARGUMENT]"],
  options: [
    .init("config", value: "FILE", help: "Use FILE in place of ~/.config/peekpop/agent.conf"),
    .init("dry-run", help: "Print what would run, and run nothing"),
    .init("keep-going", help: "If the file is bad at the start, wait for a good one"),
    .init("enable", value: "RECIPE", help: "Add a recipe to your file"),
    .init("disable", value: "RECIPE", help: "Take a recipe out of your file"),
    .init("list", help: "Show which recipes are on, and your own bindings"),
    .init("do", value: "RECIPE", help: "Carry out a recipe now, as its binding does"),
    .init("pause", help: "Make the running agent ignore presses"),
    .init("resume", help: "End the pause"),
    .init("status", help: "Say whether an agent runs, and whether it is paused"),
    .init("read-pixels", help: "For the agent itself: be its helper that reads a word from a picture"),
  ],
  details: """
    Recipes, and the ARGUMENT that they take:
    \(recipeRows.joined(separator: "\n"))

    A binding of your own, in agent.conf:
      [binding hello]
      on = release
      run = notify-send "Hello"

    'on' is one of \(Trigger.allCases.map(\.rawValue).joined(separator: ", ")).
    The daemon's socket is PEEKPOP_SOCKET, if that is set.
    """,
  action: perform
).main()
