import PeekPopConfiguration
import PeekPopDetection
import PeekPopProtocol
import PeekPopText
import Testing

private func configuration(_ texts: String...) throws(Faults) -> Configuration {
  try Configuration(texts.enumerated().map { INIFile(Array($1.utf8), file: "f\($0)") })
}

struct LevelResolutionTests {
  private func resolve(_ text: String, for description: DeviceDescription = .pressurePad()) throws -> Resolution {
    Resolution(for: try #require(TouchHardware(description)), in: try configuration(text))
  }

  private func levels(of resolution: Resolution) -> String {
    let settings = resolution.report(id: "d1", node: nil).settings
    return settings.filter { ["begin", "peek", "pop"].contains($0.key) }.map(\.value).joined(separator: " ")
  }

  @Test(arguments: [
    ("", "1.75x 2.5x 3.3x"), ("peek = 3 X", "2.1x 3x 3.3x"), ("peek = 2,2×", "1.54x 2.2x 3.3x"),
    ("peek = 5x", "3.5x 5x 6.6x"), ("peek = 0.5", "0.35 0.5 0.9"), ("peek = 0.95", "0.665 0.95 0.975"),
    ("pop = 0.4", "1.75x 2.5x 0.4"), ("begin = 0.1\npeek = 0.2\npop = 0.3", "0.1 0.2 0.3"),
    ("sensing = area\npeek = 3x", "0.462 0.66 0.9"),
  ])
  func aForcePadWithoutUnitsFollowsItsClickUnlessItsOwnerSaysOtherwise(text: String, expected: String) throws {
    let resolution = try resolve("[defaults]\n" + text)
    #expect(levels(of: resolution) == expected)
    #expect(resolution.warnings.isEmpty)
  }

  @Test func aFileFullOfSectionsThatDoNotApplyFloodsNoLog() throws {
    let text = "[device a]\nmatch-kind = touchpad\n" + String(repeating: "[device a]\npeek = 400g\n", count: 200)
    #expect(try resolve(text).warnings.count == Faults.limit)
  }

  @Test func aMultipleNeedsAButton() throws {
    let resolution = try resolve("[device]\nmatch-kind = touchscreen\npeek = 2x", for: .touch(.touchscreen))
    #expect(levels(of: resolution) == "0.462 0.66 0.9")
    #expect(resolution.warnings.map(\.cause) == ["'' has no button to click, so this peek is ignored"])
  }

  @Test(arguments: [
    ("", false), ("[defaults]\npeek = 0.5", false), ("[defaults]\nhold = 500ms", true),
    ("[device]\nmatch-name = bcm*\npeek = 0.8", true),
  ])
  func aPadWhoseClickSaturatesPeeksOnlyWhenAsked(text: String, isEnabled: Bool) throws {
    var description = DeviceDescription.touch(sensing: .area)
    description.name = "bcm5974"
    description.vendor = 0x05ac
    #expect(try resolve(text, for: description).settings.canBeginPresses == isEnabled)
  }

  @Test(arguments: [("", 0.5), ("slop = 1mm", 0.5), ("slop = 16mm", 2), ("slop = 16mm\ndrift = 1mm", 1)])
  func driftGrowsWithSlop(text: String, drift: Double) throws {
    #expect(try resolve("[defaults]\n" + text).settings.drift == drift)
  }

  @Test(arguments: [
    ("", HapticStrength.medium), ("haptics = Firm", .firm), ("haptics = off", .off), ("haptics = no", .off),
  ])
  func haptics(text: String, strength: HapticStrength) throws {
    #expect(try resolve("[defaults]\n" + text).settings.haptics == strength)
  }

  @Test(arguments: [
    ("[defaults]\npeek = 0.95", ["f0:2: peek (0.95) is not below the built-in pop (0.9), so pop moves up to 0.975"]),
    ("[defaults]\npop = 400g", ["f0:2: pop (400g) is not above the built-in peek (450g)"]),
    ("[defaults]\npeek = 0.8x", ["f0:2: peek (0.8x) is no harder than a click"]),
    ("[defaults]\npop = 0.8\n[device]\nmatch-kind = pen\npeek = 0.85", ["f0:5: pop (0.8) must be above peek (0.85)"]),
    ("[device a]\nmatch-kind = pen\npeek = 0.95\n[device a]\npop = 1", []), ("[defaults]\npeek = 0.5", []),
  ])
  func levelsThatMayDisappointAreWarnedOf(text: String, starts: [String]) throws {
    let warnings = try configuration(text).warnings.map(\.description)
    #expect(warnings.count == starts.count && zip(warnings, starts).allSatisfy { $0.hasPrefix($1) }, "\(warnings)")
  }

  @Test func aSensorThatSaturatesAtItsClickIsReported() throws {
    let rig = Rig(.pressurePad()).touch(0.9).click().press(1)
    #expect(
      try resolve("").report(id: "d1", node: nil, observed: rig.pipeline.observations.latest).outlook == .unreachable)
  }

  @Test func theReportHasTheEstimateAndThePressureBeyondTheRange() throws {
    let rig = Rig(.pressurePad(maximum: 100)).touch(0.15).click().press(0.6)
    let report = try resolve("", for: .pressurePad(maximum: 100))
      .report(id: "d1", node: nil, observed: rig.pipeline.observations.latest)
    #expect(report.device.levels?.peek == 3.75 && report.outlook == .works)
    #expect(report.pressureBeyondRange == 600)
  }

  @Test(
    arguments: [
      (0x004c_0265, true, "", 190), (0x004c_0265, true, "hold = 1s", nil), (0x05ac_0265, nil, "", nil),
      (0x05ac_0265, false, "", nil), (0x04f3_323b, true, "", 130), (0x04f3_323b, false, "", nil),
      (0x04f3_3355, true, "", nil), (0x2c2f_0034, true, "", nil), (0x045e_09af, true, "", 500),
    ] as [(UInt32, Bool?, String, Int?)])
  func libinputFreezesThePointerOnAPadThatUdevCallsInternal(id: UInt32, isInternal: Bool?, text: String, pressure: Int?)
    throws
  {
    var description = DeviceDescription.touch()
    description.properties = []
    (description.bus, description.vendor, description.product) = (Evdev.Bus.usb, UInt16(id >> 16), UInt16(id & 0xffff))
    description.isInternal = isInternal
    let report = try resolve("[defaults]\n" + text, for: description).report(id: "d1", node: nil)
    #expect(report.pointerFreezesAbove == pressure)
  }
}
