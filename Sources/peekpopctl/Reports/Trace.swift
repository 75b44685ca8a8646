import PeekPopProtocol

/// One device's force, button and events over time. It has a fixed number of columns, whatever the length.
package struct Trace {
  struct Column {
    var highest = 0.0
    var last = 0.0
    var wasClicked = false
    var isClicked = false
    /// Those in force at the end of the column.
    var levels: Levels?
    /// At most one of each type.
    var events: [Event] = []

    /// The column after this one, if nothing happens in it.
    var sequel: Column {
      Column(highest: last, last: last, wasClicked: isClicked, isClicked: isClicked, levels: levels)
    }

    mutating func add(_ event: Event) { if !events.contains(where: { $0.type == event.type }) { events.append(event) } }

    func merged(with next: Column) -> Column {
      var column = next
      column.highest = max(highest, next.highest)
      column.wasClicked = wasClicked || next.wasClicked
      column.events = events
      for event in next.events { column.add(event) }
      return column
    }
  }

  private static let maximumColumns = 2048

  /// With the latest levels.
  private(set) var device: Device
  let start: Microseconds
  private(set) var columns: [Column]
  private(set) var columnTime: Microseconds = 1000
  private(set) var peeks = 0
  private(set) var pops = 0
  /// Whether the levels have followed the pad's click.
  private(set) var hasEstimate = false

  package init(device: Device, start: Microseconds) {
    self.device = device
    self.start = start
    columns = [Column(levels: device.levels)]
  }

  package mutating func add(_ event: Event) {
    guard event.type != .progress else { return }
    while (event.time - start) / columnTime >= Self.maximumColumns { halve() }
    while columns.count <= (event.time - start) / columnTime { columns.append(columns[columns.count - 1].sequel) }
    let last = columns.count - 1
    switch event.type {
    case .force:
      columns[last].last = event.force ?? 0
      columns[last].isClicked = event.button ?? false
      columns[last].highest = max(columns[last].highest, columns[last].last)
      columns[last].wasClicked = columns[last].wasClicked || columns[last].isClicked
    case .begin, .peek, .pop, .end:
      columns[last].add(event)
      if event.type == .peek { peeks += 1 }
      if event.type == .pop { pops += 1 }
    case .deviceAdded where event.isNewEstimate:
      device = event.info ?? device
      // Before the first click the levels were a guess that judged nothing.
      for index in (hasEstimate ? last : 0)...last { columns[index].levels = device.levels }
      hasEstimate = true
    default: break
    }
  }

  private mutating func halve() {
    columns = stride(from: 0, to: columns.count, by: 2).map { index in
      index + 1 < columns.count ? columns[index].merged(with: columns[index + 1]) : columns[index]
    }
    columnTime *= 2
  }
}
