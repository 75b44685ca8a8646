import PeekPopCommandLine
import PeekPopConfiguration
import PeekPopDoctor
import PeekPopProtocol
import PeekPopText

extension Command {
  static let hand = Command(
    "hand", summary: "Show what the levels have learned of your hand, forget that, or lower the peek",
    operands: ["[forget|lower]"],
    options: [.init("device", value: "DEVICE", help: "Only for the device with this id, node or part of a name")],
    details: "'lower' saves the level that your presses would reach, when they keep stopping just short of a peek."
  ) { arguments in
    let action = arguments.operands.first
    if let action, !["forget", "lower"].contains(action) {
      throw UsageError(unknown("action", action, known: ["forget", "lower"]))
    }
    let daemon = try connect()
    let all = try daemon.devices().devices
    let reports = arguments.has("device") ? try all.chosen(by: arguments) : all
    if action == "lower" { return try lowerPeek(on: reports) }
    if action == "forget" { for report in reports { try daemon.forgetHand(on: report.device.id) } }
    for report in try daemon.devices().devices where reports.contains(where: { $0.device.id == report.device.id }) {
      try output("\(report.device.name.printable): \(report.handInWords)")
    }
  }
}

private func lowerPeek(on reports: [DeviceReport]) throws {
  try refuseSudo(for: "the level is for your own hand")
  let offers = reports.compactMap { report in report.lowerPeek.map { (device: report.device, peek: $0) } }
  guard !offers.isEmpty else {
    throw Failure("no presses keep stopping short of a peek; 'peekpopctl sensitivity light' lowers it all the same")
  }
  try saveOwnSettings { editor in for offer in offers { editor.lower(peek: offer.peek, for: offer.device) } }
  for offer in offers { try output("\(offer.device.name.printable): peek = \(offer.peek.printable)") }
}
