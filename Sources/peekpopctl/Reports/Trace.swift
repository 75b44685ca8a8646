import PeekPopProtocol

/// One device's force, button and events over time. It has a fixed number of columns, whatever the length.
package struct Trace {
  struct Column {
    var highest = 0.0
    var last = 0.0
    var wasClicked = false
    var isClicked = false
    /// At most one of each type.
    var events: [Event] = []

    /// The column after this one, if nothing happens in it.
    var sequel: Column { Column(highest: last, last: last, wasClicked: isClicked, isClicked: isClicked) }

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

  let device: Device
  let start: Microseconds
  private(set) var columns = [Column()]
  private(set) var columnTime: Microseconds = 1000
  private(set) var (peeks, pops) = (0, 0)

  package init(device: Device, start: Microseconds) {
    self.device = device
    self.start = start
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
      peeks = peeks + (event.type == .peek ? 1 : 0)
      pops = pops + (event.type == .pop ? 1 : 0)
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
