import PeekPopDetection
import PeekPopText

extension Configuration {
  /// What loads, but may not do what its author expects. It is told without knowing the devices.
  package var warnings: [Fault] {
    var warnings = defaults.levelWarnings
    var byLabel: [String: Overrides] = [:]
    var labels: [String] = []
    for (index, device) in devices.enumerated() where device.overrides.setsLevels {
      let label = device.label.isEmpty ? "\n\(index)" : device.label
      if byLabel[label] == nil { labels.append(label) }
      byLabel[label] = device.overrides.withLevels(of: byLabel[label] ?? defaults)
    }
    for label in labels where warnings.count <= Faults.limit {
      warnings += byLabel[label]?.levelWarnings.filter { !warnings.contains($0) } ?? []
    }
    return Array(warnings.prefix(Faults.limit))
  }
}

extension Overrides {
  fileprivate var setsLevels: Bool { begin != nil || peek != nil || pop != nil }

  /// These settings, with the levels that they leave open taken from `other`.
  fileprivate func withLevels(of other: Overrides) -> Overrides {
    var merged = self
    merged.begin = begin ?? other.begin
    merged.peek = peek ?? other.peek
    merged.pop = pop ?? other.pop
    return merged
  }

  /// How the levels that are set sit with each other and with the built-in ones.
  fileprivate var levelWarnings: [Fault] {
    var warnings = orderFaults.map {
      Fault("\($0.cause); a device that gets both keeps its built-in levels", at: $0.place)
    }
    func warn(_ key: String, _ level: Placed<Level>, _ cause: String) {
      warnings.append(Fault("\(key) (\(level.value.text)) \(cause)", at: level.place))
    }
    if let peek {
      let usual = LevelPair.usual(like: peek.value).pop
      if pop == nil && peek.value.amount >= usual.amount {
        let effect = "so pop moves up to \(peek.value.followingPop.text); set pop to choose it"
        warn("peek", peek, "is not below the built-in pop (\(usual.text)), \(effect)")
      }
      if peek.value.multiple ?? .infinity <= 1 {
        warn("peek", peek, "is no harder than a click, so a held click peeks")
      }
      return warnings
    }
    let effect = "so a device that has that peek keeps its built-in levels; set peek too"
    if let pop, case let usual = LevelPair.usual(like: pop.value).peek, pop.value.amount <= usual.amount {
      warn("pop", pop, "is not above the built-in peek (\(usual.text)), \(effect)")
    }
    if let begin, case let usual = LevelPair.usual(like: begin.value).peek, begin.value.amount >= usual.amount {
      warn("begin", begin, "is not below the built-in peek (\(usual.text)), \(effect)")
    }
    return warnings
  }
}
