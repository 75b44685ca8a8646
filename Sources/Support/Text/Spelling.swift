/// A message such as "unknown key 'peak'; did you mean 'peek'?". When nothing is near, it lists what is known.
package func unknown(_ what: String, _ word: String, known: [String]) -> String {
  let start = "unknown \(what) \(word.quoted)"
  let typed = Array(word.lowercased().prefix(64))
  let distances = known.map { (name: $0, distance: editDistance(typed, Array($0))) }
  guard let nearest = distances.min(by: { $0.distance < $1.distance }) else { return start }
  let isNear = nearest.distance <= max(2, nearest.name.count / 2)
  return isNear
    ? "\(start); did you mean '\(nearest.name)'?" : "\(start); expected one of \(known.joined(separator: ", "))"
}

/// Insertions, deletions, replacements and swaps of neighbours.
package func editDistance(_ typed: [Character], _ known: [Character]) -> Int {
  var rows = [Array(0...known.count)]
  for (row, character) in typed.enumerated() {
    var costs = [row + 1]
    for (column, wanted) in known.enumerated() {
      var cost = min(rows[row][column + 1] + 1, costs[column] + 1, rows[row][column] + (character == wanted ? 0 : 1))
      if row > 0, column > 0, character == known[column - 1], typed[row - 1] == wanted {
        cost = min(cost, rows[row - 1][column - 1] + 1)
      }
      costs.append(cost)
    }
    rows.append(costs)
  }
  return rows[typed.count][known.count]
}
