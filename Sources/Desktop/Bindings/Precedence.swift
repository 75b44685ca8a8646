import PeekPopModel
import PeekPopProtocol

/// What is known of a press so far.
package struct PressFacts: Equatable, Sendable {
  package var location = PointerLocation()
  /// The most telling first. Nil until the app has answered.
  package var subjects: [Subject]?
  /// The text around the subjects.
  package var passage: Passage?
  /// Where the finger was on the device. Nil until the peek.
  package var positionAtPeek: Pan?

  package init(location: PointerLocation = PointerLocation(), subjects: [Subject]? = nil, positionAtPeek: Pan? = nil) {
    self.location = location
    self.subjects = subjects
    self.positionAtPeek = positionAtPeek
  }
}

/// Decides which bindings act on a press. There is one click, so of the recipes that take it only one does.
package struct Precedence {
  /// Rivals that agree in these beat the same bindings, so only the most particular of them counts.
  private struct RivalKind: Hashable {
    let recipe: Recipe?
    let trigger: Trigger
    let isCertain: Bool
  }

  private let facts: PressFacts
  private var rivals: [RivalKind: Binding] = [:]

  /// - Parameter bindings: Those for the press's device.
  package init(among bindings: [Binding], given facts: PressFacts) {
    self.facts = facts
    for binding in bindings where binding.wantsClick {
      let matches = binding.matches(facts)
      guard matches != false else { continue }
      let kind = RivalKind(recipe: binding.recipe, trigger: binding.trigger, isCertain: matches == true)
      if rivals[kind].map({ binding.particularity >= $0.particularity }) != false { rivals[kind] = binding }
    }
  }

  /// Nil while that hangs on what is not known yet.
  package func acts(_ binding: Binding) -> Bool? {
    let matches = binding.matches(facts)
    guard matches != false, winner(over: binding) == nil else { return false }
    return rivals.values.contains { $0.beats(binding) } ? nil : matches
  }

  package func winner(over binding: Binding) -> Binding? {
    rivals.filter { $0.key.isCertain && $0.value.beats(binding) }.values.max { $0.header < $1.header }
  }
}

extension [Binding] {
  /// The binding that wins at every press that `binding` matches, so that it never acts.
  package func overriding(_ binding: Binding) -> Binding? {
    last { $0.isEnabled && $0.recipe != .forceClick && $0.hasSameMatch(as: binding) && $0.beats(binding) }
  }
}

extension Binding {
  /// Naming the app counts most, by its id more than by a glob. Then each other `match-` key counts.
  fileprivate var particularity: (app: Int, keys: Int) {
    (contextMatch.appParticularity, contextMatch.otherKeyCount + (deviceMatch.isEmpty ? 0 : 1))
  }

  fileprivate var wantsClick: Bool { takesClick || recipe == .forceClick || recipe == .nothing }

  fileprivate func hasSameMatch(as other: Binding) -> Bool {
    contextMatch == other.contextMatch && deviceMatch == other.deviceMatch
  }

  fileprivate func matches(_ facts: PressFacts) -> Bool? {
    let keysMatch = contextMatch.matches(facts)
    guard recipe == .forceClick, keysMatch != false else { return keysMatch }
    // Where it has nothing to show, it leaves the press to others.
    return facts.subjects.flatMap { $0.isEmpty ? false : keysMatch }
  }

  fileprivate func beats(_ other: Binding) -> Bool {
    guard wantsClick, header != other.header else { return false }
    let areRivalRecipes = recipe != nil && other.recipe != nil && other.wantsClick
    let isAhead = particularity > other.particularity
    let winsTie = areRivalRecipes && particularity == other.particularity && header > other.header
    guard isAhead || winsTie else { return false }
    if recipe == .nothing { return other.recipe != nil || other.takesClick }
    return other.recipe != nil && other.wantsClick && canShareAPress(with: other)
  }

  /// A press either pops or is let go before that.
  private func canShareAPress(with other: Binding) -> Bool {
    let moments = Set([self, other].map { $0.recipe == .forceClick ? .peek : $0.trigger })
    return !moments.contains(.releaseAfterPeek) || moments.isDisjoint(with: [.pop, .releaseAfterPop])
  }
}
