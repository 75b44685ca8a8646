import PeekPopDetection
import PeekPopProtocol
import PeekPopText
import Testing

struct ProfileTests {
  @Test func theBuiltInTableHasNoFault() {
    #expect(Profile.table.faults.map(\.description) == [])
    #expect(Profile.table.profiles.last?.name == "contact-area device")
  }

  @Test(arguments: [
    ("[device a]\nsensing = farce", "t:2: sensing: unknown value 'farce'; did you mean 'force'?"),
    ("[device a]\nmatch-id = 04f3:323b", "t:1: the section does not say what the device is sensing"),
    ("[device a]\nsensing = force\npalm-size = big", "t:3: palm-size: expected a number such as 1600, not 'big'"),
    (
      "[device a]\nsensing = force\npeek = 2x\npop = 0.9",
      "t:1: set both peek and pop, in one unit, with pop the higher"
    ),
    ("[device]\nsensing = force", "t:1: expected [device NAME]"),
  ])
  func aMistakeInTheTableIsNamed(text: String, fault: String) {
    #expect(ProfileTable(Array(text.utf8), file: "t").faults.map(\.description) == [fault])
  }

  @Test(
    arguments: [
      (0x004c, 0x0324, 0, "Magic Trackpad 2", "0.66"), (0x05ac, 0x0343, 1, "Apple Silicon MacBook", "450g"),
      (0x05ac, 0x0340, 1, "Intel MacBook with a T2 chip", "450g"), (0x04f3, 0x3267, 2, "Elan haptic pad", "450g"),
      (0x04f3, 0x3358, 0, "Elan haptic pad", "2.5x"), (0x093a, 0x4f05, 0, "PixArt haptic pad", "2.5x"),
      (0x2c2f, 0x0027, 0, "Sensel haptic pad", "2.5x"), (0x06cb, 0xd024, 0, "Synaptics pressurepad", "2.5x"),
      (0x27c6, 0x0f96, 0, "Goodix pressurepad", "2.5x"), (0x0488, 0x108d, 0, "Dell haptic pad", "2.5x"),
      (0x045e, 0x09af, 0, "Surface haptic pad", "2.5x"), (0x1234, 0x0265, 1, "device that reports grams", "450g"),
      (0x1234, 0x0265, 0, "contact-area device", "0.66"),
    ] as [(UInt16, UInt16, Int32, String, String)])
  func profiles(vendor: UInt16, product: UInt16, unitsPerGram: Int32, name: String, peek: String) throws {
    var description = DeviceDescription.touch(sensing: .area)
    description.vendor = vendor
    description.product = product
    description.axes[Evdev.Absolute.slotPressure]?.resolution = unitsPerGram
    let hardware = try #require(TouchHardware(description))
    let sensing = Settings(for: hardware).sensing
    #expect(hardware.profile.name == name)
    #expect(hardware.profile.levels(on: hardware, sensing: sensing).peek.text == peek)
    #expect(sensing == (name == "contact-area device" ? .area : .force))
  }

  @Test func aStylusButtonMakesAPenUnlessTheDeviceCannotTouch() {
    var description = DeviceDescription.touch(.pen)
    description.codes[Evdev.key] = [Evdev.Key.stylus, Evdev.Key.touch]
    #expect(TouchHardware(description)?.kind == .pen)
    description = .touch(.pen, sensing: .nothing)
    description.codes[Evdev.key] = [Evdev.Key.stylus]
    description.properties = []
    #expect(TouchHardware(description) == nil)
  }
}
