// What the realtime thread sends is written piece by piece, since building a `JSONValue` would allocate.

extension JSONWriter {
  /// Appends the Varlink message, NUL included, that carries `event` to a subscriber.
  ///
  /// The event is not changed. Passed in any other way, it would be copied.
  package mutating func write(messageFor event: inout Event) {
    raw("{\"parameters\":{\"event\":")
    write(event: &event)
    raw("},\"continues\":true}\0")
  }

  /// Appends the message for a `device_added`, without the box that an `Event` would need for the device.
  package mutating func write(messageAnnouncing device: Device, at time: Microseconds) {
    raw("{\"parameters\":{\"event\":{\"type\":\"device_added\",\"time_usec\":")
    write(integer: time)
    member(",\"device\":", device.id)
    raw(",\"info\":")
    write(device: device)
    raw("}},\"continues\":true}\0")
  }

  package mutating func write(lineFor event: consuming Event) {
    write(event: &event)
    raw("\n")
  }

  mutating func write(event: inout Event) {
    // Nearly every event is progress, and a literal is quicker to copy than a name.
    if event.type == .progress {
      raw("{\"type\":\"progress\"")
    } else {
      member("{\"type\":", name: event.type.rawValue)
    }
    raw(",\"time_usec\":")
    write(integer: event.time)
    member(",\"device\":", event.device)
    if let box = event.infoBox {
      raw(",\"info\":")
      write(device: box.device)
    }
    member(",\"press\":", event.press)
    member(",\"force\":", event.force)
    switch event.phase {
    case .preview: raw(",\"phase\":\"preview\"")
    case .commit: raw(",\"phase\":\"commit\"")
    case .done: raw(",\"phase\":\"done\"")
    case nil: break
    }
    member(",\"progress\":", event.progress)
    member(",\"dx_mm\":", event.pan?.dx)
    member(",\"dy_mm\":", event.pan?.dy)
    member(",\"x\":", event.pan?.x)
    member(",\"y\":", event.pan?.y)
    if event.claimed { raw(",\"claimed\":true") }
    if let reason = event.reason { member(",\"reason\":", name: reason.rawValue) }
    member(",\"button\":", event.button)
    member(",\"fingers\":", event.fingers)
    if event.isRuledOut { raw(",\"ruled_out\":true") }
    raw("}")
  }

  /// The same text as `device.json` gives.
  @inline(never)
  private mutating func write(device: Device) {
    member("{\"id\":", device.id)
    member(",\"name\":", device.name)
    member(",\"hardware_id\":", device.hardwareID)
    member(",\"seat\":", device.seat)
    member(",\"kind\":", name: device.kind.rawValue)
    member(",\"sensing\":", name: device.sensing.rawValue)
    member(",\"raw_minimum\":", device.rawMinimum)
    member(",\"raw_maximum\":", device.rawMaximum)
    member(",\"units_per_gram\":", device.unitsPerGram)
    member(",\"width_mm\":", device.widthMM)
    member(",\"height_mm\":", device.heightMM)
    member(",\"enabled\":", device.enabled)
    member(",\"require_click\":", device.requireClick)
    if let levels = device.levels {
      member(",\"levels\":{\"begin\":", levels.begin)
      member(",\"peek\":", levels.peek)
      member(",\"pop\":", levels.pop)
      raw("}")
    }
    member(",\"ticks\":", device.ticks)
    raw("}")
  }

  @inline(__always)
  private mutating func member(_ key: StaticString, _ value: Bool?) {
    guard let value else { return }
    raw(key)
    raw(value ? "true" : "false")
  }

  @inline(__always)
  private mutating func member(_ key: StaticString, name: String?) {
    guard let name else { return }
    raw(key)
    write(name: name)
  }

  @inline(__always)
  private mutating func member(_ key: StaticString, _ value: String?) {
    guard let value else { return }
    raw(key)
    write(string: value)
  }

  @inline(__always)
  private mutating func member(_ key: StaticString, _ value: Double?) {
    guard let value else { return }
    raw(key)
    write(number: value)
  }

  @inline(__always)
  private mutating func member(_ key: StaticString, _ value: Int?) {
    guard let value else { return }
    raw(key)
    write(integer: Int64(value))
  }
}
